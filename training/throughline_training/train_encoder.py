"""Fine-tunes the encoder and all of its heads together.

An encoder learns by heart which phrases of its own articles are in chains, and a linker trained on such scores would
trust them too much. So a trunk learns everything else from all articles, and two copies of it then learn that label
from half of them each. The linker sees every article through the copy that has not, and their mean is what ships.
"""

import logging
import random
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import checkpoint, craft
from .article import SPAN_LABELS, Article, load_article
from .batches import Batch, group_windows, make_batch
from .encoder import Encoder
from .progress import show_progress
from .settings import Settings

log = logging.getLogger(__name__)
LABEL_WEIGHTS = torch.tensor([0.3 if name in {"PP", "VP", "ADJP", "S", "SBAR"} else 1.0 for name in SPAN_LABELS])
TRUNK_WEIGHTS = LABEL_WEIGHTS * torch.tensor([name != "chain" for name in SPAN_LABELS])


@dataclass(frozen=True)
class Phase:
    name: str
    articles: list[str]
    epochs: int
    label_weights: Tensor
    rates: tuple[float, float]  # at its start and its end, as shares of the rates in the settings
    follows: str | None = None


def antecedent_loss(model: Encoder, words: Tensor, mentions: Tensor) -> Tensor:
    first, last, window, chain = mentions.unbind(1)
    earlier = (window[:, None] == window[None, :]).tril(-1)
    right = earlier & (chain[:, None] == chain[None, :]) & (chain[:, None] >= 0)
    scores = functional.pad(model.antecedent_scores(words, first, last).masked_fill(~earlier, -1e4), (1, 0))
    right = torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).sum()


def loss_of(model: Encoder, batch: Batch, label_weights: Tensor) -> Tensor:
    words, tags, labels = model(*batch.inputs)
    spans = functional.binary_cross_entropy_with_logits(labels, batch.labels, label_weights, reduction="sum")
    speech = functional.cross_entropy(tags, batch.tags, reduction="sum")
    return (spans + 0.3 * speech + antecedent_loss(model, words, batch.mentions)) / len(words)


@torch.no_grad()
def label_scores(model: Encoder, articles: list[Article]) -> str:
    rng = random.Random(0)
    right, total = torch.zeros(2, len(SPAN_LABELS))
    for windows in group_windows(articles, 1000, rng):
        batch = make_batch(windows, 0, rng)
        found = model(*batch.inputs)[2].sigmoid() > 0.4
        right += (found * batch.labels).sum(0)
        total += (found + batch.labels).sum(0)
    return " ".join(f"{name} {f1:.1f}" for name, f1 in zip(SPAN_LABELS, 200 * right / total, strict=True))


def train_phase(corpus: Path, run: Path, settings: Settings, phase: Phase) -> None:
    train = [load_article(corpus, run, article) for article in phase.articles]
    dev = [load_article(corpus, run, article) for article in craft.article_ids(corpus, "dev")]
    torch.manual_seed(settings.seed)
    model = Encoder(settings.base, settings.layers, settings.bfloat16)
    trained = [(name.startswith(("layers", "embeddings")), p) for name, p in model.named_parameters()]
    optimizer = torch.optim.AdamW(
        [{"params": [p for pretrained, p in trained if pretrained == wanted]} for wanted in (True, False)],
        betas=(0.9, 0.98),
        fused=True,
    )
    if phase.follows:
        checkpoint.restore(run / f"{phase.follows}.pt", model, optimizer)
    rng = random.Random(f"{settings.seed} {phase.name}")
    plan = [windows for _ in range(phase.epochs) for windows in group_windows(train, settings.batch_pieces, rng)]
    path = run / f"{phase.name}.pt"
    first, last = phase.rates
    losses: list[float] = []
    for step in range(checkpoint.restore(path, model, optimizer), len(plan)):
        share = min((step + 1) / 150, first + (last - first) * step / len(plan))
        for group, rate in zip(optimizer.param_groups, (settings.encoder_rate, settings.head_rate), strict=True):
            group["lr"] = rate * share
        batch = make_batch(plan[step], settings.mask_rate, random.Random(f"{settings.seed} {phase.name} {step}"))
        loss = loss_of(model, batch, phase.label_weights)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.item())
        if (step + 1) % 100 == 0 or step + 1 == len(plan):
            log.info("%s step %d of %d, loss %.3f", phase.name, step + 1, len(plan), sum(losses) / len(losses))
            losses.clear()
            checkpoint.save(path, model, optimizer, step + 1)
    log.info("%s, development F1: %s", phase.name, label_scores(model, dev))


def halves(corpus: Path) -> dict[str, list[str]]:
    """The training articles of each copy of the trunk."""
    articles = craft.article_ids(corpus, "train")
    return {"even": articles[::2], "odd": articles[1::2]}


def train_trunk(corpus: Path, run: Path, settings: Settings) -> None:
    articles = craft.article_ids(corpus, "train")
    train_phase(corpus, run, settings, Phase("trunk", articles, settings.trunk_epochs, TRUNK_WEIGHTS, (1, 0.6)))


def start_worker(threads: int) -> None:
    show_progress()
    torch.set_num_threads(threads)


def train_copies(corpus: Path, run: Path, settings: Settings) -> None:
    """Side by side, which is faster than one after the other on all the cores."""
    phases = [
        Phase(name, articles, settings.fold_epochs, LABEL_WEIGHTS, (0.6, 0), "trunk")
        for name, articles in halves(corpus).items()
    ]
    with get_context("spawn").Pool(len(phases), start_worker, [max(1, torch.get_num_threads() // len(phases))]) as pool:
        pool.map(partial(train_phase, corpus, run, settings), phases, 1)
