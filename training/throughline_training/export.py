"""Writes the ONNX files and the manifest, and holds each file to the PyTorch module that it came from."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

import onnxruntime
import torch
from torch import Tensor, nn

from . import checkpoint, craft
from .article import SPAN_LABELS, TAGS
from .batches import WINDOW_PIECES
from .encoder import MAX_SPAN_WORDS
from .linker import Linker
from .settings import Settings
from .tasks import load_tasks

LAYOUT = {"spanLabels": SPAN_LABELS, "tags": TAGS, "maxSpanWords": MAX_SPAN_WORDS, "windowPieces": WINDOW_PIECES}
FILES = [
    "tokenizer.json",
    "lexicon.json",
    "encoder.onnx",
    "encoder-float.onnx",
    "encoder.weights",
    "mentions.onnx",
    "pairs.onnx",
]
ENCODER_INPUTS = ["pieces", "shapes", "gaps", "first_piece", "last_piece", "first_word", "last_word"]


def write_graph(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str], path: Path) -> None:
    axes = {name: {0: f"{name}_rows"} for name in [*inputs, *outputs]}
    axes |= {name: {0: "windows", 1: "length"} for name in ENCODER_INPUTS[:3] if name in inputs}
    torch.onnx.export(
        module,
        tuple(inputs.values()),
        path,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )


@torch.no_grad()
def check_parity(module: nn.Module, inputs: dict[str, Tensor], path: Path, tolerance: float) -> None:
    """Fails when an output's mean error is over `tolerance`, as a share of its mean size."""
    found = onnxruntime.InferenceSession(path).run(None, {name: value.numpy() for name, value in inputs.items()})
    expected = module(*inputs.values())
    for wanted, got in zip(expected if isinstance(expected, tuple) else [expected], found, strict=True):
        error = ((wanted - torch.from_numpy(got)).abs().mean() / wanted.abs().mean()).item()
        if not error <= tolerance:
            raise ValueError(f"{path.name} differs from PyTorch by {error:.2g}, over {tolerance}")


def export_linker(corpus: Path, run: Path, settings: Settings) -> None:
    task = load_tasks(corpus, run, craft.article_ids(corpus, "dev")[0])[0]
    model = Linker(task.sizes, settings.linker_dropout)
    model.load_state_dict(checkpoint.weights_of(run / "linker.pt"))
    model.eval()
    mentions = {"vectors": task.vectors, "features": task.mention_features}
    pairs = {
        "states": model.mentions(*mentions.values()).detach(),
        "anaphors": task.anaphors.int(),
        "antecedents": task.antecedents.int(),
        "features": task.pair_features,
    }
    for name, inputs, output in (("mentions", mentions, "states"), ("pairs", pairs, "scores")):
        module, path = model.get_submodule(name), run / "model" / f"{name}.onnx"
        write_graph(module, inputs, [output], path)
        check_parity(module, inputs, path, 1e-4)


def write_manifest(run: Path, settings: Settings) -> None:
    folder = run / "model"
    manifest = {
        "format": 1,
        "name": settings.name,
        "base": {"model": settings.base, "licence": settings.base_licence},
        "data": "CRAFT v5, the 60 training articles (Cohen et al. 2017; annotations CC BY 3.0)",
        "settings": asdict(settings),
        "encoder": LAYOUT,
        "thresholds": {"link": settings.link_threshold, "name": settings.name_threshold},
        "calibration": {"slope": settings.confidence_slope, "shift": settings.confidence_shift},
        "sha256": {name: hashlib.sha256((folder / name).read_bytes()).hexdigest() for name in FILES},
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
