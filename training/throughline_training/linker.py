"""The whole-paper stage: describes each candidate mention, then scores its shortlisted antecedents."""

import torch
from torch import Tensor, nn

from .encoder import rows

HIDDEN, MATCH = 96, 48


class MentionNet(nn.Module):
    """A state is a candidate's part in a pair as anaphor, its part as antecedent, and its own logit."""

    def __init__(self, vector_size: int, feature_count: int, dropout: float) -> None:
        super().__init__()
        self.meaning = nn.Sequential(nn.Dropout(dropout), nn.Linear(vector_size, 128), nn.GELU(), nn.Dropout(dropout))
        self.body = nn.Sequential(nn.Linear(128 + feature_count, 192), nn.GELU(), nn.Linear(192, 192), nn.GELU())
        self.roles = nn.Linear(192, 2 * HIDDEN + 1)
        self.match = nn.Linear(128, 2 * MATCH)

    def forward(self, vectors: Tensor, features: Tensor) -> Tensor:
        meaning = self.meaning(vectors)
        anaphor, antecedent, own = self.roles(self.body(torch.cat([meaning, features], 1))).split(HIDDEN, 1)
        seeks, offers = self.match(meaning).chunk(2, 1)
        return torch.cat([anaphor, seeks, own, antecedent, offers, own], 1)


class PairNet(nn.Module):
    def __init__(self, feature_count: int) -> None:
        super().__init__()
        self.inputs = nn.Linear(feature_count + MATCH, HIDDEN)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(HIDDEN, 48), nn.ReLU(), nn.Linear(48, 1))

    def forward(self, states: Tensor, anaphors: Tensor, antecedents: Tensor, features: Tensor) -> Tensor:
        """The logit of each pair, against 0 for having no antecedent."""
        as_anaphor, as_antecedent = states.chunk(2, 1)
        later, seeks, later_own = rows(as_anaphor, anaphors).split([HIDDEN, MATCH, 1], 1)
        earlier, offers, earlier_own = rows(as_antecedent, antecedents).split([HIDDEN, MATCH, 1], 1)
        pair = self.score(later + earlier + self.inputs(torch.cat([features, seeks * offers], 1)))
        logits: Tensor = pair + nn.functional.logsigmoid(later_own) + nn.functional.logsigmoid(earlier_own)
        return logits[:, 0]


class Linker(nn.Module):
    def __init__(self, sizes: tuple[int, int, int], dropout: float) -> None:
        super().__init__()
        vector_size, mention_features, pair_features = sizes
        self.mentions = MentionNet(vector_size, mention_features, dropout)
        self.pairs = PairNet(pair_features)
