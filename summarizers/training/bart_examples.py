"""From a document and its targets to passages like those that BART is given in use, each with the lines to write."""

import math
import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from summarizers.facts.quantities import find_quantities, spoken_quantities
from summarizers.methods.analysis import Analysis
from summarizers.methods.bart.prompts import READS_A_WORD, Wording, prompt
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import TITLE_PASSAGE_WORDS, best_sentences, divide, with_exchanges
from summarizers.methods.generation.writer import Passage, Place
from summarizers.methods.summary import Request
from summarizers.text.document import Document, count_words
from summarizers.text.terms import plain_words
from summarizers.training.corpora import Analysed
from summarizers.training.recipe import Recipe
from summarizers.training.targets import Target, targets_of, without_guessed_sex

SHORTEST_BUDGET = 25
PASSAGE_WORDS = 220, 520
CLOSE, LOOSE = 0.1, 0.5  # shares of a sentence's word pairs that its passage lacks
STRESSED = 0.8  # the share of key sentences that are marked, if the targets state them
OVERASKED = 0.3  # how often more words are asked for than there is to say, which teaches the model to stop


@dataclass(frozen=True)
class TargetLine:
    words_left: int
    wording: Wording
    text: str


@dataclass(frozen=True)
class BartExample:
    prompt: str
    lines: list[TargetLine]
    read: Document  # the passage alone, against which to check the model's own drafts


def bart_examples(requests: Iterable[Analysed], recipe: Recipe) -> Iterator[BartExample]:
    for request, analysis in requests:
        rng = random.Random(f"{recipe.seed} {request.reference}")
        if targets := targets_of(request, analysis, recipe.supported_only):
            yield from Sampler(request, analysis, rng, recipe.supported_only).examples(targets, recipe.variations)


class Sampler:
    def __init__(self, request: Request, analysis: Analysis, rng: random.Random, supported_only: bool) -> None:
        self._request, self._analysis, self._rng, self._supported_only = request, analysis, rng, supported_only
        self._document = request.document
        self._ranking = distinct(self._document, analysis.bertsum(request.task).ranking)

    def examples(self, targets: list[Target], variations: int) -> Iterator[BartExample]:
        if self._request.one_line:
            read = best_sentences(self._document, self._ranking, TITLE_PASSAGE_WORDS)
            yield from self._example(Passage(tuple(read), 0), targets, 0)
            return
        for variation in range(1 + variations):
            if variation % 2:
                yield from self._summary(self._shortened(targets))
            else:
                yield from self._summary(targets)
                yield from self._rewording(targets)

    def _shortened(self, targets: list[Target]) -> list[Target]:
        """For a smaller budget: mostly those whose sources BERTSum would offer first."""
        places = {index: place for place, index in enumerate(self._ranking)}
        ranks = {t: min(places.get(index, len(places)) for index in t.sources[:2]) for t in targets}
        best = sorted(targets, key=lambda target: math.log(2 + ranks[target]) + self._rng.gauss(0, 0.4))
        budget = self._rng.uniform(SHORTEST_BUDGET, max(0.75 * _words(targets), SHORTEST_BUDGET))
        before = accumulate((count_words(target.text) for target in best), initial=0)
        kept = {target for target, words in zip(best, before, strict=False) if words < budget}
        return [target for target in targets if target in kept]

    def _summary(self, targets: list[Target]) -> Iterator[BartExample]:
        """The targets' own sources are read, among the best of the rest."""
        document, rng = self._document, self._rng
        needed = list(dict.fromkeys(index for target in targets for index in self._sources(target)))
        wanted = READS_A_WORD[document.genre] * rng.uniform(0.9, 1.4) * _words(targets)
        read = {*needed, *best_sentences(document, list(dict.fromkeys([*needed, *self._ranking])), wanted)}
        passages = divide(document, with_exchanges(document, sorted(read)), rng.randint(*PASSAGE_WORDS), 0)
        starts = [passage.sentences[0] for passage in passages]
        homes = [max(sum(start <= target.sources[0] for start in starts) - 1, 0) for target in targets]
        if document.genre == "article":  # an abstract's conclusion comes last, even if it draws on the introduction
            homes.sort()
        for number, passage in enumerate(passages):
            own = [target for target, home in zip(targets, homes, strict=True) if home == number]
            sentences = {*passage.sentences, *(index for target in own for index in self._sources(target))}
            yield from self._example(replace(passage, sentences=tuple(sorted(sentences))), own, 0)

    def _rewording(self, targets: list[Target]) -> Iterator[BartExample]:
        """One sentence or a few from their sources alone, as repair and short texts ask."""
        rng = self._rng
        count = min(rng.choice((1, 1, 1, 2, 3, 5)), len(targets))
        start = rng.randint(0, len(targets) - count)
        own = targets[start : start + count]
        read = with_exchanges(self._document, sorted({index for target in own for index in target.sources}))
        surplus = rng.randint(0, _words(own)) if rng.random() < OVERASKED else 0
        place: Place = "whole" if start == 0 and count > 1 else "middle"
        yield from self._example(Passage(tuple(read), 0, place), own, surplus)

    def _sources(self, target: Target) -> tuple[int, ...]:
        return target.sources if self._supported_only else ()

    def _example(self, passage: Passage, targets: list[Target], surplus: int) -> Iterator[BartExample]:
        request, rng = self._request, self._rng
        text = prompt(request, passage, self._analysis.finder().abbreviations, self._stressed(targets))
        stated, pairs = _numbers(text), set(pairwise(plain_words(text)))
        sentences = [
            without_guessed_sex(target.text, text) if self._supported_only else target.text
            for target in targets
            if not self._supported_only or stated >= {abs(q.value) for q in find_quantities(target.text) if not q.loose}
        ]
        left = sum(map(count_words, sentences))
        left += surplus + round(rng.gauss(0, 1 + 0.02 * left))  # an exact count would teach it to pad
        lines = []
        for sentence in sentences:
            lines.append(TargetLine(0 if request.one_line else left, self._wording(sentence, pairs), sentence))
            left -= count_words(sentence)
        if lines:
            read = tuple(self._document.sentences[index] for index in passage.sentences)
            yield BartExample(text, lines, replace(self._document, sentences=read, asides=()))

    def _stressed(self, targets: list[Target]) -> set[int]:
        if self._request.one_line:
            return set()
        judged = self._analysis.key_points().judge([target.text for target in targets])
        kept = (each.point.sentences for each in judged if each.kept and self._rng.random() < STRESSED)
        return {index for sentences in kept for index in sentences[:1]}

    def _wording(self, sentence: str, known: set[tuple[str, str]]) -> Wording:
        """Prose made from shorthand or speech is far from its source's words without being loose."""
        pairs = list(pairwise(plain_words(sentence)))
        new = sum(pair not in known for pair in pairs) / max(len(pairs), 1)
        can_be_loose = self._document.genre == "article" and not self._request.one_line
        return "close" if new < CLOSE else "loose" if new > LOOSE and can_be_loose else "own"


def _words(targets: Iterable[Target]) -> int:
    return sum(count_words(target.text) for target in targets)


def _numbers(text: str) -> set[float]:
    found = find_quantities(text)
    return {abs(q.value) for q in (*found, *spoken_quantities(text, found))} | set(map(float, re.findall(r"\d+", text)))
