"""Trains the linker on the frozen encoder's own candidates."""

import logging
import random
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from . import checkpoint, craft
from .linker import Linker
from .settings import Settings
from .tasks import Task, load_tasks

log = logging.getLogger(__name__)
BLOCK = 256
Block = tuple[Task, int]  # and its first candidate


def blocks_of(tasks: list[Task]) -> list[Block]:
    return [(task, start) for task in tasks for start in range(0, len(task.chains), BLOCK)]


def loss_of(model: Linker, task: Task, start: int) -> Tensor:
    """Minus the log probability of the right antecedents together, plus a loss for being a mention."""
    block = torch.arange(start, min(start + BLOCK, len(task.chains)))
    pairs = slice(*torch.searchsorted(task.anaphors, torch.tensor([start, start + BLOCK])).tolist())
    anaphors, antecedents = task.anaphors[pairs], task.antecedents[pairs]
    involved, row = torch.cat([block, anaphors, antecedents]).unique(return_inverse=True)
    own_rows, anaphor_rows, antecedent_rows = row.split([len(block), len(anaphors), len(antecedents)])
    states = model.mentions(task.vectors[involved], task.mention_features[involved])
    weights = model.pairs(states, anaphor_rows, antecedent_rows, task.pair_features[pairs]).clamp(-30, 30).exp()

    right = (task.chains[anaphors] == task.chains[antecedents]) & (task.chains[anaphors] >= 0)
    total, wanted = (torch.zeros(len(block)).index_add(0, anaphors - start, w) for w in (weights, weights * right))
    linking = (total.log1p() - (wanted + (wanted == 0)).log()).sum()
    in_chain = (task.chains[block] >= 0).float()
    return linking + 0.5 * functional.binary_cross_entropy_with_logits(states[own_rows, -1], in_chain, reduction="sum")


def train_linker(corpus: Path, run: Path, settings: Settings) -> None:
    train = blocks_of([task for a in craft.article_ids(corpus, "train") for task in load_tasks(corpus, run, a)])
    dev = blocks_of([load_tasks(corpus, run, a)[0] for a in craft.article_ids(corpus, "dev")])
    torch.manual_seed(settings.seed)
    model = Linker(dev[0][0].sizes, settings.linker_dropout)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05, fused=True)
    path = run / "linker.pt"
    steps = settings.linker_epochs * len(train)
    for epoch in range(checkpoint.restore(path, model, optimizer), settings.linker_epochs):
        model.train()
        order = random.Random(f"{settings.seed} {epoch}").sample(train, len(train))
        for step, block in enumerate(order, epoch * len(train)):
            optimizer.param_groups[0]["lr"] = settings.linker_rate * min((step + 1) / 100, 1 - step / steps)
            optimizer.zero_grad()
            torch.autograd.backward(loss_of(model, *block) / BLOCK)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
        checkpoint.save(path, model, optimizer, epoch + 1)
        model.eval()
        with torch.no_grad():
            loss = sum(loss_of(model, *block).item() for block in dev)
        log.info("linker epoch %d, development loss %.0f", epoch + 1, loss)
