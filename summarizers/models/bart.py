"""BART's forward pass, shaped for checking drafts.

The parts of a batch lie end to end without padding, and each keeps its own cache, so each may accept a different
number of drafted tokens in a pass. transformers' batches must advance in step. The tests hold the two to equal tokens.
Shapes: N tokens of all parts, D model width, A attention heads of width E.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, scaled_dot_product_attention

from summarizers.models.adapter import Adapter
from summarizers.models.checkpoint import Checkpoint, Norm
from summarizers.models.device import precision
from summarizers.models.hub import BART_CNN
from summarizers.models.linear import uses_int8
from summarizers.models.once import once
from summarizers.models.tokenizer import load_tokenizer
from summarizers.models.trained import read, weights_path

POSITION_OFFSET = 2


@dataclass
class Cache:
    """One part's keys and values, a tensor a layer: [2, 1, A, tokens, E]. Lowering `length` takes tokens back."""

    source: list[Tensor]
    own: Tensor
    length: int = 0


class Layer:
    def __init__(self, checkpoint: Checkpoint, name: str, last_attention: str = "self_attn") -> None:
        self.qkv = checkpoint.linear(*(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        self.out = checkpoint.linear(f"{name}.self_attn.out_proj")
        self.norm = checkpoint.norm(f"{name}.self_attn_layer_norm")
        self.last_norm = checkpoint.norm(f"{name}.{last_attention}_layer_norm")
        self.fc1 = checkpoint.linear(f"{name}.fc1", gelu=True, after=self.last_norm)
        self.fc2 = checkpoint.linear(f"{name}.fc2")
        self.final_norm = checkpoint.norm(f"{name}.final_layer_norm")

    def feed_forward(self, states: Tensor) -> Tensor:
        return _normed(self.fc2(self.fc1(states)), states, self.final_norm)


class DecoderLayer(Layer):
    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        super().__init__(checkpoint, name, "encoder_attn")
        self.source_q = checkpoint.linear(f"{name}.encoder_attn.q_proj")
        self.source_kv = checkpoint.linear(f"{name}.encoder_attn.k_proj", f"{name}.encoder_attn.v_proj")
        self.source_out = checkpoint.linear(f"{name}.encoder_attn.out_proj")


class Bart:
    def __init__(self, checkpoint: Checkpoint) -> None:
        config, self.tokenizer = checkpoint.config, load_tokenizer(checkpoint.folder)
        self.longest_input: int = config["max_position_embeddings"]
        self.opening: list[int] = [config["decoder_start_token_id"], config["forced_bos_token_id"]]
        self.end: int = config["eos_token_id"]
        self._heads: int = config["decoder_attention_heads"]
        self._tokens = checkpoint.tensor("model.decoder.embed_tokens.weight")
        self._vocabulary = checkpoint.linear("model.decoder.embed_tokens", bias=False)
        sides = ("encoder", "decoder")
        self._positions = {side: checkpoint.tensor(f"model.{side}.embed_positions.weight") for side in sides}
        self._input_norms = {side: checkpoint.norm(f"model.{side}.layernorm_embedding") for side in sides}
        self._encoder = [Layer(checkpoint, f"model.encoder.layers.{n}") for n in range(config["encoder_layers"])]
        self._decoder = [DecoderLayer(checkpoint, f"model.decoder.layers.{n}") for n in range(config["decoder_layers"])]
        self.weight_bytes = checkpoint.weight_bytes

    def encode(self, parts: Sequence[Sequence[int]], room: int) -> list[Cache]:
        """Read the parts, and make each a cache with room for that many output tokens."""
        sizes = [len(part) for part in parts]
        states = self._embed("encoder", parts, [0] * len(parts))  # [N, D]
        for layer in self._encoder:
            attended = [scaled_dot_product_attention(*qkv) for qkv in self._by_part(layer.qkv(states), sizes)]
            states = layer.feed_forward(_normed(layer.out(_joined(attended)), states, layer.norm))
        by_layer = [
            [kv.contiguous() for kv in self._by_part(layer.source_kv(states), sizes)] for layer in self._decoder
        ]
        shape = (len(self._decoder), 2, 1, self._heads, room, states.shape[1] // self._heads)
        return [Cache(list(source), states.new_empty(shape)) for source in zip(*by_layer, strict=True)]

    def decode(self, caches: Sequence[Cache], parts: Sequence[Sequence[int]]) -> Tensor:
        """Append tokens to each part, and return the logits of what follows each token: [N, vocabulary]."""
        sizes = [len(part) for part in parts]
        states = self._embed("decoder", parts, [cache.length for cache in caches])
        masks = [
            states.new_full((size, cache.length + size), -torch.inf).triu(cache.length + 1)
            for cache, size in zip(caches, sizes, strict=True)
        ]
        for depth, layer in enumerate(self._decoder):
            attended = []
            for cache, mask, qkv in zip(caches, masks, self._by_part(layer.qkv(states), sizes), strict=True):
                seen = cache.own[depth, :, :, :, : mask.shape[1]]
                seen[:, :, :, cache.length :] = qkv[1:]
                attended.append(scaled_dot_product_attention(qkv[0], seen[0], seen[1], mask))
            states = _normed(layer.out(_joined(attended)), states, layer.norm)
            attended = [
                scaled_dot_product_attention(query[0], *cache.source[depth])
                for cache, query in zip(caches, self._by_part(layer.source_q(states), sizes), strict=True)
            ]
            states = layer.feed_forward(_normed(layer.source_out(_joined(attended)), states, layer.last_norm))
        for cache, size in zip(caches, sizes, strict=True):
            cache.length += size
        return self._vocabulary(states)

    def _embed(self, side: str, parts: Sequence[Sequence[int]], starts: Sequence[int]) -> Tensor:
        positions, norm = self._positions[side], self._input_norms[side]
        places = [
            POSITION_OFFSET + start + n for part, start in zip(parts, starts, strict=True) for n in range(len(part))
        ]
        return _normed(self._tokens[[token for part in parts for token in part]], positions[places], norm)

    def _by_part(self, values: Tensor, sizes: list[int]) -> tuple[Tensor, ...]:
        """[N, k * D] -> for each part, [k, 1, A, tokens, E]."""
        head_width = self._tokens.shape[1] // self._heads
        return values.view(1, len(values), -1, self._heads, head_width).permute(2, 0, 3, 1, 4).split(sizes, 3)


def _joined(attended: list[Tensor]) -> Tensor:
    """For each part, [1, A, tokens, E] -> [N, D]."""
    return torch.cat([part[0].transpose(0, 1) for part in attended]).flatten(1)


def _normed(change: Tensor, states: Tensor, norm: Norm) -> Tensor:
    return layer_norm(change.add_(states), norm[0].shape, *norm)


@once
def bart(weights: str = "") -> Bart:
    """With the adapter of this name, if any."""
    adapter = read(Adapter, weights_path(weights)) if weights else None
    return Bart(Checkpoint(BART_CNN, precision(), adapter, uses_int8()))
