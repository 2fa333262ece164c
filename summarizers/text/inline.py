"""Finds the lines inside a line: pasting often runs sections, list entries and speakers' turns together."""

import re
from collections.abc import Iterator
from itertools import pairwise

from summarizers.text import headings
from summarizers.text.document import Genre
from summarizers.text.labels import LABEL, SPEAKER, known_labels, turn_at
from summarizers.text.paperwork import FAREWELL, GREETING, IDENTIFIER, says_something
from summarizers.text.wordlists import word_set

FRONT = 300  # characters at each end of a line
_BULLET = re.compile(
    r"(?<=\s)[•▪◦●‣]|(?:(?<=\s\s)|(?<=[.:]\s))[-*] ?(?=[A-Za-z]{2})|(?<=\s)#(?:\d{1,2}\.)? ?(?=[A-Z]\w)"
)
_ORDINAL = re.compile(
    r"(?<!\S)(?P<open>[(#]?)(?P<count>\d{1,2}|[ivx]{2,4}|[A-Za-z])(?P<close>\.?\)|\.|(?<=\d)-(?= ))"
    r"(?:\s+(?=[^\W\d]|\d+[a-z ])|(?<=\d\.)(?=[A-Z][a-z]))"
)
_AFTER_GAP = re.compile(r"(?:\s{2,}|\t)(?=[A-Z])")
_AFTER_BAR = re.compile(r"\| +(?=\w)")
_LEAD_IN = re.compile(r"(?<=[a-z]\. )(?:[A-Z][\w -]+:|Plan)\s+$")
_SOAP = re.compile(r"S: (?>.*? (O: ))(?>.*? (A(?:/P)?: )).*? (P: )")
_ROMAN = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]
_HEADER_PART = re.compile(
    r"\b(?:DOB|MRN|NHS No|Date(?: of \w+)?):? +[A-Z]?\d[\d/. -]*\d +(?=[A-Z])"
    r"|\b(?=(?:Patient(?: Name)?|Client|Pt): [A-Z])|\bDear (?:\w+\.? ){0,2}?\w+(?:, +| +(?=Re:))"
)
_LAST_PART = re.compile(r"(?<= )(?:Electronically signed\b|P\.?S\.? (?=[A-Z][a-z]))")
_AFTER_STOP = re.compile(r"(?<=[.?!])\s+(?=[A-Z])")
# A number after one of these is its value, not the next entry's.
_COUNTED = word_set("type stage grade class day week bed ward level cycle dose visit vitamin hepatitis group part of x")


def line_starts(text: str, start: int, end: int, genre: Genre) -> dict[int, bool]:
    """The offsets inside the line at which another begins, and whether that one is a list's entry."""
    if genre == "dialogue":
        named = turn_at(text, start, end)  # "Ward Nurse:" is one speaker
        return {turn.start(): False for turn in SPEAKER.finditer(text, named.end if named else start + 1, end)}
    if genre == "article":
        return {}
    if text.find("|", start, end) >= 0:  # a table's row stays whole, and a header is parted from the alerts beside it
        bars = _AFTER_BAR.finditer(text, start, end) if IDENTIFIER.search(text, start, end) else ()
        return {bar.end(): False for bar in bars if says_something(text[bar.end() : bar.end() + 80].partition("|")[0])}
    starts = dict.fromkeys(sorted({start, *_sections(text, start, end), *_paperwork(text, start, end)}), False)
    for first, last in pairwise([*starts, end]):
        starts |= dict.fromkeys([*_bulleted(text, first, last), *_counted(text, first, last, genre)], True)
    lead_ins = (_LEAD_IN.search(text, max(start, at - 50), at) for at, is_entry in starts.items() if is_entry)
    starts |= {lead_in.start(): False for lead_in in lead_ins if lead_in and lead_in.start() not in starts}
    del starts[start]
    return dict(sorted(starts.items()))


def _sections(text: str, start: int, end: int) -> Iterator[int]:
    for label in known_labels(text, start, end):
        is_section = label.kind in (*headings.CLINICAL, "general") and (
            label.text.isupper() or not headings.FIELD.fullmatch(label.text)
        )
        if is_section and not text[max(start, label.start - 2) : label.start].startswith((";", ",")):
            yield label.start
    if soap := _SOAP.match(text, start, end):
        yield from map(soap.start, (1, 2, 3))


def _paperwork(text: str, start: int, end: int) -> Iterator[int]:
    """Round a header's fields, a greeting and a sign-off."""
    front = min(end, start + FRONT)
    if IDENTIFIER.search(text, start, front):  # a header's fields, and then perhaps the allergies
        yield from (gap.end() for gap in _AFTER_GAP.finditer(text, start, front) if LABEL.match(text, gap.end()))
    if not start and end > FRONT / 2:
        yield from (edge for part in _HEADER_PART.finditer(text, 0, front) for edge in (part.start(), part.end()))
    comma = text.find(", ", start, min(end, start + 60))
    if comma > 0 and text[comma + 2 : comma + 3].isupper() and GREETING.fullmatch(text, start, comma):
        yield comma + 2
    last = max(start, end - FRONT)
    yield from (
        stop.end() for stop in _AFTER_STOP.finditer(text, last, end) if FAREWELL.fullmatch(text, stop.end(), end)
    )
    yield from (part.start() for part in _LAST_PART.finditer(text, last, end))


def _bulleted(text: str, start: int, end: int) -> list[int]:
    """One mark alone is a dash or a fracture, unless it follows a colon or the line opens with the same."""
    if "○" in text[start:end] and "●" in text[start:end]:  # radio buttons
        return []
    marks = [bullet.start() for bullet in _BULLET.finditer(text, start, end)]
    if len(marks) == 1 and text[start] != text[marks[0]] and not text[start : marks[0]].rstrip().endswith(":"):
        return []
    return marks


def _counted(text: str, start: int, end: int, genre: Genre) -> list[int]:
    """Entries that count up in one style, from a first that opens the line or follows a colon or a full stop."""
    lists: list[list[int]] = []
    open_lists: dict[tuple[str, ...], tuple[list[int], int]] = {}  # by style, with the last entry's number
    for mark in _ORDINAL.finditer(text, start, end):
        count = mark["count"]
        if text[mark.end()].islower() and (count.isupper() or (mark["open"] and genre != "note")):
            continue  # "E. coli", or the clauses of one sentence
        system, number = _numbering(count)
        style = (mark["open"], system, mark["close"])
        before = (text[max(start, mark.start() - 40) : mark.start()].lower().split() or [":"])[-1]
        entries, last = open_lists.get(style, ([], -2))
        names_specimen = count == "A" and before not in _COUNTED and ":" in text[mark.end() : mark.end() + 80]
        if mark.start() == start or (
            number == 1 and (before[-1] in ":.-" or headings.kind_of(before) or names_specimen)
        ):
            lists.append(entries := [])
        elif number != last + 1 or (before in _COUNTED and mark["close"] == "."):
            continue
        entries.append(mark.start())
        open_lists[style] = entries, number
    return [offset for entries in lists if len(entries) > 1 for offset in entries]


def _numbering(count: str) -> tuple[str, int]:
    """The first count of its system, and its place in that."""
    if count.isdigit():
        return "1", int(count)
    if count in _ROMAN:
        return "i", _ROMAN.index(count) + 1
    return "A" if count.isupper() else "a", ord(count[0].lower()) - ord("a") + 1
