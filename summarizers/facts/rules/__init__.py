"""Exact checks of what the entailment model overlooks. Each takes a claim with its evidence and yields flags."""

from collections.abc import Callable, Iterable

from summarizers.facts.rules.attribution import misplaced_predicates
from summarizers.facts.rules.certainty import invented_significance, lost_hedges
from summarizers.facts.rules.contrasts import contrary_words
from summarizers.facts.rules.designs import miscast_text
from summarizers.facts.rules.excerpts import half_truths, misleading_cuts
from summarizers.facts.rules.groups import swapped_groups
from summarizers.facts.rules.headings import borrowed_headings, lost_headings
from summarizers.facts.rules.numbers import changed_numbers, implied_numbers
from summarizers.facts.rules.questions import false_premises, is_question
from summarizers.facts.rules.schedules import changed_schedules
from summarizers.facts.rules.terms import invented_denials, unknown_names, unknown_terms
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag, distinct

Rule = Callable[[Alignment], Iterable[Flag]]

# These fail any claim.
EXACT: tuple[Rule, ...] = (
    changed_schedules,
    swapped_groups,
    invented_significance,
    lost_headings,
    borrowed_headings,
    misleading_cuts,
    half_truths,
    invented_denials,
    miscast_text,
)
# These fail a claim that keeps to the source's words. In a paraphrase they are only doubts.
LITERAL: tuple[Rule, ...] = (changed_numbers, unknown_names, contrary_words)
# These only name the doubtful words of a claim that the model fails.
HINTS: tuple[Rule, ...] = (implied_numbers, unknown_terms)


def apply_rules(alignment: Alignment) -> tuple[Flag, ...]:
    """Hedges and predicates can be followed only in the source's own words. In a paraphrase they are the model's."""
    if is_question(alignment.claim.text):
        return _flags(alignment, [false_premises])
    return _flags(alignment, (*LITERAL, lost_hedges, *EXACT) if alignment.is_literal else EXACT)


def doubts(alignment: Alignment) -> tuple[Flag, ...]:
    """Flags that stand unless the entailment model is sure of the claim."""
    return _flags(alignment, [misplaced_predicates] if alignment.is_literal else LITERAL)


def hints(alignment: Alignment) -> tuple[Flag, ...]:
    return _flags(alignment, HINTS)


def _flags(alignment: Alignment, rules: Iterable[Rule]) -> tuple[Flag, ...]:
    """The plainer rules come first."""
    return distinct(flag for rule in rules for flag in rule(alignment))
