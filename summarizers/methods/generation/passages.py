"""The ways of cutting a long document into passages that a model can read."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.writer import Passage, Place
from summarizers.methods.summary import Request
from summarizers.text.document import Document

PART_WORDS = 550  # dense medical text takes up to 1.8 tokens a word
TITLE_PASSAGE_WORDS = 400


def part_words(request: Request) -> int:
    return TITLE_PASSAGE_WORDS if request.one_line else PART_WORDS


def best_sentences(document: Document, ranking: Sequence[int], words: float) -> list[int]:
    """The head of the ranking that has this many words, in the document's order."""
    totals = accumulate(document.sentences[index].words for index in ranking)
    return sorted(ranking[: next((n for n, total in enumerate(totals, 1) if total >= words), len(ranking))])


def key_sentences_due(request: Request, analysis: Analysis) -> list[int]:
    """The sentences that state a key point, as far as the budget has room for them."""
    if request.one_line or not (points := analysis.key_points().points):
        return []
    stating = {index for point in points for index in point.sentences[:1]}
    ranking = analysis.bertsum(request.task).ranking
    return [index for index in best_sentences(request.document, ranking, request.words) if index in stating]


def with_exchanges(document: Document, indexes: Sequence[int]) -> list[int]:
    """In a dialogue, each sentence with the turn that it answers and the reply to it, which may be a bare "No"."""
    sentences, found = document.sentences, set(indexes)
    for index in indexes if document.genre == "dialogue" else ():
        neighbours = (other for other in (index - 1, index + 1) if 0 <= other < len(sentences))
        found.update(other for other in neighbours if sentences[other].context != sentences[index].context)
    return sorted(found)


def halves(text: str) -> list[str]:
    middle = max(text.rfind(" ", 0, len(text) // 2), len(text) // 4, 1)
    return [text[:middle], text[middle:]]


def divide(document: Document, indexes: Sequence[int], passage_words: int, budget: int) -> list[Passage]:
    """Even passages of about `passage_words` (0: a sentence each), each with its share of the budget."""
    lengths = {index: document.sentences[index].words for index in indexes}
    total = sum(lengths.values())
    count = max(1, round(total / passage_words)) if passage_words else 0
    middles = {
        index: end - lengths[index] / 2 for index, end in zip(lengths, accumulate(lengths.values()), strict=True)
    }
    groups = [tuple(group) for _, group in groupby(indexes, lambda i: middles[i] * count // total if count else i)]
    return [
        Passage(group, math.ceil(budget * sum(map(lengths.__getitem__, group)) / total), _place(number, len(groups)))
        for number, group in enumerate(groups, 1)
    ]


def _place(number: int, count: int) -> Place:
    return "whole" if count == 1 else "start" if number == 1 else "end" if number == count else "middle"
