"""Scores sentences in context. Shapes: B documents, N sentences, E hyperedges, W width, A heads."""

from typing import Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention

from summarizers.methods.extractive.learned.features import CUE_BUCKETS, FEATURES, KEYWORDS, SECTIONS, TOPICS
from summarizers.models.embeddings import EMBEDDING_SIZE

Mixing = Literal["transformer", "hypergraph"]
BOTTLENECK, HEADS, LAYERS = 8, 4, 2


class Attention(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.query = nn.Linear(width, width)
        self.key_value = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, width)

    def forward(self, asking: Tensor, answering: Tensor, allowed: Tensor) -> Tensor:
        """`allowed` [B, asking or 1, answering] says who may attend to whom."""
        parts = (self.query(asking), *self.key_value(answering).chunk(2, -1))
        query, key, value = (part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts)  # [B, A, n, W / A]
        mask = ((~allowed[:, None]) * -1e4).to(query.dtype)
        return self.out(scaled_dot_product_attention(query, key, value, mask).transpose(1, 2).flatten(2))


class Layer(nn.Module):
    """BERTSum: each sentence attends to all. HEGEL: each edge attends to its sentences, and they to their edges."""

    def __init__(self, width: int, mixing: Mixing, dropout: float) -> None:
        super().__init__()
        self.norm, self.attention, self.drop = nn.LayerNorm(width), Attention(width), nn.Dropout(dropout)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )
        nn.init.zeros_(self.attention.out.weight)
        if mixing == "hypergraph":
            self.edge_kinds, self.gather = nn.Parameter(torch.randn(3, width)), Attention(width)

    def forward(self, states: Tensor, present: Tensor, incidence: Tensor | None) -> Tensor:
        normed = self.norm(states)
        if incidence is None:
            mixed = self.attention(normed, normed, present[:, None])
        else:
            counts = torch.tensor([SECTIONS, TOPICS, KEYWORDS], device=states.device)
            kinds = self.edge_kinds.repeat_interleave(counts, 0).expand(len(states), -1, -1)  # [B, E, W]
            mixed = self.attention(normed, kinds + self.gather(kinds, normed, incidence.transpose(1, 2)), incidence)
        states = states + self.drop(mixed)
        return states + self.drop(self.feed(states))


class SentenceScorer(nn.Module):
    def __init__(self, width: int, mixing: Mixing, dropout: float = 0.0) -> None:
        super().__init__()
        self.mixing, self.shape = mixing, {"width": width, "mixing": mixing}
        # Meaning and wording pass through narrow, noisy layers: with more room they learn the documents by heart.
        self.meaning = nn.Sequential(
            nn.Linear(EMBEDDING_SIZE, BOTTLENECK), nn.Dropout(2 * dropout), nn.Linear(BOTTLENECK, width)
        )
        self.cues = nn.EmbeddingBag(CUE_BUCKETS, 2, mode="sum", padding_idx=0)
        self.features = nn.Linear(FEATURES + 2, width)
        self.layers = nn.ModuleList(Layer(width, mixing, dropout) for _ in range(LAYERS))
        self.score = nn.Linear(width, 2)
        nn.init.zeros_(self.cues.weight)
        nn.init.constant_(self.score.bias, -2)

    def forward(self, embeddings: Tensor, features: Tensor, cues: Tensor, incidence: Tensor | None = None) -> Tensor:
        """[B, N, 2] logits: that the oracle takes the sentence, and that a word pair of it is in the reference."""
        present = features.ne(0).any(-1)
        if self.training:
            cues = cues * (torch.rand(cues.shape, device=cues.device) > 0.3)
        wording = self.cues(cues.flatten(0, 1).long()).unflatten(0, cues.shape[:2]) * (1 if self.training else 0.7)
        states = self.meaning(embeddings.float()) + self.features(torch.cat([features.float(), wording], -1))
        for layer in self.layers:
            states = layer(states, present, incidence)
        return self.score(states).float()
