"""Exact checks. Each takes a claim aligned with its evidence and yields flags."""

from summarizers.facts.rules.attribution import misplaced_numbers, misplaced_predicates, misplaced_terms
from summarizers.facts.rules.certainty import invented_significance, lost_hedges
from summarizers.facts.rules.comparisons import reversed_comparisons
from summarizers.facts.rules.conditions import lost_conditions
from summarizers.facts.rules.contrasts import contrary_words
from summarizers.facts.rules.headings import borrowed_headings, lost_headings
from summarizers.facts.rules.negation import changed_negations
from summarizers.facts.rules.numbers import changed_numbers
from summarizers.facts.rules.questions import false_premises, is_question
from summarizers.facts.rules.terms import unknown_terms
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

RULES = (
    changed_numbers,
    unknown_terms,
    contrary_words,
    lost_headings,
    borrowed_headings,
    changed_negations,
    invented_significance,
    reversed_comparisons,
    lost_hedges,
    lost_conditions,
    misplaced_numbers,
    misplaced_terms,
    misplaced_predicates,
)


def apply_rules(alignment: Alignment) -> tuple[Flag, ...]:
    """One flag for each stretch of doubtful words; the plainer rules come first."""
    flags: dict[object, Flag] = {}
    for rule in (false_premises,) if is_question(alignment.claim.text) else RULES:
        for flag in rule(alignment):
            flags.setdefault(flag.span or flag.kind, flag)
    return tuple(flags.values())
