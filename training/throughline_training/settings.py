"""The options of a run. They are saved beside its weights, and a resumed run reads them back."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    name: str = "craft-minilm"
    base: str = "sentence-transformers/all-MiniLM-L12-v2"
    base_licence: str = "Apache-2.0"
    layers: int = 12
    seed: int = 1
    trunk_epochs: int = 2
    fold_epochs: int = 3
    bfloat16: bool = True  # Halves the time on a processor that has it. Set it to false on any other.
    encoder_rate: float = 2e-4
    head_rate: float = 1e-3
    batch_pieces: int = 450
    mask_rate: float = 0.04
    excerpts: int = 6
    linker_epochs: int = 4
    linker_rate: float = 2e-3
    linker_dropout: float = 0.3
    link_threshold: float = 0.35
    name_threshold: float = 0.2
    # A link's confidence is sigmoid(slope * logit + shift), fitted so that it is the share right on development.
    confidence_slope: float = 0.67
    confidence_shift: float = -0.33


def settings_of(run: Path) -> Settings:
    """Reads RUN/settings.json, where there is one, and writes it back with the defaults filled in."""
    path = run / "settings.json"
    settings = Settings(**json.loads(path.read_text())) if path.exists() else Settings()
    run.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(asdict(settings), indent=2) + "\n")
    return settings
