"""Faults that make a written sentence unfit to show, whether or not it is true."""

import re
from collections.abc import Iterable

from summarizers.facts.lexicon import AUXILIARIES, VERBS, stem
from summarizers.methods.generation.writer import can_end, closed
from summarizers.methods.tracing import stems
from summarizers.text.terms import plain_words

REPEAT_OVERLAP = 0.85
SURELY_A_SENTENCE = 14  # words
_POINTS_BACK = re.compile(r"(?:th(?:is|ese|ose|at|ey|eir)|its?|such|the (?:latter|former|other|remaining))\b", re.I)
_POINTS_AT_THE_TEXT = re.compile(
    r"this (?:\S+ ){0,9}?(?:study|trial|case|report|article|paper|review|analysis|patient|(?:wo)?man|\S*year-old)\b",
    re.I,
)
_SUBJECT = re.compile(r"(?:he|she|we|the patient)\b", re.I)
_VERB_AND_OBJECT = re.compile(
    r"\b(?!(?:[Aa]n?|[Nn]o|[Ss]ome|[Mm]ild|with|of)\b)\S+ [a-z]{2,}ed\b(?![.,])"
    r"|\S [a-z]{3,}s (?:an?|the|no|that|to|at|on|from|his|her|\d+)\b|\b(?:includes?|needs?|continues?|remains?)\b"
)
_NAME = re.compile(r"(?<=[a-z.] )[A-Z][a-z]{2,}\b")
_STUTTER = re.compile(r"\b((?:[^\W\d][\w'-]*,? ){1,4}?)(?:and |or )?\1", re.I)


def dangles(sentence: str) -> bool:
    """It opens by pointing back at another sentence, which may not be shown."""
    return bool(_POINTS_BACK.match(sentence)) and not _POINTS_AT_THE_TEXT.match(sentence)


def is_fragment(sentence: str) -> bool:
    words = plain_words(sentence)
    has_verb = any(word in AUXILIARIES or stem(word) in VERBS for word in words) or _VERB_AND_OBJECT.search(sentence)
    is_clause = len(words) > 2 and (has_verb or _SUBJECT.match(sentence) or len(words) >= SURELY_A_SENTENCE)
    return not (is_clause and closed(sentence) == sentence and can_end(sentence))


def stutters(sentence: str, source: str) -> bool:
    """A few words stand twice running, as in "pain and pain", where the source does not have that."""
    spaced = f"{sentence.rstrip('.')} "
    return any(match[0].strip(", ").lower() not in source.lower() for match in _STUTTER.finditer(spaced))


def names(sentence: str) -> set[str]:
    """The stems of the words with a capital, but for the first."""
    return stems(" ".join(_NAME.findall(sentence)))


def repeats(sentence: str, earlier: Iterable[str]) -> bool:
    """One of the earlier sentences has nearly all of its words."""
    own = stems(sentence)
    return any(len(own & stems(other)) >= REPEAT_OVERLAP * len(own) for other in earlier)
