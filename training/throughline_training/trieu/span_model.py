"""The span-ranking model of Lee et al. 2017, as equations 1 to 3 of the paper give it, with narrower layers."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn

from ..craft import NAME_ONTOLOGIES
from ..encoder import MAX_SPAN_WORDS, rows
from .documents import Document
from .systems import KEPT_PER_WORD, System

WORD, FEATURE, SPAN, PAIR = 128, 20, 128, 48
BLOCK = 96
DISTANCES = 10


class SpanModel(nn.Module):
    def __init__(self, system: System, vector_size: int) -> None:
        super().__init__()
        self.system = system
        self.project = nn.Linear(vector_size, WORD)
        self.lstm = nn.LSTM(WORD, WORD // 2, bidirectional=True) if system.encoder == "lstm" else None
        self.attention = nn.Linear(WORD, 1)
        self.width = nn.Embedding(MAX_SPAN_WORDS, FEATURE)
        self.kind = nn.Embedding(len(NAME_ONTOLOGIES) + 1, FEATURE)
        size = 3 * WORD + FEATURE * (1 + system.typed)
        self.mention = nn.Sequential(nn.Linear(size, 128), nn.ReLU(), nn.Linear(128, 1))
        self.narrow = nn.Sequential(nn.Linear(size, SPAN), nn.LayerNorm(SPAN))
        # The first layer over [anaphor, antecedent, their product, features], one part at a time.
        self.anaphor, self.antecedent, self.product = (nn.Linear(SPAN, PAIR) for _ in range(3))
        self.distance = nn.Embedding.from_pretrained(torch.zeros(2 * DISTANCES, PAIR), freeze=False)
        self.pair = nn.Sequential(nn.ReLU(), nn.Linear(PAIR, 1))

    def encode(self, document: Document) -> tuple[Tensor, Tensor]:
        """Each word's vector, and its state in its sentence."""
        words = functional.dropout(self.project(document.vectors.float()), 0.1, self.training)
        if self.lstm is None:
            return words, words
        sentences = words.split(document.sentences.unique_consecutive(return_counts=True)[1].tolist())
        states = self.lstm(rnn.pack_sequence(list(sentences), enforce_sorted=False))[0]
        return words, torch.cat(rnn.unpack_sequence(states))

    def describe(self, document: Document, words: Tensor, states: Tensor, spans: Tensor) -> Tensor:
        first, last = spans[:, 0], spans[:, 1]
        weights = self.attention(states).clamp(-8, 8).exp()
        # Differences of running totals need double precision.
        totals = functional.pad(torch.cat([weights, weights * words], 1).double().cumsum(0), (0, 0, 1, 0))
        sums = (rows(totals, last + 1) - rows(totals, first)).float()
        parts = [rows(states, first), rows(states, last), sums[:, 1:] / sums[:, :1], self.width(last - first)]
        return torch.cat([*parts, self.kind(document.types[last])] if self.system.typed else parts, 1)

    @torch.no_grad()
    def prune(self, document: Document, words: Tensor, states: Tensor) -> Tensor:
        """The rows of the best spans, λ for each word, in reading order."""
        scores = [self.mention(self.describe(document, words, states, part)) for part in document.spans.split(4096)]
        count = min(len(document.spans), max(1, int(KEPT_PER_WORD * len(words))))
        return torch.cat(scores)[:, 0].topk(count).indices.sort().values

    def antecedents(self, described: Tensor, own: Tensor, types: Tensor) -> Iterator[tuple[slice, slice, Tensor]]:
        """Blocks of anaphors, the spans before them, and their scores. Having no antecedent scores 0."""
        spans, place = self.narrow(described), torch.arange(len(described))
        for start in range(0, len(spans), BLOCK):
            later, earlier = slice(start, start + BLOCK), slice(max(0, start - self.system.antecedents), start + BLOCK)
            apart = place[later, None] - place[None, earlier]
            features = apart.clamp(1, 2 ** (DISTANCES - 2)).log2().ceil().long()
            if self.system.typed:
                features += DISTANCES * ((types[later, None] == types[None, earlier]) & (types[later, None] > 0))
            hidden = spans[earlier] @ (spans[later, :, None] * self.product.weight.T)
            hidden = hidden + self.anaphor(spans[later])[:, None] + self.antecedent(spans[earlier])
            scores = self.pair(hidden + self.distance(features))[..., 0] + own[later, None] + own[None, earlier]
            yield later, earlier, scores.masked_fill((apart < 1) | (apart > self.system.antecedents), -1e4)
