"""A model that writes in word pieces may start to copy a word and end it as another: "pharmacological-led"."""

from collections import defaultdict
from difflib import SequenceMatcher
from itertools import pairwise

from summarizers.knowledge.misspellings import SAME_OPENING, is_real
from summarizers.knowledge.spelling import WORD, fold
from summarizers.text.wordlists import FUNCTION_WORDS

LEAST_LIKENESS = 0.75  # of two forms of one word, such as "hypertensive" and "hypertension"


def has_miscopied_word(text: str, source: str) -> bool:
    """Whether a word that the source lacks opens like one that it has, and is no word or takes its place."""
    written, typed = ([fold(word) for word in WORD.findall(part)] for part in (text, source))
    known, alike = set(typed), defaultdict(set)
    for word in known:
        alike[word[:SAME_OPENING]].add(word)
    pairs = set(pairwise(typed))
    for word, spelled, after in zip(written, WORD.findall(text), [*written[1:], ""], strict=False):
        others = set() if word in known or not word.isalpha() else alike[word[:SAME_OPENING]]
        unlike = [other for other in others if SequenceMatcher(None, word, other).ratio() < LEAST_LIKENESS]
        in_its_place = after not in FUNCTION_WORDS and any((other, after) in pairs for other in unlike)
        if in_its_place or (unlike and not is_real(spelled.lower())):
            return True
    return False
