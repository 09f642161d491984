"""python -m throughline_training CRAFT_DIR RUN_DIR: from an upstream checkout to a model in RUN_DIR/model."""

import argparse
import shutil
import subprocess
from pathlib import Path

from huggingface_hub import hf_hub_download

from . import craft
from .export import export_linker, write_manifest
from .export_encoder import export_encoders
from .lexicon import write_lexicon
from .progress import show_progress
from .settings import Settings, settings_of
from .train_encoder import halves, train_copies, train_trunk
from .train_linker import train_linker

TRAINING = Path(__file__).resolve().parent.parent


def run_typescript(script: str, corpus: Path, articles: list[str], *arguments: str) -> None:
    """Segmenting and features have one implementation, which is the product's."""
    files = [str(craft.text_file(corpus, a)) for a in articles]
    subprocess.run(["node", "--import", "tsx", script, *arguments, *files], cwd=TRAINING, check=True)


def segment(corpus: Path, run: Path, settings: Settings) -> None:
    (run / "model").mkdir(exist_ok=True)
    shutil.copyfile(hf_hub_download(settings.base, "tokenizer.json"), run / "model" / "tokenizer.json")
    run_typescript(
        "segment.ts", corpus, craft.article_ids(corpus, "train") + craft.article_ids(corpus, "dev"), str(run)
    )


def features(corpus: Path, run: Path, settings: Settings) -> None:
    """Each article goes through an encoder that was never told its chains."""
    even, odd = halves(corpus).values()
    options = str(settings.excerpts), str(settings.name_threshold)
    for encoder, articles in (("model", craft.article_ids(corpus, "dev")), ("even", odd), ("odd", even)):
        run_typescript("features.ts", corpus, articles, str(run), str(run / encoder), *options)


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
