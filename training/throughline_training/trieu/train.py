"""Trains one system, and writes the chains that it finds in the development articles."""

import json
import logging
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from .. import checkpoint, craft
from ..craft import Span
from .documents import Document, load_document
from .span_model import SpanModel
from .systems import SYSTEMS

log = logging.getLogger(__name__)
PART_WORDS = 1600
RATE = 3e-3
LEAST_SCORE = -1.5  # of a link. The paper's is 0, at which a short run links too little.


def loss_of(model: SpanModel, document: Document) -> Tensor:
    """The marginal likelihood of the right antecedents. A short run also needs a loss on the mention scores."""
    words, states = model.encode(document)
    kept = model.prune(document, words, states)
    in_chain = document.spans[:, 2] >= 0
    spans = document.spans[torch.cat([kept, in_chain.index_fill(0, kept, False).nonzero()[:, 0]])]
    described = model.describe(document, words, states, spans)
    own = model.mention(described)[:, 0]
    loss = functional.binary_cross_entropy_with_logits(own, (spans[:, 2] >= 0).float(), reduction="sum")

    _, last, chains = document.spans[kept].unbind(1)
    for later, earlier, scores in model.antecedents(described[: len(kept)], own[: len(kept)], document.types[last]):
        right = (chains[later, None] == chains[None, earlier]) & (chains[later, None] >= 0) & (scores > -1e4)
        right = torch.cat([~right.any(1, keepdim=True), right], 1)
        options = functional.pad(scores, (1, 0))
        loss = loss + (options.logsumexp(1) - options.masked_fill(~right, -1e4).logsumexp(1)).sum()
    return loss / len(words)


@torch.no_grad()
def predict(model: SpanModel, document: Document) -> list[list[Span]]:
    words, states = model.encode(document)
    spans = document.spans[model.prune(document, words, states)]
    described = model.describe(document, words, states, spans)
    chain_of = list(range(len(spans)))
    own, types = model.mention(described)[:, 0], document.types[spans[:, 1]]
    for later, earlier, scores in model.antecedents(described, own, types):
        best, columns = scores.max(1)
        for row in (best > LEAST_SCORE).nonzero()[:, 0].tolist():
            chain_of[later.start + row] = chain_of[earlier.start + int(columns[row])]
    chains: dict[int, list[Span]] = {}
    for chain, (first, last, _) in zip(chain_of, spans.tolist(), strict=True):
        chains.setdefault(chain, []).append((int(document.offsets[first, 0]), int(document.offsets[last, 1])))
    return [chain for chain in chains.values() if len(chain) > 1]


def run_system(corpus: Path, run: Path, name: str, epochs: int, seed: int) -> None:
    documents = [load_document(run, article, SYSTEMS[name]) for article in craft.article_ids(corpus, "train")]
    parts = [
        document.part(start, start + PART_WORDS)
        for document in documents
        for start in range(0, len(document.vectors) - PART_WORDS // 4, PART_WORDS)
    ]
    torch.manual_seed(seed)
    model = SpanModel(SYSTEMS[name], parts[0].vectors.shape[1])
    optimizer = torch.optim.Adam(model.parameters(), fused=True)
    path = run / "trieu" / f"{name}.pt"
    for epoch in range(checkpoint.restore(path, model, optimizer), epochs):
        total = 0.0
        for step, part in enumerate(random.Random(f"{seed} {epoch}").sample(parts, len(parts)), epoch * len(parts)):
            optimizer.param_groups[0]["lr"] = RATE * min((step + 1) / 30, 1 - step / (epochs * len(parts)))
            optimizer.zero_grad()
            loss = loss_of(model, part)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            total += loss.item()
        checkpoint.save(path, model, optimizer, epoch + 1)
        log.info("%s epoch %d, loss %.3f", name, epoch + 1, total / len(parts))

    model.eval()
    with path.with_suffix(".jsonl").open("w") as lines:
        for article in craft.article_ids(corpus, "dev"):
            found = predict(model, load_document(run, article, SYSTEMS[name]))
            chains = [{"mentions": [{"spans": [span]} for span in chain]} for chain in found]
            print(json.dumps({"file": f"{article}.txt", "chains": chains}), file=lines)
