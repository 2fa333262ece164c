"""A pointer-generator network with coverage (See, Liu and Manning 2017).

It departs from the paper so that it can be trained on a laptop; docs/methods.md lists how.
Shapes: B passages, S source words, T target words, V generable words, H hidden units.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from summarizers.methods.pointer.background import Guidance
from summarizers.methods.pointer.fusion import Consulted, Fusion
from summarizers.methods.pointer.words import FEATURE_SIZES, PAD, UNKNOWN
from summarizers.models.embeddings import EMBEDDING_SIZE, encoder

LONGEST_RUN = 4


class Memory(NamedTuple):
    words: Tensor  # [B, S]
    states: Tensor  # [B, S, H]
    keys: Tensor  # [B, S, H]
    salience: Tensor  # [B, S]: the logit that the word belongs in the target


class State(NamedTuple):
    hidden: Tensor  # [B, H]
    cell: Tensor  # [B, H]
    coverage: Tensor  # [B, S]: attention received so far
    run: Tensor  # [B, S]: how many of the last words written match the source up to here
    written: Tensor  # [B, S]: whether this word has been written


@dataclass(frozen=True)
class Prediction:
    generate: Tensor  # [B, T, V]: p_gen times the vocabulary's distribution
    copy: Tensor  # [B, T, S]: (1 - p_gen) times the attention
    attention: Tensor  # [B, T, S]
    overlap: Tensor  # [B, T]: the coverage loss
    state: State


class PointerGenerator(nn.Module):
    def __init__(
        self,
        vocabulary: Sequence[str],
        width: int,
        hidden: int,
        guidance: dict[str, Any] | None = None,
        dropout: float = 0.0,
    ) -> None:
        super().__init__()
        self.vocabulary, self.hidden, self.dropout = list(vocabulary), hidden, dropout
        self.shape: dict[str, Any] = {"vocabulary": self.vocabulary, "width": width, "hidden": hidden}
        self.guidance = Guidance(**guidance or {})
        self.project = nn.Linear(EMBEDDING_SIZE, width)
        self.own_vectors = nn.Embedding(len(vocabulary), width)
        self.features = nn.Linear(sum(FEATURE_SIZES), width)
        self.encoder = nn.LSTM(width, hidden // 2, batch_first=True, bidirectional=True)
        self.mentions = nn.Linear(hidden, hidden // 4)
        self.key = nn.Linear(hidden + hidden // 4, hidden)
        self.salience = nn.Linear(hidden, 1)
        self.bridge = nn.Linear(hidden, 2 * hidden)
        self.decoder = nn.LSTM(width + hidden, hidden, batch_first=True)
        self.query = nn.Linear(hidden, hidden)
        self.cue_weights = nn.Linear(hidden, 6)
        self.mix = nn.Linear(2 * hidden + width, hidden)
        self.output = nn.Linear(hidden, len(vocabulary))
        self.switch = nn.Linear(hidden, 1)
        self.fusion = Fusion(width, hidden, self.guidance.fusion == "pooled") if self.guidance else None
        nn.init.normal_(self.own_vectors.weight, std=0.1)

    @cached_property
    def vocabulary_vectors(self) -> Tensor:
        return encoder().word_vectors(self.vocabulary)

    def embed(self, words: Tensor, vectors: Tensor) -> Tensor:
        distinct, places = words.unique(return_inverse=True)
        known = distinct.where(distinct < len(self.vocabulary), UNKNOWN)
        return nn.functional.embedding(places, self.project(vectors[distinct].float()) + self.own_vectors(known))

    def encode(
        self, words: Tensor, features: Tensor, items: Tensor, marks: Tensor, vectors: Tensor
    ) -> tuple[Memory, State]:
        present = words != PAD
        first_columns = torch.tensor([0, *FEATURE_SIZES[:-1]], device=words.device).cumsum(0)
        one_hot = torch.zeros(*words.shape, sum(FEATURE_SIZES), device=words.device)
        inputs = self.embed(words, vectors) + self.features(one_hot.scatter_(2, features + first_columns, 1))
        if self.training:  # batches are of like length, and packing is slow
            states = self._drop(self.encoder(self._drop(inputs) * present[..., None])[0])
        else:
            packed = pack_padded_sequence(inputs, present.sum(1).cpu(), batch_first=True, enforce_sorted=False)
            states = pad_packed_sequence(self.encoder(packed)[0], batch_first=True)[0]  # [B, S, H]

        # Each word also sees the mean of all of its mentions.
        rows = torch.arange(len(words), device=words.device)[:, None]
        _, groups, counts = (words * len(words) + rows).unique(return_inverse=True, return_counts=True)
        mentions = self.mentions(states).flatten(0, 1).float()
        means = mentions.new_zeros(len(counts), mentions.shape[1]).index_add(0, groups.flatten(), mentions)
        mentioned = nn.functional.embedding(groups, means / counts[:, None]).to(states.dtype)
        keys = self.key(torch.cat([states, mentioned], -1))
        if consulted := self.consult(states, items, marks, vectors):
            keys = keys + consulted.change
        keys = keys.tanh()
        salience = self.salience(keys)[..., 0].float().masked_fill(~present, -1e4)  # [B, S]

        gist = (salience.softmax(-1)[:, None] @ states)[:, 0]
        hidden, cell = self.bridge(gist).tanh().chunk(2, -1)
        start = State(hidden, cell, torch.zeros_like(salience), torch.zeros_like(words), torch.zeros_like(present))
        return Memory(words, states, keys, salience), start

    def consult(self, states: Tensor, items: Tensor, marks: Tensor, vectors: Tensor) -> Consulted | None:
        return self.fusion(states, items, self.embed(items[..., 1:], vectors), marks) if self.fusion else None

    def decode(self, memory: Memory, state: State, previous: Tensor, vectors: Tensor) -> Prediction:
        """Predict the word after each of `previous` [B, T]: a whole target in training, one word in a search."""
        matches = previous[:, :, None] == memory.words[:, None]  # [B, T, S]
        run, runs = state.run, []
        for match in matches.unbind(1):
            run = (_shift(run) + 1).clamp(max=LONGEST_RUN) * match
            runs.append(run)
        matched = torch.stack(runs, 1).float()
        written = state.written[:, None] | (matches.cumsum(1) > 0)
        # Where in the source the last word came from; all zero if it was generated.
        origin = nn.functional.normalize(matched**4, p=1, dim=-1)

        embedded = self._drop(self.embed(previous, vectors))
        inputs = torch.cat([embedded, origin @ memory.states], -1)
        outputs, hidden, cell = self._recur(inputs, state)

        weights = self.cue_weights(outputs).float()[..., None].unbind(2)  # six of [B, T, 1]
        cues = (_shift(matched), _shift(origin), origin.cumsum(-1), written, memory.salience[:, None].clamp(min=-9))
        scores = (self.query(outputs) @ memory.keys.transpose(1, 2)).float() * 2 / self.hidden**0.5
        scores = scores + sum(weight * cue for weight, cue in zip(weights[1:], cues, strict=True))
        scores = scores.masked_fill(memory.words[:, None] == PAD, -1e4)
        coverage, attentions, overlaps = state.coverage, [], []
        for score, weight in zip(scores.unbind(1), weights[0].unbind(1), strict=True):
            attentions.append((score + weight * coverage).softmax(-1))
            overlaps.append(torch.minimum(attentions[-1], coverage).sum(-1))
            coverage = coverage + attentions[-1]
        attention = torch.stack(attentions, 1)  # [B, T, S]

        mixed = self._drop(self.mix(torch.cat([outputs, attention @ memory.states, embedded], -1)).tanh())
        p_gen = self.switch(mixed).float().sigmoid()  # [B, T, 1]
        return Prediction(
            p_gen * self.output(mixed).float().softmax(-1),
            (1 - p_gen) * attention,
            attention,
            torch.stack(overlaps, 1),
            State(hidden, cell, coverage, run, written[:, -1]),
        )

    def _recur(self, inputs: Tensor, state: State) -> tuple[Tensor, Tensor, Tensor]:
        if inputs.shape[1] == 1:  # the fused LSTM lays its weights out anew on each call, which dwarfs one step
            hidden, cell = torch.lstm_cell(inputs[:, 0], (state.hidden, state.cell), *self.decoder.parameters())
            return hidden[:, None], hidden, cell
        outputs, (hidden, cell) = self.decoder(inputs, (state.hidden[None].contiguous(), state.cell[None].contiguous()))
        return outputs, hidden[0], cell[0]

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout with one mask a sequence, which costs far fewer random numbers."""
        if not self.training:
            return values
        return values * nn.functional.dropout(torch.ones_like(values[:, :1]), self.dropout)


def _shift(values: Tensor) -> Tensor:
    """Each source position takes its left neighbour's value."""
    return nn.functional.pad(values[..., :-1], (1, 0))
