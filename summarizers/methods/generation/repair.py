"""Replaces a sentence that fails the fact check: with the best candidate that passes, or else with the source's own."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.grounding import ground, quote
from summarizers.methods.generation.passages import with_exchanges
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement
from summarizers.text.terms import plain_words

MOST_CHECKED = 3  # candidates a sentence that go to the entailment model


def repair(
    analysis: Analysis, statements: Sequence[Statement], offer: Callable[[list[Statement]], list[list[Statement]]]
) -> dict[Statement, Statement]:
    """For each statement that fails, the one to stand in its place.

    `offer` gives the failed statements' alternatives, best first. The last of each is a quotation, which always passes.
    """
    written = [statement for statement in statements if not statement.quoted]
    verdicts = analysis.verdicts([statement.text for statement in written])
    failed = [statement for statement, verdict in zip(written, verdicts, strict=True) if not verdict.supported]
    mended = {}
    for statement, alternatives in zip(failed, offer(failed) if failed else (), strict=True):
        best = next(other for other in alternatives if other.quoted or analysis.verdicts([other.text])[0].supported)
        mended[statement] = replace(best, replaces=statement.text)
    return mended


def rewritten(
    request: Request, analysis: Analysis, writer: Writer, read: Collection[int], failed: list[Statement]
) -> list[list[Statement]]:
    """An offer for `repair`: what the writer makes of each statement's own sources, and then the closest source."""
    asked = [(statement, passage) for statement in failed for passage in _passages(request, writer, statement, read)]
    merits: dict[Statement, dict[Statement, float]] = {statement: {} for statement in failed}
    for (statement, passage), candidates in zip(asked, writer.rewrite(request, [p for _, p in asked]), strict=True):
        for candidate in candidates:
            other = ground(request, analysis, writer, candidate, passage)
            if other and other.text != statement.text and analysis.checker.screen(other.text).supported:
                merits[statement][other] = math.exp(candidate.log_likelihood) + _closeness(analysis, other)

    shortlists = {s: sorted(merit, key=merit.__getitem__, reverse=True)[:MOST_CHECKED] for s, merit in merits.items()}
    texts = [other.text for shortlist in shortlists.values() for other in shortlist]
    support = {text: verdict.score for text, verdict in zip(texts, analysis.verdicts(texts), strict=True)}
    return [
        [
            *sorted(shortlists[s], key=lambda other: -merits[s][other] - support[other.text]),
            quote(request, s.sources[0]),
        ]
        for s in failed
    ]


def _passages(request: Request, writer: Writer, statement: Statement, read: Collection[int]) -> list[Passage]:
    """With less to read, a model has less to mix up. A title needs all that was read, too."""
    wider = read if request.one_line else statement.sources
    if writer.writes_prose:  # it offers several wordings of one passage
        return [Passage(tuple(with_exchanges(request.document, sorted(wider))), statement.words, "middle")]
    return [Passage(sentences, 1) for sentences in dict.fromkeys((statement.sources[:1], tuple(sorted(wider))))]


def _closeness(analysis: Analysis, statement: Statement) -> float:
    """The share of its evidence's concepts that a statement keeps, plus the share of its word pairs found there."""
    evidence = " ".join(analysis.document.sentences[index].quoted for index in statement.sources)
    kept, offered = ({mention.id for mention in analysis.finder().find(text)} for text in (statement.text, evidence))
    pairs, known = (set(pairwise(plain_words(text))) for text in (statement.text, evidence))
    return (len(kept & offered) / len(offered) if offered else 1) + len(pairs & known) / max(len(pairs), 1)
