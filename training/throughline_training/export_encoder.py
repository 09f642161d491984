"""Writes the encoder as two graphs over one file of int8 weights: integer arithmetic for CPUs, and float for GPUs."""

import json
import random
import shutil
from collections.abc import Iterable
from pathlib import Path

import onnx
import torch
from onnx.helper import make_graph, make_node
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.onnx_model import ONNXModel
from torch import Tensor

from . import checkpoint, craft
from .article import load_article
from .batches import group_windows, make_batch
from .encoder import Encoder
from .export import ENCODER_INPUTS, LAYOUT, check_parity, write_graph
from .settings import Settings
from .train_encoder import halves

WEIGHTS = "encoder.weights"


def write_float_form(exact: Path, small: Path, path: Path) -> None:
    """The exact graph, with each weight computed from the small graph's. The runtime does that once, on loading."""
    model = onnx.load(exact)
    ONNXModel(model).replace_gemm_with_matmul()  # as quantising did
    stored = {tensor.name: tensor for tensor in onnx.load(small, load_external_data=False).graph.initializer}
    tensors, nodes = [], []
    for name in (tensor.name for tensor in model.graph.initializer):
        if name in stored:
            tensors.append(stored[name])
            continue
        whole, zero, scale = (f"{name}_{part}" for part in ("quantized", "zero_point", "scale"))
        tensors += [stored[whole], stored[zero], stored[scale]]
        nodes += [
            *(make_node("Cast", [part], [f"{part}_float"], to=onnx.TensorProto.FLOAT) for part in (whole, zero)),
            make_node("Sub", [f"{whole}_float", f"{zero}_float"], [f"{name}_steps"]),
            make_node("Mul", [f"{name}_steps", scale], [name]),
        ]
    graph = model.graph
    graph.CopyFrom(make_graph([*nodes, *graph.node], graph.name, graph.input, graph.output, tensors))
    onnx.save(model, path)


def write_encoder(model: Encoder, traced: dict[str, Tensor], unseen: dict[str, Tensor], folder: Path) -> None:
    exact, small, wide = (folder / f"{name}.onnx" for name in ("exact", "encoder", "encoder-float"))
    write_graph(model, traced, ["words", "tags", "labels"], exact)
    check_parity(model, unseen, exact, 1e-4)
    # Seven-bit weights cannot overflow on processors without VNNI.
    quantize_dynamic(exact, small, ["MatMul", "Gather"], per_channel=True, reduce_range=True)
    (folder / WEIGHTS).unlink(missing_ok=True)
    onnx.save(onnx.load(small), small, save_as_external_data=True, location=WEIGHTS)
    shutil.copymode(small, folder / WEIGHTS)
    write_float_form(exact, small, wide)
    exact.unlink()
    for path in (small, wide):
        check_parity(model, unseen, path, 0.15)


def mean_encoder(run: Path, settings: Settings, names: Iterable[str]) -> Encoder:
    model = Encoder(settings.base, settings.layers)
    copies = [checkpoint.weights_of(run / f"{name}.pt") for name in names]
    model.load_state_dict({key: torch.stack([copy[key] for copy in copies]).mean(0) for key in copies[0]})
    return model.eval()


def export_encoders(corpus: Path, run: Path, settings: Settings) -> None:
    """Each copy goes to a folder of its name, and their mean to the model's."""
    rng = random.Random(settings.seed)
    article = load_article(corpus, run, craft.article_ids(corpus, "dev")[0])
    traced, unseen = (
        dict(zip(ENCODER_INPUTS, (tensor.int() for tensor in make_batch(windows, 0, rng).inputs), strict=True))
        for windows in group_windows([article], 300, rng)[:2]
    )
    for name in halves(corpus):
        (run / name).mkdir(exist_ok=True)
        shutil.copy(run / "model" / "tokenizer.json", run / name)
        write_encoder(mean_encoder(run, settings, [name]), traced, unseen, run / name)
    write_encoder(mean_encoder(run, settings, halves(corpus)), traced, unseen, run / "model")
    (run / "layout.json").write_text(json.dumps(LAYOUT))
