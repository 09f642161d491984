"""What tells the paper's systems apart."""

from dataclasses import dataclass
from typing import Literal

KEPT_PER_WORD = 0.25  # the paper's λ


@dataclass(frozen=True)
class System:
    encoder: Literal["lstm", "bert"]
    antecedents: int
    filtered: bool = False
    typed: bool = False


SYSTEMS = {
    "lstm": System("lstm", 250),
    "lstm-filter": System("lstm", 600, filtered=True),
    "metamap": System("lstm", 250, typed=True),
    "bert": System("bert", 600),
    "bert-filter": System("bert", 600, filtered=True),
}
