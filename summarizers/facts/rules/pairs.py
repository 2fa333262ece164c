"""Numbers that a sentence sets side by side, and the words that tell them apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, takewhile

from summarizers.facts.reading import Statement, Word, topic_keys

_MOST_NUMBERS = 16  # more is a table, whose rows cannot be told apart


@dataclass(frozen=True)
class Labelled:
    word: Word
    value: float
    label: set[str]


def paired_numbers(statement: Statement) -> Iterator[tuple[Labelled, Labelled]]:
    """ "8% of the drug group and 13% of the placebo group" gives 8 for "drug" and 13 for "placebo", both ways round."""
    numbers = [(w, q) for w, q in statement.numbers if not q.loose and not w.mention and not w.bracketed]
    if len(numbers) > _MOST_NUMBERS:
        return
    for (first, one), (second, two) in combinations(numbers, 2):
        if first.phrase == second.phrase or one.dimension != two.dimension or one.same_value(two):
            continue
        labels = _labels_in_order(statement, first, second) or _labels_beside(statement, first, second)
        pair = (
            Labelled(first, one.value * one.size, labels[0] - labels[1]),
            Labelled(second, two.value * two.size, labels[1] - labels[0]),
        )
        if pair[0].label and pair[1].label:
            yield pair
            yield pair[1], pair[0]


def _sides(statement: Statement, word: Word) -> tuple[list[Word], list[Word]]:
    phrase = [other for other in statement.phrase_of(word) if topic_keys([other]) and not other.bracketed]
    return [w for w in phrase if w.position < word.position], [w for w in phrase if w.position > word.position]


def _labels_beside(statement: Statement, first: Word, second: Word) -> tuple[set[str], set[str]]:
    """The second phrase leaves out what the two share, so its shape shows where the first one's label is."""
    (before, after), (second_before, second_after) = _sides(statement, first), _sides(statement, second)
    if after and not any(word.is_verb for word in after):  # a verb after the second label is said of both
        second_after = list(takewhile(lambda word: not word.is_verb, second_after))[: len(after) + 1]
    label = (before[-len(second_before) - 1 :] if second_before else []) + (after if second_after else [])
    if second_after and not after and not second_before:
        label = before[-len(second_after) :]
    return topic_keys(label), topic_keys(second_before + second_after)


def _labels_in_order(statement: Statement, first: Word, second: Word) -> tuple[set[str], set[str]] | None:
    """For "12% and 20% with A and B, respectively"."""
    words = [word for word in statement.words if not word.bracketed]
    if all(word.text != "respectively" for word in words):
        return None
    names = [word for word in words if word.text == "and" or word.quantity or topic_keys([word])]
    lists = [
        ({left.key}, {right.key})
        for left, joint, right in zip(names, names[1:], names[2:], strict=False)
        if joint.text == "and" and not left.quantity and not right.quantity
    ]
    return lists[0] if len(lists) == 1 and second.phrase == first.phrase + 1 else (set(), set())
