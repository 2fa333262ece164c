"""The one step from a ranking of sentences to a summary."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.budget import fill, window
from summarizers.text.document import Document
from summarizers.text.quoting import whole_quotations

BARE_ANSWER = re.compile(r"(?:yes|no|yeah|yep|nope|never|mm-hmm|uh-huh|sometimes)\W*", re.IGNORECASE)


@dataclass(frozen=True)
class Extract(Summary):
    """A summary of the source's own sentences, with what led to it."""

    ranking: tuple[int, ...] = field(default=(), compare=False, repr=False)  # best first, without repeats
    internals: object = field(default=None, compare=False, repr=False)  # of a kind in internals.py


def best_first(scores: Sequence[float]) -> list[int]:
    """Ties go to the earlier sentence; rounding keeps the last bits of a float from deciding them."""
    return sorted(range(len(scores)), key=lambda index: -round(scores[index], 9))


def distinct(document: Document, ranking: Iterable[int]) -> list[int]:
    """The ranking without repeats, and without a bare "Yes.", which would seem to answer another question."""
    first: dict[str, int] = {}
    for index in ranking:
        first.setdefault(document.sentences[index].quoted, index)
    telling = [index for index in first.values() if not BARE_ANSWER.fullmatch(document.sentences[index].text)]
    return telling or list(first.values())


def whole_text(request: Request) -> tuple[Statement, ...]:
    """All of a text that is already within the budget; otherwise nothing."""
    document = request.document
    if request.one_line or document.words > request.words:
        return ()
    return tuple(Statement(line.text, tuple(line.places)) for line in whole_quotations(document.sentences))


def extract(request: Request, ranking: Iterable[int], internals: object = None) -> Extract:
    """The best sentences that fit the budget, or for a title the best one, in the document's order."""
    sentences = request.document.sentences
    ranked = tuple(distinct(request.document, ranking))
    if whole := whole_text(request):
        return Extract(whole, tuple(range(len(sentences))), ranking=ranked, internals=internals)
    if request.one_line:
        chosen = [next((index for index in ranked if sentences[index].words <= window(request.words)[1]), ranked[0])]
    else:
        kept = fill([sentences[index].words for index in ranked], request.words, request.ceiling)
        chosen = sorted(ranked[place] for place in kept)
    statements = tuple(Statement(sentences[index].quoted, (index,)) for index in chosen)
    return Extract(statements, tuple(chosen), ranking=ranked, internals=internals)
