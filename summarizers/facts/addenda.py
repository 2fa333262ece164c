"""An addendum has the last word: it may undo a line of the report, or settle what the report left open."""

import re
from collections.abc import Sequence

from summarizers.facts.judgement import LONGEST_QUOTE, ask
from summarizers.facts.lexicon import stems
from summarizers.facts.premise import excerpt
from summarizers.facts.reading import Statement, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag, Verdict
from summarizers.models.entailment import Entailment, Probabilities

SURE, LIKELY = 0.85, 0.5  # the model's probabilities
MOST_READ = 3  # sentences of the addenda
_NOTHING_YET = stems("negative normal clear benign intact unremarkable pending awaited equivocal if")
_CORRECTS = re.compile(r"correct|should (?:read|be|say)|in error|instead|rather than|, not\b|revis|in fact", re.I)


def with_addenda(model: Entailment, alignments: Sequence[Alignment], verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The verdicts, once the model has read the addenda on each claim's subject by themselves."""
    cases = [(alignment, _on_its_subject(alignment)) for alignment in alignments]
    return [
        _revised(*case, verdict, answer) if case[1] else verdict
        for case, verdict, answer in zip(cases, verdicts, ask(model, cases), strict=True)
    ]


def _on_its_subject(alignment: Alignment) -> list[int]:
    said, addenda = topic_keys(alignment.claim.words), alignment.source.addenda
    return [found.index for found in alignment.candidates if found.index in addenda and said & found.keys][:MOST_READ]


def _revised(alignment: Alignment, read: list[int], verdict: Verdict, answer: Probabilities) -> Verdict:
    said, addenda = topic_keys(alignment.claim.words), alignment.source.addenda
    later, indexes = [alignment.source.statements[index] for index in read], tuple(read)
    if answer.entailment >= SURE and all(flag.kind == "entailment" for flag in verdict.flags):
        return verdict if verdict.supported else Verdict(True, answer.entailment, (), indexes)
    if verdict.supported:
        is_in_doubt = _is_overruled(alignment.claim, later, answer)
    else:
        conflicting = [alignment.source.statements[i] for f in verdict.flags if f.conflict for i in f.evidence[:1]]
        reopened = (s.index not in addenda and _reopens(later, s, said) for s in conflicting)
        is_in_doubt = answer.contradiction < LIKELY and len(verdict.flags) == 1 and any(reopened)
    if not is_in_doubt:
        return verdict
    # No more than unverified, as the addendum may be about another level or specimen.
    quote = excerpt(later[0], alignment.claim, LONGEST_QUOTE).rstrip(".")
    flag = Flag("addendum", f"An addendum returns to this: “{quote}”.", None, indexes)
    return Verdict(False, 0.49 * answer.entailment, (flag,), verdict.evidence)


def _is_overruled(claim: Statement, later: list[Statement], answer: Probabilities) -> bool:
    """Read alone, a sentence about something else may seem to conflict, so the model's word is not enough."""
    if answer.contradiction >= SURE and any(_CORRECTS.search(found.text) for found in later):
        return True
    found = set().union(*(statement.keys - _cleared(statement) for statement in later))
    cleared = _cleared(claim)
    return bool(cleared & found) and (cleared <= found or answer.contradiction >= LIKELY)


def _reopens(later: list[Statement], earlier: Statement, subject: set[str]) -> bool:
    return any(_cleared(earlier) & subject & statement.keys for statement in later)


def _cleared(statement: Statement) -> set[str]:
    """What it denies, calls normal or leaves open."""
    phrases = {word.phrase for word in statement.words if word.key in _NOTHING_YET}
    return topic_keys(word for word in statement.words if word.negated or word.phrase in phrases) - _NOTHING_YET
