"""The pretrained transformer with its heads: span labels, parts of speech and nearby antecedents."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

from .article import SPAN_LABELS, TAGS

MAX_SPAN_WORDS = 32
SHAPES, GAPS = 16, 5
SPAN_SIZE = 256


class Encoder(nn.Module):
    def __init__(self, base: str, layers: int, bfloat16: bool = False) -> None:
        super().__init__()
        # Dropout inside the transformer is slow on a CPU. Masking input pieces stands in for it.
        bert = AutoModel.from_pretrained(base, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
        size = bert.config.hidden_size
        self.in_bfloat16 = bfloat16
        self.heads = bert.config.num_attention_heads
        self.head_size = size // self.heads
        self.embeddings = bert.embeddings
        self.embeddings.word_embeddings.requires_grad_(False)
        self.layers = bert.encoder.layer[:layers]
        self.shape = nn.Embedding.from_pretrained(torch.zeros(SHAPES, size), freeze=False)
        self.gap = nn.Embedding.from_pretrained(torch.zeros(GAPS, size), freeze=False)
        self.word = nn.Sequential(nn.Linear(2 * size, size), nn.LayerNorm(size))
        self.opening = nn.Linear(2 * size, 2 * SPAN_SIZE)
        self.closing = nn.Linear(2 * size, 2 * SPAN_SIZE)
        self.inside = nn.Linear(size, SPAN_SIZE)
        self.width = nn.Embedding.from_pretrained(torch.zeros(MAX_SPAN_WORDS, SPAN_SIZE), freeze=False)
        self.span = nn.Sequential(nn.ReLU(), nn.Linear(SPAN_SIZE, 128), nn.ReLU())
        self.label = nn.Linear(128, len(SPAN_LABELS))
        nn.init.constant_(self.label.bias, -4.0)
        self.tag = nn.Linear(size, len(TAGS))
        self.roles = nn.Linear(3 * size, 2 * 128)
        self.nearness = nn.Embedding.from_pretrained(torch.zeros(12, 1), freeze=False)

    def transform(self, pieces: Tensor, shapes: Tensor, gaps: Tensor) -> Tensor:
        """[windows, length] to [windows * length, size]. Piece 0 is padding."""
        vectors = self.embeddings.word_embeddings(pieces) + self.shape(shapes) + self.gap(gaps)
        positions = self.embeddings.position_embeddings.weight[: pieces.shape[1]]
        hidden = self.embeddings.LayerNorm(vectors + positions + self.embeddings.token_type_embeddings.weight[0])
        mask = (pieces == 0).float()[:, None, None, :] * -1e4
        by_head = (pieces.shape[0], -1, self.heads, self.head_size)
        for layer in self.layers:
            attention = layer.attention.self
            query, key, value = (
                project(hidden).float().view(by_head).transpose(1, 2)
                for project in (attention.query, attention.key, attention.value)
            )
            with torch.autocast("cpu", enabled=False):  # Its gradient is slower in bfloat16.
                mixed = nn.functional.scaled_dot_product_attention(query, key, value, mask, scale=self.head_size**-0.5)
            hidden = layer.attention.output(mixed.transpose(1, 2).flatten(2), hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        flat: Tensor = hidden.flatten(0, 1)
        return flat

    def forward(
        self,
        pieces: Tensor,
        shapes: Tensor,
        gaps: Tensor,
        first_piece: Tensor,
        last_piece: Tensor,
        first_word: Tensor,
        last_word: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Returns a vector and tag logits for each word, and label logits for each span."""
        with torch.autocast("cpu", enabled=self.in_bfloat16):
            hidden = self.transform(pieces, shapes, gaps)
        words = self.word(torch.cat([rows(hidden, first_piece), rows(hidden, last_piece)], 1))
        opening, opening_gate = self.opening(torch.cat([words, rows(hidden, first_piece - 1)], 1)).chunk(2, 1)
        closing, closing_gate = self.closing(torch.cat([words, rows(hidden, last_piece + 1)], 1)).chunk(2, 1)
        spans = (
            rows(opening, first_word)
            + rows(closing, last_word)
            + rows(opening_gate, first_word) * rows(closing_gate, last_word)
            + span_means(self.inside(words), first_word, last_word)
            + self.width(last_word - first_word)
        )
        return words, self.tag(words), self.label(self.span(spans))

    def antecedent_scores(self, words: Tensor, first_word: Tensor, last_word: Tensor) -> Tensor:
        """Scores every pair of some spans. Only training calls it, to make the word vectors fit for linking."""
        spans = torch.cat([words[first_word], words[last_word], span_means(words, first_word, last_word)], 1)
        anaphor, antecedent = self.roles(spans).chunk(2, 1)
        apart = (first_word[:, None] - last_word[None, :]).clamp(0, 1000).add(1).log2().long()
        scores: Tensor = anaphor @ antecedent.T / 128**0.5 + self.nearness(apart)[..., 0]
        return scores


def rows(table: Tensor, index: Tensor) -> Tensor:
    return table.index_select(0, index)


def span_means(words: Tensor, first: Tensor, last: Tensor) -> Tensor:
    totals = words.cumsum(0)
    return (rows(totals, last) - rows(totals - words, first)) / (last - first + 1)[:, None].float()
