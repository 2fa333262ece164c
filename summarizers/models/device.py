"""Where models run, and in which precision."""

import os
from collections.abc import Sequence
from functools import cache

import torch
from numpy import ndarray

from summarizers.errors import InputError

PRECISIONS = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


@cache
def device() -> torch.device:
    if chosen := os.environ.get("SECOND_OPINION_DEVICE"):
        return torch.device(chosen)
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def native_precision(on: torch.device) -> torch.dtype:
    """The smallest type that the hardware multiplies itself; emulated bf16 is slower than fp32."""
    if on.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if on.type == "mps":
        return torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


@cache
def precision() -> torch.dtype:
    chosen = os.environ.get("SECOND_OPINION_PRECISION")
    if not chosen:
        return native_precision(device())
    if chosen not in PRECISIONS:
        raise InputError(f"SECOND_OPINION_PRECISION must be one of {', '.join(PRECISIONS)}.")
    return PRECISIONS[chosen]


def hardware() -> dict[str, str]:
    """As a signature names it."""
    return {"device": device().type, "precision": str(precision()).removeprefix("torch.")}


def padded(rows: Sequence[ndarray]) -> torch.Tensor:
    """One batch on the device, with zeros after the shorter rows."""
    return torch.nn.utils.rnn.pad_sequence([torch.from_numpy(row) for row in rows], batch_first=True).to(device())
