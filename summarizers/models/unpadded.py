"""Runs a loaded BERT encoder on sentences laid end to end, which avoids padding and keeps the matrices large."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize, scaled_dot_product_attention

from summarizers.models.linear import Linear


def _linear(*parts: torch.nn.Linear, gelu: bool = False) -> Linear:
    return Linear(torch.cat([p.weight.data for p in parts]), torch.cat([p.bias.data for p in parts]), gelu)


class UnpaddedBert:
    def __init__(self, bert: Any) -> None:
        self._bert = bert
        self._linears = [
            (
                _linear(layer.attention.self.query, layer.attention.self.key, layer.attention.self.value),
                _linear(layer.attention.output.dense),
                _linear(layer.intermediate.dense, gelu=True),
                _linear(layer.output.dense),
            )
            for layer in bert.encoder.layer
        ]

    @torch.inference_mode()
    def __call__(self, sentences: Sequence[Sequence[int]]) -> Tensor:
        """Token ids to each sentence's mean state, as a unit vector: [sentences, width]."""
        bert, sizes = self._bert, [len(sentence) for sentence in sentences]
        tokens = torch.tensor([[token for sentence in sentences for token in sentence]], device=bert.device)
        places = torch.tensor([[place for size in sizes for place in range(size)]], device=bert.device)
        states = bert.embeddings(tokens, torch.zeros_like(tokens), places)[0]  # [tokens, width]
        for layer, (qkv, out, widen, narrow) in zip(bert.encoder.layer, self._linears, strict=True):
            # fp32 attention: on short inputs it is the faster kernel.
            heads = (
                qkv(states).float().view(1, len(states), 3, bert.config.num_attention_heads, -1).permute(2, 0, 3, 1, 4)
            )
            attended = [scaled_dot_product_attention(*part)[0].transpose(0, 1) for part in heads.split(sizes, 3)]
            states = layer.attention.output.LayerNorm(out(torch.cat(attended).flatten(1).to(states.dtype)).add_(states))
            states = layer.output.LayerNorm(narrow(widen(states)).add_(states))
        return normalize(torch.stack([part.mean(0) for part in states.float().split(sizes)]))
