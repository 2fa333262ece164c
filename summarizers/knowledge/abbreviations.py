"""The abbreviations that a text defines, matched to their long forms after Schwartz and Hearst (2003)."""

import re

_SHORT = r"(?P<short>(?=[\w-]{0,8}[A-Z])[^\W_][\w-]{0,8}[^\W_])"
_LONG = r"(?P<long>[^\W\d_][^\n().,;:=\[\]]{3,80})"
_AFTER_LONG_FORM = re.compile(rf"[(\[]{_SHORT}(?=[)\];,])")
_BEFORE_LONG_FORM = re.compile(rf"(?<![\w-]){_SHORT}(?: ?[:=] ?| \(|, | [-–—] ){_LONG}")
_LONGEST_LONG_FORM = 120


def find_abbreviations(text: str) -> dict[str, str]:
    """Short form to long form, from "long form (SF)", "SF (long form)" and "SF: long form". The first one holds."""
    found: dict[str, str] = {}
    for match in _AFTER_LONG_FORM.finditer(text):
        before = text[max(match.start() - _LONGEST_LONG_FORM, 0) : match.start()]
        if long := _long_form(match["short"], re.split(r"[.,;:]\s|[\n()\[\]]", before)[-1].strip()):
            found.setdefault(_singular(match["short"]), long)
    for match in _BEFORE_LONG_FORM.finditer(text):
        short, long = match["short"], match["long"].strip()
        if sum(map(str.isupper, short)) > 1 and _long_form(short, long) == long and _has_initials(short, long):
            found.setdefault(_singular(short), long)
    return found


def _singular(short: str) -> str:
    return short[:-1] if len(short) > 2 and short[-1] == "s" and short[-2].isupper() else short


def _has_initials(short: str, long: str) -> bool:
    """Tells a glossary's "BP: blood pressure" from a note's "BP: better than previously recorded"."""
    return sum(word[0].lower() not in short.lower() for word in long.split() if len(word) > 3) == 0


def _long_form(short: str, candidate: str) -> str | None:
    """The shortest end of the candidate that holds the short form's letters in order, the first starting a word."""
    letters = [letter.lower() for letter in _singular(short) if letter.isalnum()]
    words = list(re.finditer(r"[^\W_]+", candidate))
    initials = words[-len(letters) :]
    if [word[0][0].lower() for word in initials] == letters:
        return candidate[initials[0].start() :]
    position = len(candidate)
    for index in reversed(range(len(letters))):
        position -= 1
        while position >= 0 and (
            candidate[position].lower() != letters[index]
            or (index == 0 and candidate[position - 1 : position].isalnum())
        ):
            position -= 1
        if position < 0:
            return None
    long = candidate[position:]
    fits = len(long) > len(short) + 1 and len(long.split()) <= min(len(letters) + 5, 2 * len(letters))
    return long if fits and short not in long.split() else None
