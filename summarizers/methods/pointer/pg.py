"""The pointer-generator methods: titles from a whole passage, summaries from the best sentences one at a time."""

import math
from collections.abc import Sequence
from dataclasses import replace

from summarizers import progress
from summarizers.knowledge import vocabulary
from summarizers.methods.extractive import bertsum
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.writer import Draft, Passage
from summarizers.methods.pointer.background import Items, background_of
from summarizers.methods.pointer.network import PointerGenerator
from summarizers.methods.pointer.rules import Rules
from summarizers.methods.pointer.search import Hypothesis, search
from summarizers.methods.pointer.spelling import spell
from summarizers.methods.pointer.words import Lexicon, Source
from summarizers.methods.summary import Background, Request, Summary
from summarizers.models.trained import trained, weight_bytes
from summarizers.text.budget import window
from summarizers.text.wordlists import FUNCTION_WORDS

BEAMS, PASSAGES_A_BATCH = 4, 32
SHORTEST_TITLE, LONGEST_TITLE = 11, 30
SHORTEST_SENTENCE, LEAST_KEPT = 10, 0.6


class PointerWriter:
    passage_words = 0
    reads_a_word = 1.25

    def __init__(self, network: PointerGenerator, background: Background) -> None:
        self._network, self._background = network, background
        self._common_words = FUNCTION_WORDS.union(network.vocabulary)

    def write(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return [drafts[:1] for drafts in self._candidates(request, passages, BEAMS)]

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Draft]]:
        return self._candidates(request, passages, 2 * BEAMS)

    def _candidates(self, request: Request, passages: Sequence[Passage], beams: int) -> list[list[Draft]]:
        drafts = []
        for start in range(0, len(passages), PASSAGES_A_BATCH):
            progress.report("The pointer-generator is writing", start / len(passages))
            sources = [source_of(request, passage.sentences) for passage in passages[start : start + PASSAGES_A_BATCH]]
            lexicon = Lexicon(self._network.vocabulary)
            items = Items(self._background, request.document, self._network.guidance, lexicon)
            found = search(
                self._network, lexicon, items, sources, [_rules(source, request) for source in sources], beams
            )
            for source, hypotheses in zip(sources, found, strict=True):
                drafts.append([self._draft(hypothesis, source) for hypothesis in hypotheses])
        return drafts

    def _draft(self, hypothesis: Hypothesis, source: Source) -> Draft:
        words = spell(hypothesis, source, self._common_words)
        pieces = tuple(zip(words, map(math.exp, hypothesis.steps), strict=True))
        return Draft("".join(words), hypothesis.log_likelihood, pieces)


def source_of(request: Request, passage: Sequence[int]) -> Source:
    return Source.of([request.document.sentences[index].text for index in passage], request.task)


def _rules(source: Source, request: Request) -> Rules:
    length = len(source.keys)
    if request.task == "title":
        low, high = window(request.words)
        return Rules(source, min(SHORTEST_TITLE, low, length // 3), min(LONGEST_TITLE, high), title=True)
    return Rules(source, min(length, max(SHORTEST_SENTENCE, round(LEAST_KEPT * length))), length + 3, title=False)


def load(weights: str) -> int:
    network = trained(PointerGenerator, weights)
    if network.guidance.content_sentences:
        vocabulary()
    return bertsum.load() + weight_bytes(network)


def summarize(request: Request, weights: str) -> Summary:
    return summarize_with(trained(PointerGenerator, weights), request)


def summarize_with(network: PointerGenerator, request: Request) -> Summary:
    background = background_of(request, network.guidance)
    summary = compose(request, PointerWriter(network, background))
    return replace(summary, background=background) if network.guidance else summary
