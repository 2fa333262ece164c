"""The ways of cutting a long document into passages that a model can read."""

import math
from collections.abc import Sequence
from itertools import accumulate, groupby

from summarizers.methods.generation.writer import Passage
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


def divide(document: Document, indexes: Sequence[int], passage_words: int, budget: int) -> list[Passage]:
    """Even passages of about `passage_words` (0: a sentence each), each with its share of the budget."""
    lengths = {index: document.sentences[index].words for index in indexes}
    total = sum(lengths.values())
    count = max(1, round(total / passage_words)) if passage_words else 0
    middles = {
        index: end - lengths[index] / 2 for index, end in zip(lengths, accumulate(lengths.values()), strict=True)
    }
    groups = [tuple(group) for _, group in groupby(indexes, lambda i: middles[i] * count // total if count else i)]
    return [Passage(group, math.ceil(budget * sum(map(lengths.__getitem__, group)) / total)) for group in groups]
