"""Ties what a model wrote to the source sentences that it came from."""

import re
from dataclasses import replace

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.pieces import by_sentence
from summarizers.methods.generation.writer import Candidate, Passage, Writer
from summarizers.methods.summary import Request, Statement
from summarizers.text.document import Document

_SUBTITLE = re.compile(r"(?<=\S)(?:[:.]| [-–—]) [^:]*$")


def ground(
    request: Request, analysis: Analysis, writer: Writer, candidate: Candidate, passage: Passage
) -> Statement | None:
    """The candidate with its sources and under their heading, or None if it has no word of the passage."""
    if request.one_line:
        candidate = _without_false_subtitle(candidate, request.document)
    if not (sources := analysis.trace(candidate.text, passage.sentences)):
        return None
    source = request.document.sentences[sources[0]]
    context = "" if writer.writes_prose or (request.one_line and source.words > 12) else source.context
    text = candidate.text if candidate.text.lower().startswith(context.lower()) else f"{context}: {candidate.text}"
    statement = Statement(text, sources, passage=passage.sentences, pieces=candidate.pieces)
    return statement if statement.words <= request.ceiling else None


def _without_false_subtitle(title: Candidate, document: Document) -> Candidate:
    """Models that learned from papers end any title about a patient with ": a case report"."""
    from summarizers.facts.rules.designs import false_designs

    subtitle = _SUBTITLE.search(title.text)
    if not subtitle or not any(false_designs(subtitle[0], document)):
        return title
    text = title.text[: subtitle.start()]
    return replace(title, text=text, pieces=next(by_sentence(title.pieces, [text])) if title.pieces else ())


def quote(request: Request, index: int) -> Statement:
    return Statement(request.document.sentences[index].quoted, (index,), quoted=True)
