"""Beam search for the pointer-generator, over many passages at once. Shapes as in network.py; K beams."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import torch

from summarizers import progress
from summarizers.abstractive.pointer.background import Items
from summarizers.abstractive.pointer.network import Memory, PointerGenerator, State, padded
from summarizers.abstractive.pointer.words import END, PAD, START, Lexicon, Source
from summarizers.abstractive.writer import can_end
from summarizers.models.embeddings import word_vectors
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

# Words that claim nothing, and so may be written although the passage lacks them. Any other must be in it.
NEUTRAL = word_set(
    "a an the of in on for with and to from by at as is are was were has have had been be that we this it its their "
    "among between during , . : ; study effect effects role use patient patients evaluation analysis"
)
ONE_PATIENT = re.compile(r"\bcase\b|year[- ]old|\bwe (?:report|present|describe) (?:an?|on)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Hypothesis:
    keys: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # where in the source each word was copied from; -1 if it was generated
    log_probability: float = 0.0

    @property
    def log_likelihood(self) -> float:
        return self.log_probability / (len(self.keys) + 1)


class Rules:
    """What may come next in one passage's output. No word or pair is used more than the source uses it: no loops."""

    def __init__(self, source: Source, shortest: int, longest: int, title: bool) -> None:
        self.shortest, self.longest, self._title = shortest, longest, title
        self._words, self._pairs = Counter(source.keys), Counter(pairwise(source.keys))

    def may_end(self, keys: tuple[str, ...]) -> bool:
        closed = self._title or keys[-1:] in ((".",), ("?",), ("!",))
        return len(keys) >= self.shortest and closed and can_end(" ".join(keys))

    def may_add(self, keys: tuple[str, ...], key: str) -> bool:
        if len(keys) >= self.longest or (not keys and not (key[-1].isalnum() and (self._title or key in self._words))):
            return False
        if key in (")", "]") and keys.count(key) >= keys.count("(" if key == ")" else "["):
            return False
        if key not in keys:
            return True
        meaningful = key not in FUNCTION_WORDS and key[-1].isalnum()
        if meaningful and keys.count(key) >= (1 if self._title else self._words[key]):
            return False
        pair = (keys[-1], key)
        return list(pairwise(keys)).count(pair) < (
            key != keys[-1] if self._title else self._pairs[pair] or key != keys[-1]
        )


@torch.inference_mode()
def search(
    network: PointerGenerator,
    lexicon: Lexicon,
    items: Items,
    sources: Sequence[Source],
    rules: Sequence[Rules],
    beams: int,
) -> list[list[Hypothesis]]:
    """For each passage, its finished hypotheses, likeliest first."""
    device = network.switch.weight.device
    words = padded([lexicon.number(source.keys) for source in sources], device)
    unusual = lexicon.words[len(network.vocabulary) - 1 :]  # one known word too, so that the list is never empty
    vectors = torch.cat([network.vocabulary_vectors[:-1], word_vectors(unusual)]).to(device)
    features = padded([source.features for source in sources], device)
    marks = padded([items.marks(source) for source in sources], device)
    memory, state = network.encode(words, features, padded([items.rows] * len(sources), device), marks, vectors)
    allowed = torch.zeros(len(sources), len(lexicon.words), device=device).scatter_(1, words, 1)  # [B, all words]
    allowed[:, [END, *(number for number, word in enumerate(network.vocabulary) if word in NEUTRAL)]] = 1
    case_words = [number for number, word in enumerate(network.vocabulary) if word in ("case", "report")]
    for row, source in zip(allowed, sources, strict=True):
        if ONE_PATIENT.search(source.text):
            row[case_words] = 1
    allowed[:, PAD] = 0

    finished: list[list[Hypothesis]] = [[] for _ in sources]
    live = [(passage, Hypothesis()) for passage in range(len(sources))]
    previous = [START] * len(sources)
    owners: list[int] = []
    while live:
        progress.check()
        if owners != (owners := [passage for passage, _ in live]):
            seen = Memory(*(part[owners] for part in memory))
        prediction = network.decode(seen, state, torch.tensor(previous, device=device)[:, None], vectors)
        copy = prediction.copy[:, 0]  # [K, S]
        chances = torch.nn.functional.pad(prediction.generate[:, 0], (0, len(lexicon.words) - len(network.vocabulary)))
        top = (chances.scatter_add_(1, seen.words, copy) * allowed[owners]).topk(min(2 * beams + 2, chances.shape[1]))
        weights, places = (copy[:, None] * (seen.words[:, None] == top.indices[..., None])).max(-1)

        options: dict[int, list[tuple[float, int, int, int]]] = {}
        columns = zip(
            top.values.log().tolist(), top.indices.tolist(), places.where(weights > 0, -1).tolist(), strict=True
        )
        for row, ((passage, hypothesis), column) in enumerate(zip(live, columns, strict=True)):
            options.setdefault(passage, []).extend(
                (hypothesis.log_probability + score, row, word, place)
                for score, word, place in zip(*column, strict=True)
                if score > -torch.inf
            )
        extended = []
        for passage, offered in options.items():
            kept: list[tuple[int, int, tuple[int, Hypothesis]]] = []
            for score, row, word, place in sorted(offered, reverse=True):
                before, key = live[row][1], lexicon.words[word]
                if word == END and rules[passage].may_end(before.keys):
                    finished[passage].append(Hypothesis(before.keys, before.places, score))
                elif word != END and rules[passage].may_add(before.keys, key):
                    kept.append((row, word, (passage, Hypothesis((*before.keys, key), (*before.places, place), score))))
                if len(kept) == beams:
                    break
            best_done = max((hypothesis.log_likelihood for hypothesis in finished[passage]), default=-torch.inf)
            if kept and (len(finished[passage]) < beams or kept[0][2][1].log_likelihood > best_done):
                extended += kept
        rows, previous, live = ([entry[n] for entry in extended] for n in range(3))
        state = State(*(part[rows] for part in prediction.state))
    return [sorted(found, key=lambda hypothesis: -hypothesis.log_likelihood) for found in finished]
