"""MiniLM's forward pass on sentences laid end to end, which avoids padding and keeps the matrices large."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, normalize, scaled_dot_product_attention

from summarizers.models.checkpoint import Checkpoint, Norm
from summarizers.models.tokenizer import load_tokenizer

LONGEST_INPUT = 256  # tokens, as in sentence-transformers


class Layer:
    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self.qkv = checkpoint.linear(*(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        self.out = checkpoint.linear(f"{name}.attention.output.dense")
        self.norm = checkpoint.norm(f"{name}.attention.output.LayerNorm")
        self.fc1 = checkpoint.linear(f"{name}.intermediate.dense", gelu=True)
        self.fc2 = checkpoint.linear(f"{name}.output.dense")
        self.final_norm = checkpoint.norm(f"{name}.output.LayerNorm")


class MiniLM:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.tokenizer, self._config = load_tokenizer(checkpoint.folder, LONGEST_INPUT), checkpoint.config
        self._words = checkpoint.tensor("embeddings.word_embeddings.weight", torch.float32)
        self._segment = checkpoint.tensor("embeddings.token_type_embeddings.weight")[0]
        self._positions = checkpoint.tensor("embeddings.position_embeddings.weight")
        self._input_norm = checkpoint.norm("embeddings.LayerNorm")
        self._layers = [Layer(checkpoint, f"encoder.layer.{n}") for n in range(self._config["num_hidden_layers"])]
        self.weight_bytes = checkpoint.weight_bytes

    @torch.inference_mode()
    def sentence_vectors(self, sentences: Sequence[str]) -> Tensor:
        """Each sentence's mean state, as a unit vector: [sentences, width]."""
        tokens = [self.tokenizer.encode(sentence).ids for sentence in sentences]
        sizes = [len(ids) for ids in tokens]
        states = self._words[[token for ids in tokens for token in ids]].to(self._segment.dtype) + self._segment
        positions = self._positions[[place for size in sizes for place in range(size)]]
        states = self._normed(states + positions, self._input_norm)  # [tokens, width]
        for layer in self._layers:
            qkv = layer.qkv(states).float()  # on short inputs, fp32 attention is the faster kernel
            heads = qkv.view(1, len(states), 3, self._config["num_attention_heads"], -1).permute(2, 0, 3, 1, 4)
            attended = [scaled_dot_product_attention(*part)[0].transpose(0, 1) for part in heads.split(sizes, 3)]
            states = self._normed(layer.out(torch.cat(attended).flatten(1).to(states.dtype)).add_(states), layer.norm)
            states = self._normed(layer.fc2(layer.fc1(states)).add_(states), layer.final_norm)
        return normalize(torch.stack([part.mean(0) for part in states.float().split(sizes)]))

    def word_vectors(self, words: Sequence[str]) -> Tensor:
        """Each word out of context, as the mean of the input embeddings of its pieces: [words, width]."""
        pieces = [encoding.ids for encoding in self.tokenizer.encode_batch_fast(list(words), add_special_tokens=False)]
        offsets = torch.tensor([0, *map(len, pieces[:-1])], device=self._words.device).cumsum(0)
        flat = offsets.new_tensor([piece for word in pieces for piece in word])
        return layer_norm(torch.nn.functional.embedding_bag(flat, self._words, offsets), self._words.shape[1:])

    def _normed(self, states: Tensor, norm: Norm) -> Tensor:
        return layer_norm(states, norm[0].shape, *norm, self._config["layer_norm_eps"])
