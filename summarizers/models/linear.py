"""A linear layer for inference, laid out for the device once and not on every call."""

import torch
from torch import Tensor

TYPICAL_ROWS = 64


class Linear:
    def __init__(self, weight: Tensor, bias: Tensor | None = None, gelu: bool = False) -> None:
        self._bias, self._gelu = bias, gelu
        # With the few rows of a decoder pass, oneDNN's own layout is twice as fast as torch's.
        self._packed = weight.is_cpu and onednn_multiplies(weight.dtype)
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, TYPICAL_ROWS) if self._packed else weight

    def __call__(self, values: Tensor) -> Tensor:
        if self._packed:
            after = "gelu" if self._gelu else "none"
            return torch.ops.mkldnn._linear_pointwise(values, self._weight, self._bias, after, [], "none")
        values = torch.nn.functional.linear(values, self._weight, self._bias)
        return torch.nn.functional.gelu(values) if self._gelu else values


def onednn_multiplies(dtype: torch.dtype) -> bool:
    if not torch.backends.mkldnn.is_available() or not torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        return False
    return dtype == torch.float32 or (dtype == torch.bfloat16 and torch.ops.mkldnn._is_mkldnn_bf16_supported())
