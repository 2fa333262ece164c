"""A summary in its author's own words and order. Nothing is cut to the budget, and only repair changes a sentence."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.authors import LINE_WORDS, Author, Desk, lines_of
from summarizers.methods.generation.repair import repair, rewritten
from summarizers.methods.generation.writer import Candidate, Passage
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.budget import window


def as_written(request: Request, analysis: Analysis, author: Author) -> Summary:
    desk = Desk(request, analysis, author)
    written = desk.write()
    read = tuple(index for passage, _ in written for index in passage)
    raw = tuple(_traced(analysis, line, passage) for passage, lines in written for line in lines)
    words, (low, high) = sum(line.words for line in raw), window(request.words)
    if not (request.one_line or low <= words <= high):
        desk.notes.append(f"It was asked for {request.words:,} words and wrote {words:,}; all are shown.")
    elif request.one_line and words > desk.words:
        desk.notes.append(f"It was asked for a line of {desk.words} words at most and wrote {words:,}; all are shown.")
    # Each with its heading, as repair may take out the line that had it.
    claims = tuple(claim for line in raw for claim in line.sentences)
    return Summary(
        _repaired(request, analysis, author, claims, read) if request.repair else raw,
        share_read=request.share_of(read),
        selector="BERTSum" if desk.strategy == "select" and len(read) < len(request.document.sentences) else None,
        raw=claims if request.repair else None,
        note=" ".join(desk.notes),
        read=read,
        strategy=desk.strategy,
    )


def _traced(analysis: Analysis, line: Statement, passage: tuple[int, ...]) -> Statement:
    parts = tuple(_traced(analysis, part, passage) for part in line.parts)
    sources = [index for part in parts for index in part.sources] or analysis.trace(line.text, passage)
    return replace(line, sources=tuple(dict.fromkeys(sources)), passage=passage, parts=parts)


class _Rewriter:
    """An author as the `Writer` that repair asks for other sentences."""

    passage_words, reads_a_word, writes_prose = 0, 1.0, False

    def __init__(self, author: Author) -> None:
        self._author = author

    def rewrite(self, request: Request, passages: Sequence[Passage]) -> list[list[Candidate]]:
        texts = (lines_of(request.document, passage.sentences) for passage in passages)
        written = (self._author.write(text, LINE_WORDS, "repair") if self.fits(text) else () for text in texts)
        return [[Candidate(claim.text, 0.0) for line in lines for claim in line.sentences] for lines in written]

    write = rewrite

    def fits(self, sentences: Sequence[str]) -> bool:
        return self._author.fits(sentences, LINE_WORDS)


def _repaired(
    request: Request, analysis: Analysis, author: Author, raw: tuple[Statement, ...], read: tuple[int, ...]
) -> tuple[Statement, ...]:
    """A sentence that resembles none of the source has nothing to be replaced with, so it stays and is flagged."""
    offer = partial(rewritten, request, analysis, _Rewriter(author), read)
    mended = repair(analysis, [statement for statement in raw if statement.sources], offer)
    said, statements = {statement.text for statement in raw if statement not in mended}, []
    for statement in raw:
        if statement not in mended:
            statements.append(statement)
        elif mended[statement].text not in said:
            statements.append(mended[statement])
            said.add(mended[statement].text)
    return tuple(statements)
