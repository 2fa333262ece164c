"""Linear layers for inference, laid out for the device once and not on every call."""

import os
from functools import cache

import torch
from torch import Tensor

from summarizers.models.device import device

TYPICAL_ROWS = 64
LARGEST, ZERO = 126, 128  # of 8 bits: one below the limit, as the scale is itself rounded


class Linear:
    def __init__(self, weight: Tensor, bias: Tensor | None = None, gelu: bool = False) -> None:
        self._bias, self._gelu = bias, gelu
        # With the few rows of a decoder pass, oneDNN's own layout is twice as fast as torch's.
        self._packed = weight.is_cpu and _onednn_multiplies(weight.dtype)
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_ROWS) if self._packed else weight

    def __call__(self, values: Tensor) -> Tensor:
        if self._packed:
            after = "gelu" if self._gelu else "none"
            return torch.ops.mkldnn._linear_pointwise(values, self._weight, self._bias, after, [], "none")
        values = torch.nn.functional.linear(values, self._weight, self._bias)
        return torch.nn.functional.gelu(values) if self._gelu else values


class Int8Linear(Linear):
    """Multiplies in 8 bits, for CPUs with VNNI. Each output's weights and each token's activations have a scale of
    their own: one scale for a whole batch, as in torch's `quantize_dynamic`, makes BART invent.

    `reach` is how large each input tends to be. The large ones are shrunk, and their weights grown to match, so that
    they do not take all of the 8 bits (SmoothQuant, Xiao et al. 2023).
    """

    _bias: Tensor

    def __init__(self, weight: Tensor, bias: Tensor | None, gelu: bool = False, reach: Tensor | None = None) -> None:
        bias = weight.new_zeros(len(weight)) if bias is None else bias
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
    if os.environ.get("SECOND_OPINION_PRECISION") or device().type != "cpu" or not _onednn_multiplies(torch.float32):
        return False
    ones = torch.ones(TYPICAL_ROWS, 256)
    return torch.allclose(Int8Linear(ones, None)(ones), ones @ ones.T, rtol=1e-3)


def _onednn_multiplies(dtype: torch.dtype) -> bool:
    if not torch.backends.mkldnn.is_available() or not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    return dtype == torch.float32 or (dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported())
