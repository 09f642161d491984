"""python -m throughline_training CRAFT_DIR RUN_DIR: from an upstream checkout to a model in RUN_DIR/model."""

import argparse
from pathlib import Path

from .export import export_linker, write_manifest
from .export_encoder import export_encoders
from .lexicon import write_lexicon
from .progress import show_progress
from .settings import settings_of
from .train_encoder import train_copies, train_trunk
from .train_linker import train_linker
from .typescript import features, segment


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m throughline_training", description=__doc__)
    parser.add_argument("craft", type=Path, help="a checkout of UCDenver-ccp/CRAFT")
    parser.add_argument("run", type=Path, help="for settings.json and checkpoints; give it again to resume")
    arguments = parser.parse_args()
    corpus, run = arguments.craft.resolve(), arguments.run.resolve()
    if not (corpus / "articles" / "ids").is_dir():
        parser.error(f"{corpus} has no articles/ids, so it is not a CRAFT checkout")
    show_progress()

    settings = settings_of(run)
    for stage in (
        segment,
        train_trunk,
        train_copies,
        export_encoders,
        write_lexicon,
        features,
        train_linker,
        export_linker,
    ):
        done = run / f"{stage.__name__}.done"
        if not done.exists():
            stage(corpus, run, settings)
            done.touch()
    write_manifest(run, settings)


if __name__ == "__main__":
    main()
