"""Learns from the training articles which ontology concept each name stands for."""

import json
from collections import Counter, defaultdict
from pathlib import Path

from . import craft
from .settings import Settings


def write_lexicon(corpus: Path, run: Path, _settings: Settings) -> None:
    uses: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for article in craft.article_ids(corpus, "train"):
        text = craft.text_file(corpus, article).read_text("utf-8")
        for name_type in craft.NAME_ONTOLOGIES:
            seen = {(n.concept, n.label, text[slice(*n.span)]) for n in craft.read_names(corpus, article, name_type)}
            for concept, label, wording in seen:
                uses[name_type, concept, label][wording] += 1
    rows = [
        json.dumps({"id": concept, "type": name_type, "label": label, "names": dict(sorted(names.items()))})
        for (name_type, concept, label), names in sorted(uses.items())
    ]
    (run / "model" / "lexicon.json").write_text("[\n" + ",\n".join(rows) + "\n]\n")
