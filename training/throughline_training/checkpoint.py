"""Saves and restores a training loop, so that a stopped run goes on where it was."""

from pathlib import Path

import torch
from torch import nn
from torch.optim import Optimizer


def save(path: Path, model: nn.Module, optimizer: Optimizer, step: int) -> None:
    partial = path.with_suffix(".partial")
    state = {"model": model.state_dict(), "optimizer": optimizer.state_dict(), "random": torch.get_rng_state()}
    torch.save({**state, "step": step}, partial)
    partial.replace(path)


def restore(path: Path, model: nn.Module, optimizer: Optimizer) -> int:
    """Returns the number of steps already taken."""
    if not path.exists():
        return 0
    state = torch.load(path, map_location="cpu")
    model.load_state_dict(state["model"])
    optimizer.load_state_dict(state["optimizer"])
    torch.set_rng_state(state["random"])
    return int(state["step"])


def weights_of(path: Path) -> dict[str, torch.Tensor]:
    return dict(torch.load(path, map_location="cpu")["model"])
