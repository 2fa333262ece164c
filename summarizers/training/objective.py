"""What the trainer needs to know about a model and its data."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import torch
from torch import Tensor, nn

from summarizers.errors import InputError
from summarizers.models import trained
from summarizers.models.device import device, precision

Example = Sequence[np.ndarray]  # the first array's length decides which examples share a batch


class Objective(Protocol):
    examples: list[Example]
    validation: list[Example]
    started: set[str]  # names of the parameters that are already trained

    @property
    def network(self) -> nn.Module: ...

    @property
    def shape(self) -> dict[str, Any]: ...

    def losses(self, batch: Sequence[Example]) -> tuple[Tensor, Tensor]:
        """The loss to minimise, and the part of it that the curve shows."""


def batches(examples: Sequence[Example], size: int, seed: int) -> list[list[Example]]:
    """Batches of like length, in an order that the seed fixes."""
    rng = random.Random(seed)
    ordered = sorted(examples, key=lambda example: len(example[0]) + 4 * rng.random())
    grouped = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(grouped)
    return grouped


def start_path(start: str, folder: Path) -> Path:
    for path in (Path(start), folder / f"{start}.safetensors", trained.weights_path(start)):
        if path.is_file():
            return path
    raise InputError(f"The recipe starts from {start}, which is not in {folder}. Train that recipe first.")


def mixed_precision() -> torch.autocast:
    return torch.autocast(device().type, torch.bfloat16, enabled=precision() == torch.bfloat16)
