"""Prepares each article once for all five systems."""

import logging
from dataclasses import dataclass
from pathlib import Path

import torch
from onnxruntime import InferenceSession
from torch import Tensor

from .. import craft
from ..article import load_article
from ..settings import Settings
from .analysis import analyse
from .patterns import frequent_patterns, span_patterns
from .systems import System
from .word_vectors import Bert

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Document:
    vectors: Tensor
    types: Tensor
    sentences: Tensor
    offsets: Tensor  # each word's start and end in the text
    spans: Tensor  # a row of (first word, last word, gold chain or -1) for each, in reading order

    def part(self, start: int, end: int) -> "Document":
        inside = self.spans[(self.spans[:, 0] >= start) & (self.spans[:, 1] < end)]
        by_word = (values[start:end] for values in (self.vectors, self.types, self.sentences, self.offsets))
        vectors, types, sentences, offsets = by_word
        return Document(vectors, types, sentences, offsets, inside - torch.tensor([start, start, 0]))


def write_spans(corpus: Path, run: Path, model: Path) -> None:
    encoder = InferenceSession(model / "encoder.onnx")
    train, dev = (craft.article_ids(corpus, split) for split in ("train", "dev"))
    articles = {name: load_article(corpus, run, name) for name in train + dev}
    analyses = {name: analyse(encoder, article) for name, article in articles.items()}
    patterns = frequent_patterns([(articles[name], analyses[name]) for name in train])
    on_dev = []
    for name, article in articles.items():
        spans = torch.tensor(
            [
                (*span, article.chain_of.get(span, -1), pattern in patterns)
                for span, pattern in span_patterns(article, analyses[name])
            ]
        )
        words = torch.tensor([(word.sentence, word.start, word.end) for word in article.words])
        torch.save({"spans": spans, "words": words, "types": analyses[name].types}, run / "trieu" / f"{name}.spans")
        on_dev += [spans] if name in dev else []
    _, _, chains, passed = torch.cat(on_dev).unbind(1)
    log.info(
        "%d patterns drop %.1f%% of development spans and keep %.1f%% of the continuous mentions",
        len(patterns),
        100 - 100 * passed.float().mean(),
        100 * passed[chains >= 0].sum() / sum(len(articles[name].chain_of) for name in dev),
    )


def write_vectors(corpus: Path, run: Path, settings: Settings, bert_name: str) -> None:
    bert = Bert(bert_name, settings.bfloat16)
    for name in craft.article_ids(corpus, "train") + craft.article_ids(corpus, "dev"):
        path = run / "trieu" / f"{name}.vectors"
        if not path.exists():
            text = craft.text_file(corpus, name).read_text("utf-8")
            torch.save(bert.vectors(load_article(corpus, run, name), text), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)


def load_document(run: Path, name: str, system: System) -> Document:
    saved, vectors = (torch.load(run / "trieu" / f"{name}.{kind}") for kind in ("spans", "vectors"))
    spans = saved["spans"][saved["spans"][:, 3] == 1] if system.filtered else saved["spans"]
    return Document(vectors[system.encoder], saved["types"], saved["words"][:, 0], saved["words"][:, 1:], spans[:, :3])
