"""The one step from a ranking of sentences to a summary."""

from collections.abc import Iterable, Sequence

from summarizers.summary import Request, Statement, Summary
from summarizers.text.budget import fill, window
from summarizers.text.document import Document


def best_first(scores: Sequence[float]) -> list[int]:
    """Ties go to the earlier sentence; rounding keeps the last bits of a float from deciding them."""
    return sorted(range(len(scores)), key=lambda index: -round(scores[index], 9))


def distinct(document: Document, ranking: Iterable[int]) -> list[int]:
    """The ranking without second copies of a sentence."""
    first: dict[str, int] = {}
    for index in ranking:
        first.setdefault(document.sentences[index].quoted, index)
    return list(first.values())


def extract(request: Request, ranking: Iterable[int]) -> Summary:
    """The best sentences that fit the budget, or for a title the best one, in the document's order."""
    sentences = request.document.sentences
    ranked = distinct(request.document, ranking)
    if request.task == "title":
        chosen = [next((index for index in ranked if sentences[index].words <= window(request.words)[1]), ranked[0])]
    else:
        kept = fill([sentences[index].words for index in ranked], request.words, request.ceiling)
        chosen = sorted(ranked[place] for place in kept)
    return Summary(tuple(Statement(sentences[index].quoted, (index,)) for index in chosen), tuple(chosen))
