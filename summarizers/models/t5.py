"""Flan-T5's forward pass with an adapter merged in, shaped for beam search over one text.

The beams share one copy of the source's keys and values, where transformers keeps one for each.
Shapes: S source tokens, K beams, T tokens written, D model width, A attention heads of width E.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import gelu, rms_norm, scaled_dot_product_attention

from summarizers.models.adapter import Adapter
from summarizers.models.checkpoint import Checkpoint
from summarizers.models.device import device
from summarizers.models.hub import Pretrained
from summarizers.models.linear import Linear

PAD, END = 0, 1  # decoding starts from PAD


@dataclass
class Cache:
    source: list[Tensor]  # keys and values, a tensor a layer: [2, 1, A, S, E]
    own: Tensor  # [layers, 2, K, A, T, E]

    def reorder(self, beams: Sequence[int]) -> None:
        """Each next beam continues the one that is named."""
        self.own = self.own[:, :, beams]


class Layer:
    def __init__(self, checkpoint: Checkpoint, name: str, reads_source: bool) -> None:
        def linear(owner: str, *parts: str) -> Linear:
            return checkpoint.linear(*(f"{name}.{owner}.{part}" for part in parts), bias=False)

        last = 2 if reads_source else 1
        self.norms = [checkpoint.tensor(f"{name}.{n}.layer_norm.weight", torch.float32) for n in range(last + 1)]
        self.qkv, self.out = linear("0.SelfAttention", *"qkv"), linear("0.SelfAttention", "o")
        self.fc1, self.fc2 = linear(f"{last}.DenseReluDense", "wi_0", "wi_1"), linear(f"{last}.DenseReluDense", "wo")
        if reads_source:
            self.source_q, self.source_kv, self.source_out = (linear("1.EncDecAttention", *p) for p in ("q", "kv", "o"))


class T5:
    def __init__(self, adapter: Adapter, dtype: torch.dtype) -> None:
        self._dtype = torch.float32 if dtype == torch.float16 else dtype  # T5's activations overflow fp16
        checkpoint = Checkpoint(Pretrained(adapter.base), self._dtype, adapter)
        self._config = config = checkpoint.config
        self._tokens, self._vocabulary = checkpoint.tensor("shared.weight"), checkpoint.linear("lm_head", bias=False)
        depths = {"encoder": config["num_layers"], "decoder": config["num_decoder_layers"]}
        self._encoder, self._decoder = (
            [Layer(checkpoint, f"{side}.block.{n}.layer", side == "decoder") for n in range(depth)]
            for side, depth in depths.items()
        )
        self._final_norms = {s: checkpoint.tensor(f"{s}.final_layer_norm.weight", torch.float32) for s in depths}
        self._biases = {
            side: checkpoint.tensor(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight").T
            for side in depths
        }
        self.weight_bytes = checkpoint.weight_bytes

    def encode(self, tokens: Sequence[int]) -> Cache:
        count, half = len(tokens), self._config["relative_attention_num_buckets"] // 2
        offsets = torch.arange(1 - count, count, device=device())
        by_offset = self._biases["encoder"][:, self._bucket(offsets.abs(), half) + half * (offsets > 0)]
        bias = by_offset.unfold(1, count, 1).flip(1).contiguous()[None]  # [1, A, S, S]
        states = self._tokens[list(tokens)].float()  # [S, D]; sums across layers grow too large for bf16's digits
        for layer in self._encoder:
            qkv = self._heads(layer.qkv(self._normed(states, layer.norms[0]))[None])
            states += layer.out(_attend(qkv[0], qkv[1], qkv[2], bias))
            self._feed_forward(layer, states)
        states = self._normed(states, self._final_norms["encoder"])
        source = [self._heads(layer.source_kv(states)[None]).contiguous() for layer in self._decoder]
        return Cache(source, torch.stack([kv[:, :, :, :0] for kv in source]))

    def step(self, cache: Cache, tokens: Sequence[int]) -> Tensor:
        """Append a token to each beam, and return the log probabilities of the next: [K, vocabulary]."""
        cache.own = torch.nn.functional.pad(cache.own, (0, 0, 0, 1))
        distances = torch.arange(cache.own.shape[4] - 1, -1, -1, device=device())
        bias = self._biases["decoder"][None, :, None, self._bucket(distances, self._biases["decoder"].shape[1])]
        states = self._tokens[list(tokens)].float()  # [K, D]
        for layer, own, source in zip(self._decoder, cache.own, cache.source, strict=True):
            qkv = self._heads(layer.qkv(self._normed(states, layer.norms[0]))[:, None])
            own[:, :, :, -1:] = qkv[1:]
            states += layer.out(_attend(qkv[0], own[0], own[1], bias))
            queries = self._heads(layer.source_q(self._normed(states, layer.norms[1]))[None])[0]
            states += layer.source_out(_attend(queries, source[0], source[1], None))
            self._feed_forward(layer, states)
        return self._vocabulary(self._normed(states, self._final_norms["decoder"])).float().log_softmax(-1)

    def _feed_forward(self, layer: Layer, states: Tensor) -> None:
        gate, values = layer.fc1(self._normed(states, layer.norms[-1])).chunk(2, -1)
        states += layer.fc2(gelu(gate.contiguous(), approximate="tanh") * values)

    def _normed(self, states: Tensor, weight: Tensor) -> Tensor:
        return rms_norm(states, weight.shape, weight, self._config["layer_norm_epsilon"]).to(self._dtype)

    def _heads(self, values: Tensor) -> Tensor:
        """[batch, tokens, k * A * E] -> [k, batch, A, tokens, E]."""
        return values.unflatten(2, (-1, self._config["num_heads"], self._config["d_kv"])).permute(2, 0, 3, 1, 4)

    def _bucket(self, distances: Tensor, buckets: int) -> Tensor:
        """Near distances have a bucket each; far ones share buckets that widen logarithmically."""
        near, far = buckets // 2, self._config["relative_attention_max_distance"]
        growth = (distances.clamp(min=near) / near).log() / math.log(far / near)
        return distances.where(distances < near, (near + (growth * near).long()).clamp(max=buckets - 1))


def _attend(queries: Tensor, keys: Tensor, values: Tensor, bias: Tensor | None) -> Tensor:
    """[batch, A, tokens, E] -> [batch * tokens, A * E]. T5 does not scale its dot products."""
    attended = scaled_dot_product_attention(queries, keys, values, bias, scale=1.0)
    return attended.transpose(1, 2).flatten(2).flatten(0, 1)
