"""A pointer-generator as a `Writer`: titles from a whole passage, summaries from the best sentences one at a time."""

import math
from collections.abc import Sequence
from dataclasses import replace

from summarizers import progress
from summarizers.knowledge import vocabulary
from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.passages import TITLE_PASSAGE_WORDS
from summarizers.methods.generation.writer import Candidate, Passage
from summarizers.methods.pointer.background import Items, background_of
from summarizers.methods.pointer.network import PointerGenerator
from summarizers.methods.pointer.rules import Rules
from summarizers.methods.pointer.search import Hypothesis, search
from summarizers.methods.pointer.spelling import spell
from summarizers.methods.pointer.words import Lexicon, SourceWords
from summarizers.methods.summary import Background, Request, Summary
from summarizers.models.trained import trained, weight_bytes
from summarizers.text.document import count_words
from summarizers.text.wordlists import FUNCTION_WORDS

BEAMS, PASSAGES_A_BATCH = 4, 32


class PointerWriter:
    passage_words = 0
    reads_a_word = 1.25
    writes_prose = False

    def __init__(self, network: PointerGenerator, background: Background) -> None:
        self._network, self._background = network, background
        self._common_words = FUNCTION_WORDS.union(network.vocabulary)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return [candidates[:1] for candidates in self._candidates(request, passages, BEAMS)]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        return self._candidates(request, passages, 2 * BEAMS)

    def fits(self, sentences: Sequence[str]) -> bool:
        return sum(map(count_words, sentences)) <= TITLE_PASSAGE_WORDS

    def _candidates(self, request: Request, passages: Sequence[Passage], beams: int) -> list[list[Candidate]]:
        candidates = []
        for start in range(0, len(passages), PASSAGES_A_BATCH):
            progress.report("The pointer-generator is writing", start / len(passages))
            sources = [source_of(request, passage.sentences) for passage in passages[start : start + PASSAGES_A_BATCH]]
            lexicon = Lexicon(self._network.vocabulary)
            items = Items(self._background, request.document, self._network.guidance, lexicon)
            found = search(self._network, lexicon, items, sources, [Rules(s, request) for s in sources], beams)
            for source, hypotheses in zip(sources, found, strict=True):
                candidates.append([self._candidate(hypothesis, source) for hypothesis in hypotheses])
        return candidates

    def _candidate(self, hypothesis: Hypothesis, source: SourceWords) -> Candidate:
        words = spell(hypothesis, source, self._common_words)
        pieces = tuple(zip(words, map(math.exp, hypothesis.steps), strict=True))
        return Candidate("".join(words), hypothesis.log_likelihood, pieces)


def source_of(request: Request, passage: Sequence[int]) -> SourceWords:
    return SourceWords.of([request.document.sentences[index].text for index in passage], request.task)


def network_of(weights: str) -> PointerGenerator:
    return trained(PointerGenerator, weights)


def load(weights: str) -> int:
    if network_of(weights).guidance.content_sentences:
        vocabulary()
    return weight_bytes(network_of(weights))


def summarize(network: PointerGenerator, request: Request, analysis: Analysis) -> Summary:
    background = background_of(analysis, request.task, network.guidance)
    summary = compose(request, analysis, PointerWriter(network, background))
    return replace(summary, background=background) if network.guidance else summary
