"""Brings the background into the attention keys, through a gate. Shapes as in network.py; M items."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from summarizers.methods.pointer.background import MARKS, PAIR
from summarizers.methods.pointer.words import PAD


class Consulted(NamedTuple):
    change: Tensor  # [B, S, H]: to each key
    weights: Tensor  # [B, S or 1, M]: each word's attention over the items
    gate: Tensor  # [B, S, 1]


class Fusion(nn.Module):
    def __init__(self, width: int, hidden: int, pooled: bool) -> None:
        super().__init__()
        self._pooled, bottleneck = pooled, hidden // 4
        self.kinds = nn.Embedding(PAIR + 1, bottleneck)
        self.item = nn.Linear(2 * width, bottleneck)
        self.ask = nn.Linear(hidden, bottleneck)
        self.hint = nn.Linear(2 * bottleneck + MARKS, bottleneck)
        self.gate = nn.Linear(2 * bottleneck, 1)
        self.out = nn.Linear(bottleneck, hidden, bias=False)
        nn.init.zeros_(self.out.weight)  # a guided model starts as the unguided one that it continues

    def forward(self, states: Tensor, items: Tensor, embedded: Tensor, marks: Tensor) -> Consulted:
        """From `items` [B, M, 3], their words `embedded` [B, M, 2, width] and `marks`: what each source word takes."""
        values = (self.item((embedded * (items[..., 1:, None] != PAD)).flatten(2)) + self.kinds(items[..., 0])).tanh()
        asking = self.ask(states)  # [B, S, bottleneck]
        # Each source word picks its own items; pooled, all words get the same mean of them.
        scores = torch.zeros_like(values[:, None, :, 0]) if self._pooled else asking @ values.transpose(1, 2) / 4
        weights = scores.masked_fill(items[:, None, :, 0] == PAD, -1e4).softmax(-1)
        recalled = weights @ values
        hint = self.hint(
            torch.cat([recalled.expand_as(asking), recalled * asking, 4 * marks.to(asking.dtype)], -1)
        ).tanh()
        gate = self.gate(torch.cat([asking, hint], -1)).sigmoid()
        return Consulted(self.out(gate * hint), weights, gate)
