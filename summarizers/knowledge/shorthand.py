"""Ward shorthand and lay words, with every sense that they may have."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from summarizers.errors import InputError

SHIPPED = Path(__file__).with_name("shorthand.txt")
Senses = tuple[str, ...]

_PIECE = re.compile(r"[^\W_]+|\S")
_N = r"(?<![\w./])(\d{1,2})"
_END = r"(?![\w/]|\.\d)"
_TIMES = r"(?i)(?<!\w)(?<!\d )[x×]"
_PERIOD = r"(?:(?:h|hr|hour|d|day|wk|week|mo|month|yr|year)s?|/(?:7|52|12))"
_NO_UNIT = rf"(?![./-]\d| ?[cm]m| (?:more )?{_PERIOD}\b)"
_SIDE_OF = r"(?=[ -](?!(?:of|in|per|to|and|or|is|was|NC)\b)(?:[A-Za-z]|\d(?:st|nd|rd|th))|[<>=]|[,.;)]?$|[,;)])"
# Shorthand with a number in it, or that its neighbours give away.
_PATTERNS = [
    (re.compile(pattern, re.MULTILINE), tuple(senses.split(" | ")))
    for pattern, senses in {
        rf"{_N}/52{_END}": r"\1 weeks",
        rf"{_N}/7{_END}(?<!24/7)": r"\1 days | \1/7",
        rf"{_N}/12{_END}": r"\1 months | \1/12",
        rf"{_N}/24{_END}": r"\1 hours | \1/24",
        rf"{_N}/40{_END}": r"\1 weeks pregnant | \1/40",
        r"(?<![\w.])([1-4]\d)(?:\+([0-6])(?:/40)?|w([0-6])d?)(?![\w/]|\.\d)": r"\1 weeks and \2\3 days",
        r"(?<![\w.$£€])(\d{1,2})(?: ?(?:yo|y/o|y\.o\.|y) ?|/| (?=M,? (?:w|p/w|h/o)))?M\b": r"\1-year-old man",
        r"(?<![\w.])(\d{1,3})(?: ?(?:yo|y/o|y\.o\.|y) ?|/| (?=F,? (?:w|p/w|h/o)))F\b": r"\1-year-old woman",
        r"(?<![\w.])(?<!T )(?<![Tt]emp )(\d{1,2})F\b(?! (?:[Ff]oley|cath|sheath|drain))": r"\1-year-old woman",
        r"^(\d\d) M\b": r"\1-year-old man",
        r"^(\d\d) F\b": r"\1-year-old woman",
        r"(?i)(?<![\w.])(\d{1,3}) ?(?:yo\b|y/o\b|y\.o\.)": r"\1-year-old",
        r"(?i)\bPOD ?#? ?(\d+)": r"postoperative day \1",
        r"(?<![\w/-])d(\d{1,2})\b": r"day \1",
        r"\bHD ?#? ?(\d+)\b": r"hospital day \1",
        r"\bC(\d+) ?D(\d+)\b": r"cycle \1 day \2",
        r"\bG(\d+) ?P(\d)\b": r"gravida \1 para \2",
        r"(?i)\bCKD ?([1-5][ab]?)\b": r"chronic kidney disease stage \1",
        r"(?i)\bA{1,2}[&/]?O ?x ?(\d)": r"alert and oriented to \1",
        r"(?i)\bq ?(\d+(?:-\d+)?) ?(?:h|hrs?|hours?)\b": r"every \1 hours",
        r"\bq(2|3|4|6|8|12|24|48|72)\b(?! ?(?:d|w|m))": r"every \1 hours",
        r"(?i)\bq ?(\d+) ?(?:d|days?)\b": r"every \1 days",
        r"(?i)\bq ?(\d+) ?(?:w|wks?|weeks?)\b": r"every \1 weeks",
        r"(?i)\bq ?(\d+) ?(?:mos?|months?)\b": r"every \1 months",
        r"(?i)\bq ?(\d+) ?min\b": r"every \1 minutes",
        rf"{_TIMES} ?(?=\d+(?:-\d+)? ?(?:more )?{_PERIOD}\b)": "for",
        rf"{_TIMES}1\b{_NO_UNIT}": "once",
        rf"{_TIMES}([2-9])\b{_NO_UNIT}": r"\1 times",
        r"(?<![\w.])(\d+) ?[uU]\b(?!/)": r"\1 units",
        rf"(?<![\w/.&-])(?<!\d )(?<!\b[A-Z] )R{_SIDE_OF}|(?<=\d )R(?= [a-z]{{3}})|(?<=L[<>=])R\b": "right",
        rf"(?<![\w/.&-])(?<!\d )(?<!\b[A-Z] )L{_SIDE_OF}|(?<=R[<>=])L\b": "left",
        r"(?<![^\s(/])\?(?=[A-Za-z])": "possible",
        r"(?<!\w)#(?=NOF\b)": "fractured",
        r"(?i)\bpen(?=[ -]allerg)": "penicillin",
        r"↑+": "increased",
        r"↓+": "decreased",
    }.items()
]


@dataclass(frozen=True)
class Shorthand:
    start: int
    end: int
    text: str  # as written
    senses: Senses  # the commonest first


def find_shorthand(text: str) -> list[Shorthand]:
    """From left to right, without overlaps; the longest reading wins, and a listed one before a pattern."""
    candidates = [*_glossary(os.environ.get("SECOND_OPINION_SHORTHAND", "")).find(text), *_by_pattern(text)]
    found: list[Shorthand] = []
    for candidate in sorted(candidates, key=lambda short: (short.start, -short.end)):
        if not found or candidate.start >= found[-1].end:
            found.append(candidate)
    return found


def _by_pattern(text: str) -> Iterator[Shorthand]:
    for pattern, senses in _PATTERNS:
        for match in pattern.finditer(text):
            yield Shorthand(*match.span(), match[0], tuple(map(match.expand, senses)))


class _Glossary:
    def __init__(self, entries: dict[str, Senses]) -> None:
        self._entries = entries
        self._lengths: dict[str, set[int]] = {}  # of the forms, by their first word or sign
        for form in entries:
            self._lengths.setdefault(_PIECE.findall(form.lower())[0], set()).add(len(form))

    def find(self, text: str) -> Iterator[Shorthand]:
        for piece in _PIECE.finditer(text):
            start = piece.start()
            for length in self._lengths.get(piece[0].lower(), ()):
                written = text[start : start + length]
                form = written.replace("’", "'")
                senses = self._entries.get(form) or self._entries.get(form.lower())
                if senses and _stands_alone(text, start, start + len(written)):
                    yield Shorthand(start, start + len(written), written, senses)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Not part of a word, a contraction or a date. A final slash may touch its word, as in "w/pain"."""
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    if text[start].isdigit() and (before[-1:] in ("/", ".") or after[:1] == "/"):
        return False
    return not re.search(r"\w['’]?$", before) and (text[end - 1] == "/" or not after[:1].isalnum())


@cache
def _glossary(own: str) -> _Glossary:
    entries = dict(_entries(SHIPPED, SHIPPED.read_text("utf-8")))
    if own:
        from summarizers.text.readers.decoding import decoded

        path = Path(own).expanduser()
        try:
            text = decoded(path.read_bytes())
        except (OSError, InputError) as error:
            raise InputError(f"The shorthand list {path} could not be read: {error}") from error
        entries |= _entries(path, text)
    return _Glossary(entries)


def _entries(path: Path, text: str) -> Iterator[tuple[str, Senses]]:
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip() and not line.lstrip().startswith("#"):
            left, _, right = line.partition("=")
            forms, senses = [form.strip() for form in left.split(",")], tuple(s.strip() for s in right.split("|"))
            if not all(forms) or not all(senses):
                raise InputError(f"{path}, line {number}: Write it as `short form = sense | another sense`.")
            yield from ((form, senses) for form in forms)
