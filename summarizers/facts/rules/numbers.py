"""Numbers that the source lacks, or gives with another unit or comparison sign."""

import re
from collections.abc import Iterator

from summarizers.facts.arithmetic import derivation
from summarizers.facts.lexicon import stems
from summarizers.facts.quantities import Quantity
from summarizers.facts.reading import Statement, Word, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_SHARE = re.compile(r"%|per ?cent|\b100\b|hundred", re.IGNORECASE)
_COUNTED = re.compile(r"/\d| (?:of|out of|in) (?:the )?\d| (?:\w+ )?(?:[a-z]{3,}s|people|men|women|children)\b")
# A time or a date, which a source may write as 0615, "eight", '21 or "October".
_DATED = re.compile(r"\b(?:(?P<time>\d\d?:\d\d)|(?P<date>\d\d?/(?:\d\d?/)?(?:19|20)\d\d)|(?:19|20)(?P<year>\d\d))\b")
_CLOCK = re.compile(r"(?::\d\d)? ?(?:[ap]\.?m\b|o['’]clock)", re.IGNORECASE)
_WORKED_OUT = stems("total all altogether lost gained longer shorter larger smaller nearly about double halve")
_SIDE = {"<": -1, "≤": -1, "": 0, "≥": 1, ">": 1}


def changed_numbers(alignment: Alignment) -> Iterator[Flag]:
    for word, quantity in alignment.claim.numbers:
        if not _may_be_implied(alignment, word, quantity):
            yield from _changed(alignment, word, quantity)


def implied_numbers(alignment: Alignment) -> Iterator[Flag]:
    for word, quantity in alignment.claim.numbers:
        if _may_be_implied(alignment, word, quantity):
            yield from _changed(alignment, word, quantity)


def _may_be_implied(alignment: Alignment, word: Word, quantity: Quantity) -> bool:
    """ "Two drugs" may count a list, and "8 pm" may be written 2000, and a total may take several steps."""
    is_count = word.text.isalpha() and quantity.value < 10
    text, keys = alignment.claim.text, set().union(*(statement.keys for statement in alignment.evidence))
    is_worked_out = any(other.key in _WORKED_OUT - keys for other in alignment.claim.words)
    return is_count or is_worked_out or bool(_CLOCK.match(text, word.end)) or _is_redated(alignment, word)


def _is_redated(alignment: Alignment, word: Word) -> bool:
    """Whether it is part of a time or date in a form that the evidence does not use."""
    said = " ".join(statement.text for statement in alignment.evidence)
    for dated in _DATED.finditer(alignment.claim.text):
        if dated.start() <= word.start < dated.end():
            if dated["year"]:
                return bool(re.search(rf"['’/]{dated['year']}\b", said))
            return all(other.lastgroup != dated.lastgroup for other in _DATED.finditer(said))
    return False


def _changed(alignment: Alignment, word: Word, quantity: Quantity) -> Iterator[Flag]:
    claim, source = alignment.claim, alignment.source
    if quantity.loose or (word.mention and word.mention.id in source.concepts):
        return
    anywhere = [other for other in source.quantities if quantity.same_value(other)]
    stated = [
        (statement, other_word, other)
        for statement in alignment.evidence
        for other_word, other in statement.numbers
        if quantity.same_value(other) and not other.loose
        if quantity.same_unit(other) or _is_of_the_same(claim, word, statement, other_word)
    ]
    fits = any(map(quantity.same_unit, [other for *_, other in stated] or anywhere))
    if not fits and derivation(alignment, quantity):
        return
    if not stated:
        if not fits:
            reason = f"The source does not give {claim.quote(word)}{' in this unit' if anywhere else ''}."
            yield Flag("unit" if anywhere else "number", reason, word.span, alignment.indexes[:1])
        return
    statement, other_word, other = stated[0]
    said, place = statement.text[other_word.start : other_word.end], (statement.index,)
    is_share = any(one.dimension == "%" for one in anywhere) or _SHARE.search(statement.text)
    if not fits:
        yield Flag("unit", f"The source says “{said}”, not {claim.quote(word)}.", word.span, place, conflict=said)
    elif quantity.dimension == "%" and not is_share and _is_count(statement, other_word):
        yield Flag("unit", f"The source gives “{said}” as a count, not a percentage.", word.span, place, conflict=said)
    elif all(_SIDE[quantity.sign] * _SIDE[one.sign] < 0 for *_, one in stated) and not word.negated:
        reason = f"The source says {other.sign} {other.value:g}, not {quantity.sign} {quantity.value:g}."
        yield Flag("sign", reason, word.span, place, conflict=statement.text[: other_word.end])


def _is_of_the_same(claim: Statement, word: Word, statement: Statement, other: Word) -> bool:
    """Milligrams and grams conflict anywhere. Other units must be said of one thing, and be both or neither a time."""
    ours, theirs = (one.quantity.dimension if one.quantity else "" for one in (word, other))
    shared = topic_keys(claim.phrase_of(word)) & topic_keys(statement.phrase_of(other))
    return ours == theirs != "day" or (bool(shared) and (ours == "day") == (theirs == "day"))


def _is_count(statement: Statement, number: Word) -> bool:
    """A ward leaves the percent sign off "sats 88"."""
    return bool(_COUNTED.match(statement.text, number.end))
