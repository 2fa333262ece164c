"""A low-rank adapter (LoRA, Hu et al. 2021): all that is trained and shipped of a tuned model."""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

SCALE = 2.0  # the paper's alpha over rank


class Adapter(nn.Module):
    """`layers` gives the [outputs, inputs] of each adapted linear layer, by its name in the base model."""

    def __init__(self, base: str, rank: int, layers: dict[str, list[int]]) -> None:
        super().__init__()
        self.base = base
        self.shape: dict[str, Any] = {"base": base, "rank": rank, "layers": layers}
        self._places = {name: place for place, name in enumerate(layers)}
        self.down = nn.ParameterList(torch.randn(rank, inputs) / (3 * inputs) ** 0.5 for _, inputs in layers.values())
        self.up = nn.ParameterList(torch.zeros(outputs, rank) for outputs, _ in layers.values())

    @classmethod
    def fresh(cls, base: str, rank: int, model: nn.Module) -> "Adapter":
        linears = ((name, layer) for name, layer in model.named_modules() if isinstance(layer, nn.Linear))
        return cls(base, rank, {name: list(layer.weight.shape) for name, layer in linears if name != "lm_head"})

    def attach(self, model: nn.Module) -> None:
        """For training: the model's layers add the adapter's output to their own."""
        for name in self._places:
            model.get_submodule(name).register_forward_hook(partial(self._hook, name))

    @torch.no_grad()
    def merged(self, name: str, weight: Tensor) -> Tensor:
        """For inference: the layer's weight with the adapter in it, which then costs no time."""
        place = self._places[name]
        return torch.addmm(weight, self.up[place], self.down[place], alpha=SCALE)

    def added(self, name: str, values: Tensor, output: Tensor) -> Tensor:
        """The layer's output for these values, with the adapter's."""
        linear, place = nn.functional.linear, self._places[name]
        return output.add(linear(linear(values, self.down[place]), self.up[place]), alpha=SCALE)

    def _hook(self, name: str, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return self.added(name, inputs[0], output)
