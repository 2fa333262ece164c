"""DeBERTa-v3's forward pass for classification (He et al., 2021), arranged for many short inputs.

It gives the logits of the transformers model with less work: inputs are laid end to end instead of padded, the
relative positions are projected once instead of in every pass, and the last layer computes only the [CLS] token.
"""

import json
import math
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from summarizers.models.linear import Linear

_ACTIVATED = ("intermediate.dense", "pooler.dense")


class Deberta:
    def __init__(self, folder: Path, device: torch.device, dtype: torch.dtype) -> None:
        self.config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
        with safe_open(folder / "model.safetensors", "pt") as file:
            names = file.keys()
            weights = {
                name.removeprefix("deberta."): file.get_tensor(name).to(device, dtype, copy=True) for name in names
            }
        self._linears = {
            name: Linear(weights.pop(f"{name}.weight"), weights[f"{name}.bias"], gelu=name.endswith(_ACTIVATED))
            for name in [
                name.removesuffix(".bias") for name in weights if name.endswith(".bias") and "Norm" not in name
            ]
        }
        self._weights = weights
        self._device = device
        self._layers = [f"encoder.layer.{number}" for number in range(self.config["num_hidden_layers"])]
        positions = self._norm("encoder.LayerNorm", self._weights["encoder.rel_embeddings.weight"])
        self._positions = {
            layer: (self._heads(layer, "query", positions), self._heads(layer, "key", positions))
            for layer in self._layers
        }
        self._buckets = _buckets(self.config["position_buckets"], self.config["max_position_embeddings"])

    @torch.inference_mode()
    def logits(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """Token ids to [inputs, labels]."""
        lengths = [len(ids) for ids in inputs]
        tokens = torch.tensor([token for ids in inputs for token in ids], device=self._device)
        hidden = self._norm("embeddings.LayerNorm", self._weights["embeddings.word_embeddings.weight"][tokens])
        for layer in self._layers[:-1]:
            hidden = self._layer(layer, hidden, lengths, hidden, lengths)  # [tokens, hidden]
        first_tokens = hidden[[0, *accumulate(lengths[:-1])]]
        hidden = self._layer(self._layers[-1], first_tokens, [1] * len(inputs), hidden, lengths)  # [inputs, hidden]
        return self._linears["classifier"](self._linears["pooler.dense"](hidden)).float()

    def _layer(self, layer: str, asking: Tensor, asked: list[int], hidden: Tensor, lengths: list[int]) -> Tensor:
        queries = self._heads(layer, "query", asking).split(asked, 1)
        keys = self._heads(layer, "key", hidden).split(lengths, 1)
        values = self._heads(layer, "value", hidden).split(lengths, 1)
        attended = torch.cat([self._attend(layer, *parts) for parts in zip(queries, keys, values, strict=True)], 1)
        mixed = self._linears[f"{layer}.attention.output.dense"](attended.transpose(0, 1).flatten(1))
        hidden = self._norm(f"{layer}.attention.output.LayerNorm", asking + mixed)
        expanded = self._linears[f"{layer}.intermediate.dense"](hidden)
        return self._norm(f"{layer}.output.LayerNorm", hidden + self._linears[f"{layer}.output.dense"](expanded))

    def _attend(self, layer: str, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Content to content, content to position and position to content, within one input."""
        buckets = self._buckets[: query.shape[1], : key.shape[1]]
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        position_query, position_key = (part[:, low:high] for part in self._positions[layer])
        index = (buckets - low).to(self._device).expand(len(query), -1, -1)  # [heads, queries, keys]
        scores = (
            query @ key.mT + (query @ position_key.mT).gather(2, index) + (position_query @ key.mT).gather(1, index)
        )
        return (scores / math.sqrt(3 * query.shape[-1])).softmax(-1) @ value

    def _heads(self, layer: str, role: str, hidden: Tensor) -> Tensor:
        """[tokens, hidden] to [heads, tokens, head size]."""
        projected = self._linears[f"{layer}.attention.self.{role}_proj"](hidden)
        return projected.unflatten(1, (self.config["num_attention_heads"], -1)).transpose(0, 1)

    def _norm(self, name: str, hidden: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return functional.layer_norm(hidden, weight.shape, weight, bias, self.config["layer_norm_eps"])


def _buckets(count: int, length: int) -> Tensor:
    """The position embedding's row for each [query, key]: exact when near, logarithmic when far."""
    offset = torch.arange(length)[:, None] - torch.arange(length)
    near = count // 2
    far = (torch.log(offset.abs().clamp(min=near) / near) / math.log((length - 1) / near) * (near - 1)).ceil() + near
    return (torch.where(offset.abs() <= near, offset, far.long() * offset.sign()) + count).clamp(0, 2 * count - 1)
