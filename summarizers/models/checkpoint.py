"""Reads a pretrained model's weights for one of our forward passes."""

import json
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor

from summarizers.models.adapter import Adapter
from summarizers.models.device import device
from summarizers.models.hub import Pretrained
from summarizers.models.linear import Int8Linear, Linear

Norm = tuple[Tensor, Tensor]  # a layer norm's gains and biases


class Checkpoint:
    """Tensors and layers have their names in transformers. The adapter is merged into the layers that it adapts."""

    def __init__(
        self, pretrained: Pretrained, dtype: torch.dtype, adapter: Adapter | None = None, int8: bool = False
    ) -> None:
        self.folder, self.dtype, self._adapter, self._int8 = pretrained.folder(), dtype, adapter, int8
        self.config: dict[str, Any] = json.loads((self.folder / "config.json").read_bytes())
        self.weight_bytes = 0  # of all that was taken from it

    def tensor(self, name: str, dtype: torch.dtype | None = None) -> Tensor:
        tensor = self._read(name, dtype or self.dtype)
        self.weight_bytes += tensor.nbytes
        return tensor

    def norm(self, layer: str) -> Norm:
        return self.tensor(f"{layer}.weight"), self.tensor(f"{layer}.bias")

    def linear(self, *layers: str, bias: bool = True, gelu: bool = False, after: Norm | None = None) -> Linear:
        """One layer, or several that share their input as one. `after` is the layer norm that feeds it."""
        weight = torch.cat([self._weight(layer) for layer in layers])
        biases = torch.cat([self.tensor(f"{layer}.bias") for layer in layers]) if bias else None
        self.weight_bytes += weight.numel() if self._int8 else weight.nbytes
        if self._int8:
            return Int8Linear(weight, biases, gelu, after[0].abs() + after[1].abs() if after else None)
        return Linear(weight, biases, gelu)

    def _weight(self, layer: str) -> Tensor:
        if self._adapter and layer in self._adapter.shape["layers"]:
            return self._adapter.merged(layer, self._read(f"{layer}.weight", torch.float32)).to(self.dtype)
        return self._read(f"{layer}.weight", self.dtype)

    def _read(self, name: str, dtype: torch.dtype) -> Tensor:
        # Opened anew each time, so that the file's mapped pages do not pile up beside the converted weights.
        with safe_open(self.folder / "model.safetensors", "pt") as file:
            return file.get_tensor(name).to(device(), dtype, copy=True)
