"""Beam search for the pointer-generator, over many passages at once. Shapes as in network.py; K live hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor

from summarizers import progress
from summarizers.methods.pointer.background import Items
from summarizers.methods.pointer.network import Memory, PointerGenerator, Prediction, State
from summarizers.methods.pointer.rules import Rules
from summarizers.methods.pointer.words import END, PAD, START, Lexicon, SourceWords
from summarizers.models.device import padded
from summarizers.models.embeddings import encoder


@dataclass(frozen=True)
class Hypothesis:
    keys: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # where in the source each word was copied from; -1 if it was generated
    log_probability: float = 0.0
    steps: tuple[float, ...] = ()  # each word's log probability

    @property
    def log_likelihood(self) -> float:
        return self.log_probability / (len(self.keys) + 1)


class Option(NamedTuple):
    log_probability: float  # of the hypothesis with this word added
    row: int  # of the hypothesis that it continues
    word: int
    place: int


class Live(NamedTuple):
    passage: int
    hypothesis: Hypothesis
    row: int = 0
    word: int = START


class Inputs(NamedTuple):
    """Passages as `PointerGenerator.encode` takes them."""

    words: Tensor
    features: Tensor
    items: Tensor
    marks: Tensor
    vectors: Tensor


def inputs_of(network: PointerGenerator, lexicon: Lexicon, items: Items, sources: Sequence[SourceWords]) -> Inputs:
    rows = [(lexicon.number(source.keys), source.features, items.rows, items.marks(source)) for source in sources]
    words, features, item_rows, marks = (padded(column).long() for column in zip(*rows, strict=True))
    unusual = lexicon.words[len(network.vocabulary) - 1 :]  # one known word too, so that the list is never empty
    vectors = torch.cat([network.vocabulary_vectors[:-1], encoder().word_vectors(unusual)])
    return Inputs(words, features, item_rows, marks, vectors)


@torch.inference_mode()
def search(
    network: PointerGenerator,
    lexicon: Lexicon,
    items: Items,
    sources: Sequence[SourceWords],
    rules: Sequence[Rules],
    beams: int,
) -> list[list[Hypothesis]]:
    """For each passage, its finished hypotheses, likeliest first."""
    inputs = inputs_of(network, lexicon, items, sources)
    words, vectors, device = inputs.words, inputs.vectors, inputs.words.device
    memory, state = network.encode(*inputs)
    allowed = torch.zeros(len(sources), len(lexicon.words), device=device).scatter_(1, words, 1)  # [B, all words]
    for row, rule in zip(allowed, rules, strict=True):
        row[[END, *(number for number, word in enumerate(network.vocabulary) if word in rule.extra_words)]] = 1
    allowed[:, PAD] = 0

    finished: list[list[Hypothesis]] = [[] for _ in sources]
    live = [Live(passage, Hypothesis()) for passage in range(len(sources))]
    owners: list[int] = []
    while live:
        progress.check()
        if owners != (owners := [entry.passage for entry in live]):
            seen = Memory(*(part[owners] for part in memory))
        prediction = network.decode(seen, state, torch.tensor([[entry.word] for entry in live], device=device), vectors)
        offered = _options(prediction, seen.words, allowed[owners], live, 2 * beams + 2)
        live = [
            entry
            for passage, options in offered.items()
            for entry in _advance(live, options, lexicon, rules[passage], finished[passage], beams)
        ]
        state = State(*(part[[entry.row for entry in live]] for part in prediction.state))
    return [sorted(found, key=lambda hypothesis: -hypothesis.log_likelihood) for found in finished]


def _options(
    prediction: Prediction, words: Tensor, allowed: Tensor, live: list[Live], most: int
) -> dict[int, list[Option]]:
    """Each hypothesis's likeliest next words, by passage. Copying and generating a word add up."""
    copy, generate = prediction.copy[:, 0], prediction.generate[:, 0]  # [K, S], [K, V]
    probabilities = torch.nn.functional.pad(generate, (0, allowed.shape[1] - generate.shape[1])).scatter_add_(
        1, words, copy
    )
    top = (probabilities * allowed).topk(min(most, probabilities.shape[1]))
    weights, places = (copy[:, None] * (words[:, None] == top.indices[..., None])).max(-1)
    columns = zip(top.values.log().tolist(), top.indices.tolist(), places.where(weights > 0, -1).tolist(), strict=True)
    options: dict[int, list[Option]] = {}
    for row, (entry, column) in enumerate(zip(live, columns, strict=True)):
        options.setdefault(entry.passage, []).extend(
            Option(entry.hypothesis.log_probability + score, row, word, place)
            for score, word, place in zip(*column, strict=True)
            if score > -torch.inf
        )
    return options


def _advance(
    live: list[Live], options: list[Option], lexicon: Lexicon, rules: Rules, finished: list[Hypothesis], beams: int
) -> list[Live]:
    """One passage's next hypotheses; those that end join `finished`. None once no live one looks like winning."""
    kept: list[Live] = []
    for score, row, word, place in sorted(options, reverse=True):
        passage, before, key = live[row].passage, live[row].hypothesis, lexicon.words[word]
        if word == END and rules.may_end(before.keys):
            finished.append(Hypothesis(before.keys, before.places, score, before.steps))
        elif word != END and rules.may_add(before.keys, key):
            steps = (*before.steps, score - before.log_probability)
            kept.append(
                Live(passage, Hypothesis((*before.keys, key), (*before.places, place), score, steps), row, word)
            )
        if len(kept) == beams:
            break
    settled = (
        len(finished) >= beams and kept and kept[0].hypothesis.log_likelihood <= max(h.log_likelihood for h in finished)
    )
    return [] if settled else kept
