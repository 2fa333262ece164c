"""A linear layer that multiplies in 8 bits, for CPUs with VNNI.

Each output's weights and each token's activations have a scale of their own. One scale for a whole batch, as in
torch's `quantize_dynamic`, makes BART invent.
"""

import os
from functools import cache

import torch
from torch import Tensor

from summarizers.models.device import device
from summarizers.models.linear import TYPICAL_ROWS, onednn_multiplies

LARGEST, ZERO = 126, 128  # one below the limit, as the scale is itself rounded


class Int8Linear:
    """`reach` is how large each input tends to be. The large ones are shrunk, and their weights grown to match, so
    that they do not take all of the 8 bits (SmoothQuant, Xiao et al. 2023)."""

    def __init__(self, weight: Tensor, bias: Tensor, gelu: bool = False, reach: Tensor | None = None) -> None:
        self._bias, self._gelu, self._shrink = bias, gelu, None
        weight = weight.to(torch.float32, copy=True)
        if reach is not None:
            self._shrink = (reach.median() / reach).clamp(max=1).to(bias.dtype)
            weight /= self._shrink
        self._scales, self._zeros = _scales(weight)[:, 0], torch.zeros(len(weight), dtype=torch.long)
        whole = weight.div_(self._scales[:, None]).round_().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(whole, [TYPICAL_ROWS, whole.shape[1]])

    def __call__(self, values: Tensor) -> Tensor:
        values = values if self._shrink is None else values * self._shrink
        scales = _scales(values)
        whole = (values / scales.float()).add_(ZERO + 0.5).to(torch.uint8)
        sums = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, ZERO, self._weight, self._scales, self._zeros, None, 1.0, 0, values.dtype, "none", [], ""
        )
        values = torch.addcmul(self._bias, sums, scales)
        return torch.nn.functional.gelu(values) if self._gelu else values


def _scales(rows: Tensor) -> Tensor:
    return rows.abs().amax(1, keepdim=True).clamp_(min=1e-9).div_(LARGEST)


@cache
def uses_int8() -> bool:
    """Unless a precision was asked for. Without VNNI the sums overflow 16 bits, which one product shows."""
    if os.environ.get("SECOND_OPINION_PRECISION") or device().type != "cpu" or not onednn_multiplies(torch.float32):
        return False
    ones = torch.ones(TYPICAL_ROWS, 256)
    return torch.allclose(Int8Linear(ones, torch.zeros(len(ones)))(ones), ones @ ones.T, rtol=1e-3)
