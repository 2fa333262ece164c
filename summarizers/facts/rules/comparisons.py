"""A change in the wrong direction, or a comparison with its groups swapped."""

from collections.abc import Iterator

from summarizers.facts.lexicon import BETTER, DOWN, PIVOTS, UP, WORSE
from summarizers.facts.reading import Statement, Word, topic_keys
from summarizers.facts.rules.context import fit
from summarizers.facts.rules.pairs import paired_numbers, side_by_side
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# Amount and merit are separate scales: less pain is better.
_DIRECTIONS = {
    key: direction
    for keys, direction in {UP: ("amount", 1), DOWN: ("amount", -1), BETTER: ("merit", 1), WORSE: ("merit", -1)}.items()
    for key in keys
}
_NO_DIRECTION_AFTER = ("follow", "followed", "work", "check", "a", "the", "at", "left", "right", "of")
_LEAST_FIT = 0.4


def reversed_comparisons(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    statements = side_by_side(alignment) or alignment.evidence
    for word in _directions(claim):
        if any(other.mention and other.key == word.key for found in alignment.evidence for other in found.words):
            continue  # "gained" for "weight gain"
        scale, way = _DIRECTIONS[word.key]
        counterparts = [
            (fit(claim, word, statement, other) + 0.3 * (other.key == word.key), statement, other)
            for statement in statements
            for other in _directions(statement)
            if _DIRECTIONS[other.key][0] == scale
        ]
        best = max(counterparts, key=lambda counterpart: counterpart[0], default=None)
        if best and best[0] >= _LEAST_FIT:
            _, statement, other = best
            swapped = _are_swapped(_groups(claim, word), _groups(statement, other))
            if swapped != (_DIRECTIONS[other.key][1] != way):
                said = statement.quote(*statement.clause_of(other))
                reason = f"The source has {'the groups' if swapped else 'this'} the other way round: {said}."
                yield Flag("groups" if swapped else "direction", reason, word.span, (statement.index,))
        elif scale == "amount" and statements and way * _way_in_numbers(claim, word, statements[0]) < 0:
            yield Flag("direction", "The source's numbers point the other way.", word.span, (statements[0].index,))


def _way_in_numbers(claim: Statement, word: Word, statement: Statement) -> int:
    """1 or -1 if the statement's numbers show the claim's subject to be higher or lower; 0 if they do not say."""
    subject, baseline = _groups(claim, word)
    ways = {
        1 if one.value > other.value else -1
        for one, other in paired_numbers(statement)
        if one.label & subject and other.label & baseline and not one.label & baseline and not other.label & subject
    }
    words = statement.words
    for start, first, joint, second in zip(words, words[1:], words[2:], words[3:], strict=False):
        if (start.text, joint.text) != ("from", "to") or not first.quantity or not second.quantity or baseline:
            continue
        if claim.keys & topic_keys(words[max(start.position - 3, 0) : start.position]):
            ways.add(1 if second.quantity.value > first.quantity.value else -1)
    return ways.pop() if len(ways) == 1 else 0


def _directions(statement: Statement) -> Iterator[Word]:
    for word in statement.words:
        if word.key not in _DIRECTIONS or word.negated or word.mention:
            continue
        before = statement.words[word.position - 1].text if word.position else ""
        following = statement.words[word.position + 1 : word.position + 3]
        is_bound = len(following) == 2 and following[0].text in ("than", "to") and following[1].quantity
        is_noun = before in _NO_DIRECTION_AFTER and word.text in ("up", "fall", "falls", "lower", "drop", "loss")
        if not is_noun and not (is_bound and word.text in ("more", "less", "fewer", "up", "greater")):
            yield word


def _groups(statement: Statement, word: Word) -> tuple[set[str], set[str]]:
    """The keys before "than" and after it."""
    clause = [other for other in statement.clause_of(word) if not other.bracketed]
    pivot = next((other for other in clause if other.text in PIVOTS), None)
    baseline = statement.phrase_of(pivot) if pivot else []
    subject = topic_keys(other for other in clause if other not in baseline)
    named = topic_keys(other for other in baseline if other is not pivot and not other.bracketed)
    return subject - named, named - subject


def _are_swapped(claimed: tuple[set[str], set[str]], stated: tuple[set[str], set[str]]) -> bool:
    if not stated[1]:
        return bool(claimed[1]) and claimed[1] <= stated[0] and not claimed[0] <= stated[0]
    if not claimed[1]:  # "more common with placebo"
        return stated[1] <= claimed[0] and not stated[0] <= claimed[0]
    return bool(claimed[0] & stated[1] and claimed[1] & stated[0]) and not claimed[1] & stated[1]
