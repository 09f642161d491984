"""Cuts articles into windows of whole sentences, and windows into labelled batches."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import torch
from torch import Tensor

from .article import SPAN_LABELS, Article
from .encoder import MAX_SPAN_WORDS

WINDOW_PIECES = 160
OPEN, CLOSE, MASK = 101, 102, 103
MARKABLE = SPAN_LABELS.index("markable")


@dataclass(frozen=True)
class Window:
    article: Article
    words: range
    length: int


@dataclass(frozen=True)
class Batch:
    inputs: tuple[Tensor, ...]  # in the order of Encoder.forward
    tags: Tensor
    labels: Tensor
    mentions: Tensor  # a row of (first word, last word, window, chain or -1) for each gold noun phrase


def windows_of(article: Article, rng: random.Random) -> Iterator[Window]:
    """Windows of varying length, so that a sentence has other neighbours in each epoch."""
    start = end = length = 0
    limit = rng.randint(1, WINDOW_PIECES)
    for _, sentence in groupby(article.words, lambda word: word.sentence):
        sizes = [len(word.pieces) for word in sentence]
        if length and length + sum(sizes) > limit:
            yield Window(article, range(start, end), length)
            start, length, limit = end, 0, rng.randint(WINDOW_PIECES // 2, WINDOW_PIECES + 32)
        for size in sizes:
            if length + size > 2 * WINDOW_PIECES:
                yield Window(article, range(start, end), length)
                start, length = end, 0
            end, length = end + 1, length + size
    yield Window(article, range(start, end), length)


def group_windows(articles: list[Article], pieces: int, rng: random.Random) -> list[list[Window]]:
    """Shuffled groups of windows of like length, each of about `pieces` wordpieces."""
    windows = [window for article in articles for window in windows_of(article, rng)]
    rng.shuffle(windows)
    groups: list[list[Window]] = [[]]
    for window in sorted(windows, key=lambda window: window.length):
        if len(groups[-1]) * window.length >= pieces:
            groups.append([])
        groups[-1].append(window)
    rng.shuffle(groups)
    return groups


def make_batch(windows: list[Window], mask_rate: float, rng: random.Random) -> Batch:
    width = max(window.length for window in windows) + 2
    grid: list[tuple[int, int, int]] = []
    ends: list[tuple[int, int]] = []
    spans: list[tuple[int, int]] = []
    marked: list[tuple[int, int]] = []
    mentions: list[tuple[int, int, int, int]] = []
    tags: list[int] = []
    for number, window in enumerate(windows):
        article, shift = window.article, len(ends) - window.words.start
        grid.append((OPEN, 0, 0))
        for first in window.words:
            word = article.words[first]
            ends.append((len(grid), len(grid) + len(word.pieces) - 1))
            masked = rng.random() < mask_rate
            grid += [(MASK if masked else p, word.shape, 0 if i else word.gap) for i, p in enumerate(word.pieces)]
            tags.append(article.tags[first])
            for last in range(first, min(first + MAX_SPAN_WORDS, window.words.stop)):
                if article.words[last].sentence != word.sentence:
                    break
                labels = article.labels.get((first, last), [])
                marked += [(len(spans), label) for label in labels]
                spans.append((first + shift, last + shift))
                if MARKABLE in labels:
                    mentions.append((*spans[-1], number, article.chain_of.get((first, last), -1)))
        grid += [(CLOSE, 0, 0)] + [(0, 0, 0)] * (width - window.length - 2)

    targets = torch.zeros(len(spans), len(SPAN_LABELS))
    targets[torch.tensor(marked, dtype=torch.long).view(-1, 2).unbind(1)] = 1
    inputs = (
        *torch.tensor(grid).view(-1, width, 3).unbind(2),
        *torch.tensor(ends).unbind(1),
        *torch.tensor(spans).unbind(1),
    )
    return Batch(inputs, torch.tensor(tags), targets, torch.tensor(mentions, dtype=torch.long).view(-1, 4))
