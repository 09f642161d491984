"""Fine-tunes the encoder and all of its heads together."""

import logging
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import checkpoint, craft
from .article import SPAN_LABELS, Article, load_article
from .batches import Batch, group_windows, make_batch
from .encoder import Encoder
from .settings import Settings

log = logging.getLogger(__name__)
LABEL_WEIGHTS = torch.tensor([0.3 if name in {"PP", "VP", "ADJP", "S", "SBAR"} else 1.0 for name in SPAN_LABELS])


def antecedent_loss(model: Encoder, words: Tensor, mentions: Tensor) -> Tensor:
    first, last, window, chain = mentions.unbind(1)
    earlier = (window[:, None] == window[None, :]).tril(-1)
    right = earlier & (chain[:, None] == chain[None, :]) & (chain[:, None] >= 0)
    scores = functional.pad(model.antecedent_scores(words, first, last).masked_fill(~earlier, -1e4), (1, 0))
    right = torch.cat([~right.any(1, keepdim=True), right], 1)
    return (scores.logsumexp(1) - scores.masked_fill(~right, -1e4).logsumexp(1)).sum()


def loss_of(model: Encoder, batch: Batch) -> Tensor:
    words, tags, labels = model(*batch.inputs)
    spans = functional.binary_cross_entropy_with_logits(labels, batch.labels, LABEL_WEIGHTS, reduction="sum")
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


def train_encoder(corpus: Path, run: Path, settings: Settings) -> None:
    train, dev = ([load_article(corpus, run, a) for a in craft.article_ids(corpus, s)] for s in ("train", "dev"))
    torch.manual_seed(settings.seed)
    model = Encoder(settings.base, settings.layers)
    trained = [(name.startswith(("layers", "embeddings")), p) for name, p in model.named_parameters()]
    rates = [settings.encoder_rate, settings.head_rate]
    optimizer = torch.optim.AdamW(
        [{"params": [p for pretrained, p in trained if pretrained == wanted]} for wanted in (True, False)],
        betas=(0.9, 0.98),
        fused=True,
    )
    rng = random.Random(settings.seed)
    epochs = [group_windows(train, settings.batch_pieces, rng) for _ in range(settings.encoder_epochs)]
    plan = [(windows, windows is epoch[-1]) for epoch in epochs for windows in epoch]
    path = run / "encoder.pt"
    losses: list[float] = []
    for step in range(checkpoint.restore(path, model, optimizer), len(plan)):
        windows, ends_epoch = plan[step]
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min((step + 1) / 200, 1 - step / len(plan))
        loss = loss_of(model, make_batch(windows, settings.mask_rate, random.Random(f"{settings.seed} {step}")))
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        losses.append(loss.item())
        if (step + 1) % 100 == 0 or ends_epoch:
            log.info("encoder step %d of %d, loss %.3f", step + 1, len(plan), sum(losses) / len(losses))
            losses.clear()
            checkpoint.save(path, model, optimizer, step + 1)
        if ends_epoch:
            log.info("development F1: %s", label_scores(model, dev))
