"""Beam search for the pointer-generator, over many passages at once. Shapes as in network.py; K live hypotheses."""

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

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


def inputs_of(network: PointerGenerator, lexicon: Lexicon, items: Items, sources: list[SourceWords]) -> list[Tensor]:
    """The arguments of `PointerGenerator.encode`: words, features, items, marks and vectors."""
    rows = [(lexicon.number(source.keys), source.features, items.rows, items.marks(source)) for source in sources]
    unusual = lexicon.words[len(network.vocabulary) - 1 :]  # one known word too, so that the list is never empty
    vectors = torch.cat([network.vocabulary_vectors[:-1], encoder().word_vectors(unusual)])
    return [*(padded(column).long() for column in zip(*rows, strict=True)), vectors]


@torch.inference_mode()
def search(
    network: PointerGenerator,
    lexicon: Lexicon,
    items: Items,
    sources: list[SourceWords],
    rules: list[Rules],
    beams: int,
) -> list[list[Hypothesis]]:
    """For each passage, its finished hypotheses, likeliest first."""
    words, features, item_rows, marks, vectors = inputs_of(network, lexicon, items, sources)
    memory, state = network.encode(words, features, item_rows, marks, vectors)
    allowed = torch.zeros(len(sources), len(lexicon.words), device=words.device).scatter_(1, words, 1)  # [B, all words]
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
        prediction = network.decode(seen, state, words.new_tensor([[entry.word] for entry in live]), vectors)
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
    probabilities = pad(generate, (0, allowed.shape[1] - generate.shape[1])).scatter_add_(1, words, copy)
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
            longer = Hypothesis((*before.keys, key), (*before.places, place), score, steps)
            kept.append(Live(passage, longer, row, word))
        if len(kept) == beams:
            break
    best = max((hypothesis.log_likelihood for hypothesis in finished), default=-torch.inf)
    return [] if len(finished) >= beams and kept and kept[0].hypothesis.log_likelihood <= best else kept
