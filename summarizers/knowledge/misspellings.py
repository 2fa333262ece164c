"""Names of drugs and diseases as people mistype them."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from spellchecker import SpellChecker

from summarizers.knowledge.loading import vocabulary
from summarizers.knowledge.spelling import fold
from summarizers.models.once import once

SHORTEST, LONGEST = 7, 30  # a shorter word is one slip from too many others
SAME_OPENING, LEAST_LIKENESS = 5, 0.85  # five letters tell "hypo" from "hyper"
_BRITISH_ISE = re.compile(r"is(?=e[ds]?$|ing$|ations?$)")  # the dictionary is American


@once
def english() -> SpellChecker:
    return SpellChecker(distance=1)


def corrected(word: str) -> str | None:
    """The name that a mistyped word is one slip from, if it is near no other name or word."""
    word = word.lower()
    if not SHORTEST <= len(word) <= LONGEST or is_real(word):
        return None
    near = _one_slip_from(word)
    concepts = {other: concept for other in near if (concept := vocabulary().match(other).concept)}
    names = [other for other, concept in concepts.items() if other == concept.name.lower()]
    rivals = {fold(other) for other in english().known(near)} - set(map(fold, concepts))
    if len(names) != 1 or len(set(concepts.values())) != 1 or rivals:
        return None
    return None if word.startswith(names[0]) else names[0]  # a further letter may be Latin: "Klebsiella pneumoniae"


def respells(word: str, typed: Iterable[str]) -> bool:
    """Whether the word is what one of the typed words was meant to be. One real word never stands for another."""
    slips = _one_slip_from(word) if len(word) <= LONGEST else set()

    def close(other: str) -> bool:
        same_opening = len(word) >= SHORTEST and word[:SAME_OPENING] == other[:SAME_OPENING]
        return other in slips or (same_opening and SequenceMatcher(None, word, other).ratio() >= LEAST_LIKENESS)

    return word.isalpha() and any(close(other) and len(other) > 3 and not is_real(other) for other in typed)


def _one_slip_from(word: str) -> set[str]:
    """The first letter is seldom wrong."""
    return {near for near in english().edit_distance_1(word) if near[:1] == word[:1] and near.isalpha()}


def is_real(word: str) -> bool:
    match = vocabulary().match(fold(word))
    return bool(match.concept or match.continues) or bool(english().known([word, _BRITISH_ISE.sub("iz", word)]))
