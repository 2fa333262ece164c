"""Results given as "37.5% versus 17.5%", whose groups are named elsewhere in the sentence."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from summarizers.facts.lexicon import DOWN, PIVOTS, UP
from summarizers.facts.reading import Statement, Word, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_VERSUS = re.compile(r"(?: ?(?:± ?[\d.]+ ?\w*%?|[(\[][^)\]]*[)\]]))?,? (?:vs?\.?|versus|compared (?:with|to)) ")


class Result(NamedTuple):
    subject: Word  # the number of the group that the sentence is about
    baseline: Word  # and that of the group it is compared with
    label: set[str]  # the words for the latter
    is_in_order: bool  # some authors put the baseline first, which a "higher" or "lower" gives away


def swapped_groups(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    claimed = list(_results(claim))
    for statement in alignment.evidence[:2]:
        for result in (result for result in _results(statement) if result.is_in_order):
            for word, _ in claim.numbers:
                is_baseline = word.key == result.baseline.key
                is_stated = is_baseline or word.key == result.subject.key
                if is_stated and _is_given_to_baseline(claim, word, claimed, result, statement) == (not is_baseline):
                    said = statement.text
                    reason = f"The source gives {claim.quote(word)} for the other group."
                    yield Flag("groups", reason, word.span, (statement.index,), conflict=said)


def _is_given_to_baseline(
    claim: Statement, word: Word, claimed: list[Result], result: Result, statement: Statement
) -> bool | None:
    """None where the claim does not say."""
    for own in claimed:
        if word is own.subject or word is own.baseline:
            is_alike = bool(own.label & result.label)
            is_known = is_alike or (bool(own.label) and bool(result.label) and own.label <= statement.keys)
            return (word is own.baseline) == is_alike if is_known else None
    phrase = claim.phrase_of(word)
    named = topic_keys(other for other in phrase if not other.is_verb)
    if named & result.label:
        # In "37.5% more than placebo", the label is not the number's.
        return None if sum(bool(other.quantity) for other in phrase) > 1 else True
    is_in_its_words = bool(named) and named <= statement.keys
    return False if is_in_its_words and all(other.text not in PIVOTS for other in phrase[:1]) else None


def _results(statement: Statement) -> Iterator[Result]:
    numbers = [(word, quantity) for word, quantity in statement.numbers if not quantity.loose and not word.mention]
    taken = -1
    for index, (first, one) in enumerate(numbers):
        for second, other in numbers[index + 1 : index + 4]:
            is_pair = _VERSUS.fullmatch(statement.text, first.end, second.start) and one.value != other.value
            if not is_pair or first.position <= taken or _has_own_label(statement, second):
                continue
            taken = second.position
            before = [word for word in statement.words[: first.position] if not word.bracketed]
            pivot = next((word for word in reversed(before) if word.text in PIVOTS), None)
            ahead = [word for word in before if not pivot or word.position < pivot.position]
            named = statement.phrase_of(pivot) if pivot else []
            label = topic_keys(w for w in named if w is not pivot and w in before) - topic_keys(ahead)
            ways = {word.key in UP for word in ahead if word.key in UP | DOWN and word.clause == first.clause}
            yield Result(first, second, label, ways != {one.value < other.value})


def _has_own_label(statement: Statement, number: Word) -> bool:
    return any(word.text in ("in", "with", "on", "for", "of") for word in statement.words[number.position + 1 :][:1])
