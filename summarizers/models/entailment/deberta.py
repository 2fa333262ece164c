"""DeBERTa-v3's forward pass for classification (He et al., 2021), arranged for many short inputs.

It gives the logits of the transformers model with less work: inputs are laid end to end instead of padded, the
relative positions are projected once instead of in every pass, and the last layer computes only the [CLS] token.
"""

import math
from collections.abc import Sequence
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn.functional import layer_norm

from summarizers.models.checkpoint import Checkpoint, Norm


class Layer:
    def __init__(self, checkpoint: Checkpoint, name: str, positions: Tensor) -> None:
        self._config = checkpoint.config
        self._query, self._key, self._value = (
            checkpoint.linear(f"{name}.attention.self.{role}_proj") for role in ("query", "key", "value")
        )
        self._out = checkpoint.linear(f"{name}.attention.output.dense")
        self._norm = checkpoint.norm(f"{name}.attention.output.LayerNorm")
        self._fc1 = checkpoint.linear(f"{name}.intermediate.dense", gelu=True)
        self._fc2 = checkpoint.linear(f"{name}.output.dense")
        self._final_norm = checkpoint.norm(f"{name}.output.LayerNorm")
        self._positions = self._heads(self._query(positions)), self._heads(self._key(positions))

    def __call__(self, asking: Tensor, asked: list[int], hidden: Tensor, lengths: list[int], buckets: Tensor) -> Tensor:
        """The next states of `asking`, which holds the first `asked` of each input's `lengths` tokens in `hidden`."""
        queries = self._heads(self._query(asking)).split(asked, 1)
        keys, values = (self._heads(project(hidden)).split(lengths, 1) for project in (self._key, self._value))
        attended = torch.cat([self._attend(buckets, *parts) for parts in zip(queries, keys, values, strict=True)], 1)
        hidden = _normed(asking + self._out(attended.transpose(0, 1).flatten(1)), self._norm, self._config)
        return _normed(hidden + self._fc2(self._fc1(hidden)), self._final_norm, self._config)

    def _attend(self, buckets: Tensor, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Content to content, content to position and position to content, within one input."""
        buckets = buckets[: query.shape[1], : key.shape[1]]
        low, high = int(buckets[0, -1]), int(buckets[-1, 0]) + 1
        position_query, position_key = (part[:, low:high] for part in self._positions)
        index = (buckets - low).to(query.device).expand(len(query), -1, -1)  # [heads, queries, keys]
        scores = (
            query @ key.mT + (query @ position_key.mT).gather(2, index) + (position_query @ key.mT).gather(1, index)
        )
        return (scores / math.sqrt(3 * query.shape[-1])).softmax(-1) @ value

    def _heads(self, projected: Tensor) -> Tensor:
        """[tokens, hidden] to [heads, tokens, head size]."""
        return projected.unflatten(1, (self._config["num_attention_heads"], -1)).transpose(0, 1)


class Deberta:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.config = config = checkpoint.config
        self._words = checkpoint.tensor("deberta.embeddings.word_embeddings.weight")
        self._input_norm = checkpoint.norm("deberta.embeddings.LayerNorm")
        positions = checkpoint.tensor("deberta.encoder.rel_embeddings.weight")
        positions = _normed(positions, checkpoint.norm("deberta.encoder.LayerNorm"), config)
        self._layers = [
            Layer(checkpoint, f"deberta.encoder.layer.{n}", positions) for n in range(config["num_hidden_layers"])
        ]
        self._pooler, self._classifier = checkpoint.linear("pooler.dense", gelu=True), checkpoint.linear("classifier")
        self._buckets = _buckets(config["position_buckets"], config["max_position_embeddings"])

    def logits(self, inputs: Sequence[Sequence[int]]) -> Tensor:
        """Token ids to [inputs, labels]."""
        lengths = [len(ids) for ids in inputs]
        hidden = _normed(self._words[[token for ids in inputs for token in ids]], self._input_norm, self.config)
        for layer in self._layers[:-1]:
            hidden = layer(hidden, lengths, hidden, lengths, self._buckets)  # [tokens, hidden]
        first_tokens = hidden[[0, *accumulate(lengths[:-1])]]
        hidden = self._layers[-1](first_tokens, [1] * len(inputs), hidden, lengths, self._buckets)  # [inputs, hidden]
        return self._classifier(self._pooler(hidden)).float()


def _normed(hidden: Tensor, norm: Norm, config: dict[str, float]) -> Tensor:
    return layer_norm(hidden, norm[0].shape, *norm, config["layer_norm_eps"])


def _buckets(count: int, length: int) -> Tensor:
    """The position embedding's row for each [query, key]: exact when near, logarithmic when far."""
    offset = torch.arange(length)[:, None] - torch.arange(length)
    near = count // 2
    far = (torch.log(offset.abs().clamp(min=near) / near) / math.log((length - 1) / near) * (near - 1)).ceil() + near
    return (torch.where(offset.abs() <= near, offset, far.long() * offset.sign()) + count).clamp(0, 2 * count - 1)
