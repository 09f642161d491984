"""Tags, parses and types an article, with the heads that our encoder learned from the treebank and the concepts."""

import random
from dataclasses import dataclass

import torch
from onnxruntime import InferenceSession
from torch import Tensor
from torch.nn import functional

from ..article import CONSTITUENTS, SPAN_LABELS, TAGS, Article, WordRange
from ..batches import group_windows, make_batch
from ..craft import NAME_ONTOLOGIES
from ..encoder import MAX_SPAN_WORDS
from ..export import ENCODER_INPUTS


@dataclass(frozen=True)
class Analysis:
    tags: list[str]
    constituents: dict[WordRange, str]
    types: Tensor  # for each word, 0 or the type of name that it is in, counted from 1


def analyse(encoder: InferenceSession, article: Article) -> Analysis:
    rng = random.Random(0)
    tags = torch.zeros(len(article.words), dtype=torch.long)
    chart = torch.full((len(article.words), MAX_SPAN_WORDS, len(SPAN_LABELS)), -1e4)
    for windows in group_windows([article], 1000, rng):
        inputs = make_batch(windows, 0, rng).inputs
        words = torch.tensor([word for window in windows for word in window.words])
        feed = {name: values.int().numpy() for name, values in zip(ENCODER_INPUTS, inputs, strict=True)}
        tag_logits, label_logits = map(torch.from_numpy, encoder.run(["tags", "labels"], feed))
        first, last = inputs[-2:]
        tags[words] = tag_logits.argmax(1)
        chart[words[first], last - first] = label_logits

    types = torch.zeros_like(tags)
    logits, kinds = chart[..., [SPAN_LABELS.index(name) for name in NAME_ONTOLOGIES]].max(2)
    for start, extent in (logits > 0).nonzero().tolist():
        types[start : start + extent + 1] = kinds[start, extent] + 1
    constituents = best_trees(chart[..., [SPAN_LABELS.index(name) for name in CONSTITUENTS]])
    return Analysis([TAGS[tag] for tag in tags.tolist()], constituents, types)


def best_trees(chart: Tensor) -> dict[WordRange, str]:
    """The constituents that do not cross and have the greatest total logit, by CKY over all sentences at once.

    `chart` is indexed by first word, number of further words, and label.
    """
    logits, labels = chart.max(2)
    count, widths = logits.shape
    scores = functional.pad(logits.clamp(min=0), (0, 0, 0, widths))
    splits = torch.zeros_like(labels)
    for extent in range(1, widths):
        halves = [scores[:count, left] + scores[left + 1 :, extent - left - 1][:count] for left in range(extent)]
        inside, splits[:, extent] = torch.stack(halves).max(0)
        scores[:count, extent] += inside

    # The chart has no span wider than the encoder's limit, so the text is a row of trees.
    onward, extents = torch.zeros(count + widths, dtype=torch.double), [0] * count
    for first in reversed(range(count)):
        totals = (scores[first] + onward[first + 1 : first + 1 + widths])[: count - first]
        onward[first], extents[first] = totals.max(), int(totals.argmax())
    pending, first = [], 0
    while first < count:
        pending.append((first, extents[first]))
        first += extents[first] + 1

    found = {}
    while pending:
        first, extent = pending.pop()
        if logits[first, extent] > 0:
            found[first, first + extent] = CONSTITUENTS[int(labels[first, extent])]
        if extent:
            left = int(splits[first, extent])
            pending += [(first, left), (first + left + 1, extent - left - 1)]
    return found
