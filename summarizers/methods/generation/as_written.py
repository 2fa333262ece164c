"""A summary in its writer's own words and order. Nothing is cut to the budget, and only repair changes a sentence."""

from dataclasses import replace
from functools import partial

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import best_sentences, divide, part_words
from summarizers.methods.generation.repair import repair, rewritten
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.budget import window
from summarizers.text.tracing import trace


def as_written(request: Request, analysis: Analysis, writer: Writer) -> Summary:
    """For a writer without a limit to its input. Each passage is put to it once."""
    passages = _passages(request, analysis, writer)
    read = tuple(index for passage in passages for index in passage.sentences)
    raw = tuple(
        Statement(candidate.text, trace(candidate.text, request.document, passage.sentences), passage=passage.sentences)
        for passage, candidates in zip(passages, writer.write(request, passages), strict=True)
        for candidate in candidates
    )
    summary = Summary(
        _repaired(request, analysis, writer, raw, read) if request.repair else raw,
        share_read=request.share_of(read),
        selector="BERTSum" if len(read) < len(request.document.sentences) else None,
        raw=raw if request.repair else None,
        read=read,
        strategy=request.strategy,
    )
    words, (low, high) = sum(statement.words for statement in raw), window(request.words)
    if request.one_line or low <= words <= high:
        return summary
    return replace(summary, note=f"It was asked for {request.words:,} words and wrote {words:,}; all are shown.")


def _passages(request: Request, analysis: Analysis, writer: Writer) -> list[Passage]:
    document, everything = request.document, range(len(request.document.sentences))
    if request.strategy == "select":
        words = part_words(request) if request.one_line else writer.reads_a_word * request.words
        ranking = distinct(document, analysis.bertsum(request.task).ranking)
        return [Passage(tuple(best_sentences(document, ranking, words)), request.words)]
    if request.strategy == "every-part" and not request.one_line:
        return divide(document, everything, part_words(request), request.words)
    return [Passage(tuple(everything), request.words)]


def _repaired(
    request: Request, analysis: Analysis, writer: Writer, raw: tuple[Statement, ...], read: tuple[int, ...]
) -> tuple[Statement, ...]:
    """A sentence that resembles none of the source has nothing to be replaced with, so it stays and is flagged."""
    mended = repair(analysis, [s for s in raw if s.sources], partial(rewritten, request, analysis, writer, read))
    said, statements = {statement.text for statement in raw if statement not in mended}, []
    for statement in raw:
        if statement not in mended:
            statements.append(statement)
        elif mended[statement].text not in said:
            statements.append(mended[statement])
            said.add(mended[statement].text)
    return tuple(statements)
