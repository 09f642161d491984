"""The stages that run the product's own code, so that segmenting and features have one implementation."""

import shutil
import subprocess
from pathlib import Path

from huggingface_hub import hf_hub_download

from . import craft
from .settings import Settings
from .train_encoder import halves

TRAINING = Path(__file__).resolve().parent.parent


def run_typescript(script: str, corpus: Path, articles: list[str], *arguments: str) -> None:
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
