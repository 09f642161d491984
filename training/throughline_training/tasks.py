"""Reads what features.ts wrote, and labels it from the gold chains."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from . import craft
from .article import WordIndex


@dataclass(frozen=True)
class Task:
    vectors: Tensor
    mention_features: Tensor
    pair_features: Tensor
    chains: Tensor  # each candidate's gold chain, or -1
    anaphors: Tensor  # ascending, one for each pair
    antecedents: Tensor

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.vectors.shape[1], self.mention_features.shape[1], self.pair_features.shape[1]


def load_tasks(corpus: Path, run: Path, article: str) -> list[Task]:
    """The whole article first, and then its excerpts."""
    index = WordIndex(run, article)
    gold = {
        index.pieces(mention): number
        for number, chain in enumerate(craft.read_coreference(corpus, article).chains)
        for mention in chain
    }
    whole = run / "tasks" / f"{article}.json"
    tasks = []
    for path in [whole, *sorted(whole.parent.glob(f"{article}-*.json"))]:
        candidates = json.loads(path.read_text())
        pairs = [(anaphor, other) for anaphor, row in enumerate(candidates) for other in row["shortlist"]]
        if not pairs:
            continue
        chains = [gold.get(index.pieces(row["spans"]), -1) for row in candidates]
        if path != whole:
            sizes = Counter(chains)
            chains = [chain if sizes[chain] > 1 else -1 for chain in chains]
        vectors, mentions, features = (
            torch.from_numpy(np.fromfile(path.with_suffix(suffix), np.float32)).view(count, -1)
            for suffix, count in ((".vectors", len(chains)), (".mentions", len(chains)), (".pairs", len(pairs)))
        )
        tasks.append(Task(vectors, mentions, features, torch.tensor(chains), *torch.tensor(pairs).T.contiguous()))
    return tasks
