"""Puts CRAFT's annotations on the words that the product's segmenter wrote."""

import json
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from . import craft
from .craft import Mention, Span

WordRange = tuple[int, int]  # first and last word

CONSTITUENTS = ["NP", "NML", "PP", "VP", "ADJP", "S", "SBAR"]
SPAN_LABELS = [
    "chain",
    "markable",
    "nonreferential",
    # A discontinuous mention: its whole extent, and the pieces at each end.
    "gapped",
    "gapped_first",
    "gapped_last",
    *CONSTITUENTS,
    *craft.NAME_ONTOLOGIES,
]
TAGS = (  # noqa: SIM905
    "other NN NNS NNP NNPS JJ JJR JJS IN DT CD CC HYPH SYM VB VBD VBG VBN VBP VBZ MD RB RBR RBS TO PRP PRP$ "
    "WDT WP WP$ WRB EX FW LS POS PDT RP AFX , . : -LRB- -RRB-"
).split()


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    sentence: int
    pieces: list[int]
    shape: int
    gap: int


@dataclass(frozen=True)
class Article:
    words: list[Word]
    tags: list[int]
    labels: dict[WordRange, list[int]]
    chain_of: dict[WordRange, int]


class WordIndex:
    def __init__(self, run: Path, article: str) -> None:
        self.words = [Word(**row) for row in json.loads((run / "words" / f"{article}.json").read_text())]
        self.starts = [word.start for word in self.words]
        self.ends = [word.end for word in self.words]

    def touching(self, span: Span) -> WordRange:
        first = bisect_right(self.ends, span[0])
        return first, max(first, bisect_left(self.starts, span[1]) - 1)

    def pieces(self, mention: Mention) -> tuple[WordRange, ...]:
        """The words of a mention, with pieces that meet joined."""
        joined: list[WordRange] = []
        for first, last in map(self.touching, mention):
            if joined and first <= joined[-1][1] + 1:
                first, end = joined.pop()
                last = max(last, end)
            joined.append((first, last))
        return tuple(joined)


def load_article(corpus: Path, run: Path, article: str) -> Article:
    index = WordIndex(run, article)
    labels: dict[WordRange, list[int]] = defaultdict(list)

    def mark(words: WordRange, label: str) -> None:
        labels[words].append(SPAN_LABELS.index(label))

    coreference = craft.read_coreference(corpus, article)
    chain_of: dict[WordRange, int] = {}
    for number, chain in enumerate(coreference.chains):
        for pieces in map(index.pieces, chain):
            if len(pieces) == 1:
                mark(pieces[0], "chain")
                chain_of[pieces[0]] = number
    for pieces in map(index.pieces, coreference.markables):
        if len(pieces) == 1:
            mark(pieces[0], "markable")
        elif pieces:
            mark((pieces[0][0], pieces[-1][1]), "gapped")
            mark(pieces[0], "gapped_first")
            mark(pieces[-1], "gapped_last")
    for mention in coreference.nonreferential:
        mark(index.touching(mention[0]), "nonreferential")
    for name_type in craft.NAME_ONTOLOGIES:
        for name in craft.read_names(corpus, article, name_type):
            mark(index.touching(name.span), name_type)

    syntax = craft.read_syntax(corpus, article)
    for span, label in syntax.constituents:
        if label in CONSTITUENTS:
            mark(index.touching(span), label)
    tags = [0] * len(index.words)
    for span, tag in syntax.tags:
        first, last = index.touching(span)
        tags[first : last + 1] = [TAGS.index(tag) if tag in TAGS else 0] * (last + 1 - first)
    return Article(index.words, tags, dict(labels), chain_of)
