"""Replaces a sentence that fails the fact check: with the best candidate that passes, or else with the source's own."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from summarizers.facts.review import Reviewer
from summarizers.methods.generation.grounding import ground, quote
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement
from summarizers.text.terms import plain_words

MOST_CHECKED = 3  # candidates a sentence that go to the entailment model


def repair(
    request: Request, writer: Writer, statements: Sequence[Statement], read: Collection[int]
) -> dict[Statement, Statement]:
    """For each statement that fails, the one to stand in its place."""
    reviewer = request.shared(Reviewer)
    written = [statement for statement in statements if not statement.quoted]
    verdicts = reviewer.verdicts([statement.text for statement in written])
    failed = [statement for statement, verdict in zip(written, verdicts, strict=True) if not verdict.supported]
    asked = [(statement, passage) for statement in failed for passage in _passages(request, statement, read)]

    merits: dict[Statement, dict[Statement, float]] = {statement: {} for statement in failed}
    for (statement, passage), drafts in zip(asked, writer.rewrite(request, [p for _, p in asked]), strict=True):
        for draft in drafts:
            candidate = ground(request, draft, passage)
            if candidate and candidate.text != statement.text and reviewer.checker.screen(candidate.text).supported:
                merits[statement][candidate] = math.exp(draft.log_likelihood) + _closeness(request, candidate)

    shortlists = {s: sorted(merit, key=merit.__getitem__, reverse=True)[:MOST_CHECKED] for s, merit in merits.items()}
    texts = [candidate.text for shortlist in shortlists.values() for candidate in shortlist]
    judged = dict(zip(texts, reviewer.verdicts(texts), strict=True))
    mended = {}
    for statement, shortlist in shortlists.items():
        passing = {c: merits[statement][c] + judged[c.text].score for c in shortlist if judged[c.text].supported}
        best = max(passing, key=passing.__getitem__, default=quote(request, statement.sources[0]))
        mended[statement] = replace(best, replaces=statement.text)
    return mended


def _passages(request: Request, statement: Statement, read: Collection[int]) -> list[Passage]:
    """With less to read, a model has less to mix up. A title needs all that was read, too."""
    wider = read if request.one_line else statement.sources
    return [Passage(sentences, 1) for sentences in dict.fromkeys((statement.sources[:1], tuple(sorted(wider))))]


def _closeness(request: Request, candidate: Statement) -> float:
    """The share of its evidence's concepts that a candidate keeps, plus the share of its word pairs found there."""
    evidence = " ".join(request.document.sentences[index].quoted for index in candidate.sources)
    finder = request.shared(Reviewer).finder
    kept, offered = ({mention.id for mention in finder.find(text)} for text in (candidate.text, evidence))
    pairs, known = (set(pairwise(plain_words(text))) for text in (candidate.text, evidence))
    return (len(kept & offered) / len(offered) if offered else 1) + len(pairs & known) / max(len(pairs), 1)
