"""The one step from a ranking of sentences to a summary."""

import re
from collections.abc import Iterable, Sequence

from summarizers.methods.assembly import assemble, whole_text
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.budget import window
from summarizers.text.document import Document

BARE_ANSWER = re.compile(r"(?:yes|no|yeah|yep|nope|never|mm-hmm|uh-huh|sometimes)\W*", re.IGNORECASE)


def best_first(scores: Sequence[float]) -> list[int]:
    """Ties go to the earlier sentence; rounding keeps the last bits of a float from deciding them."""
    return sorted(range(len(scores)), key=lambda index: -round(scores[index], 9))


def distinct(document: Document, ranking: Iterable[int]) -> list[int]:
    """Without repeats, headers and greetings, or a bare "Yes.", which would seem to answer another question."""
    first: dict[str, int] = {}
    for index in ranking:
        first.setdefault(document.sentences[index].quoted, index)
    sentences = ((index, document.sentences[index]) for index in first.values())
    telling = [index for index, s in sentences if s.role == "body" and not BARE_ANSWER.fullmatch(s.text)]
    return telling or list(first.values())


def extract(request: Request, ranking: Iterable[int], internals: object = None) -> Summary:
    """The best sentences that fit the budget, or for a title the best one, in the document's order."""
    sentences = request.document.sentences
    ranked = tuple(distinct(request.document, ranking))
    quotes = [Statement(sentences[index].quoted, (index,)) for index in ranked]
    if request.one_line:
        lines = (next((quote for quote in quotes if quote.words <= window(request.words)[1]), quotes[0]),)
        return Summary(lines, lines[0].sources, ranking=ranked, internals=internals)
    statements = whole_text(request) or assemble(request, quotes)
    selected = tuple(index for statement in statements for index in statement.sources)
    return Summary(statements, selected, ranking=ranked, internals=internals)
