"""Trains the systems of Trieu et al. 2019, and writes their development chains to RUN/trieu/SYSTEM.jsonl."""

import argparse
from pathlib import Path

from ..progress import show_progress
from ..settings import settings_of
from ..typescript import TRAINING, segment
from .documents import write_spans, write_vectors
from .systems import SYSTEMS
from .train import run_system


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m throughline_training.trieu", description=__doc__)
    parser.add_argument("craft", type=Path, help="a checkout of UCDenver-ccp/CRAFT")
    parser.add_argument("run", type=Path, help="for settings.json and checkpoints; give it again to resume")
    parser.add_argument("--tagger", type=Path, default=TRAINING / "../models/craft-minilm", help="tags and parses")
    parser.add_argument("--systems", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    parser.add_argument("--bert", default="google-bert/bert-base-cased", help="the paper's is SciBERT")
    parser.add_argument("--epochs", type=int, default=4)
    arguments = parser.parse_args()
    corpus, run = arguments.craft.resolve(), arguments.run.resolve()
    show_progress()

    settings = settings_of(run)
    (run / "trieu").mkdir(exist_ok=True)
    done = run / "trieu" / "spans.done"
    if not done.exists():
        segment(corpus, run, settings)
        write_spans(corpus, run, arguments.tagger)
        done.touch()
    write_vectors(corpus, run, settings, arguments.bert)
    for name in arguments.systems:
        run_system(corpus, run, name, arguments.epochs, settings.seed)


if __name__ == "__main__":
    main()
