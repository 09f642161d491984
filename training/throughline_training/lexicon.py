"""Learns from the training articles which wordings are names, and which ontology concept each stands for."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from . import craft
from .article import WordIndex
from .settings import Settings

MAX_NAME_WORDS = 8


def occurrences(text: str, index: WordIndex, wordings: set[str]) -> Counter[str]:
    phrases = (
        text[start:end]
        for first, start in enumerate(index.starts)
        for end in index.ends[first : first + MAX_NAME_WORDS]
    )
    return Counter(phrase for phrase in phrases if phrase in wordings)


def write_lexicon(corpus: Path, run: Path, _settings: Settings) -> None:
    texts = {a: craft.text_file(corpus, a).read_text("utf-8") for a in craft.article_ids(corpus, "train")}
    uses: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    marked: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for article, text in texts.items():
        for name_type in craft.NAME_ONTOLOGIES:
            names = [(n.concept, n.label, text[slice(*n.span)]) for n in craft.read_names(corpus, article, name_type)]
            for concept, label, wording in set(names):
                uses[name_type, concept, label][wording] += 1
            for _, _, wording in names:
                marked[name_type, wording][article] += 1
    concepts = [
        {"id": concept, "type": name_type, "label": label, "names": dict(sorted(names.items()))}
        for (name_type, concept, label), names in sorted(uses.items())
    ]

    known = {wording for _, wording in marked}
    found = {article: occurrences(text, WordIndex(run, article), known) for article, text in texts.items()}
    wordings = []
    for (name_type, wording), counts in sorted(marked.items()):
        shares = [min(1, counts[article] / seen[wording]) for article, seen in found.items() if wording in seen]
        if shares:
            wordings.append([name_type, wording, round(sum(shares), 1), len(shares)])
    tables = [",\n".join(map(json.dumps, rows)) for rows in (concepts, wordings)]
    (run / "model" / "lexicon.json").write_text('{{"concepts": [\n{}\n], "wordings": [\n{}\n]}}\n'.format(*tables))
