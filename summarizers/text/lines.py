"""Undoes hard wrapping: a text's printed lines become the lines that its writer meant."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from summarizers.text import headings
from summarizers.text.sentences import STOP, ends_sentence
from summarizers.text.wordlists import CONNECTIVES

_ROLE = (
    r"(?:doctor|dr|physician|clinician|provider|nurse|therapist|interviewer|patient|patient_guest|guest_\w+|"
    r"caregiver|speaker[ _]?\d+)"
)
SPEAKER = re.compile(rf"\[{_ROLE}\]:?|\b{_ROLE}:|\bDr\.? \w+:", re.IGNORECASE)
LABEL = re.compile(r"(?P<label>[^\W\d_][\w/&’'() -]{0,45}):(?=\s|$)")
MARKER = re.compile(
    r"[•·▪◦●○‣■]\s*|[-–—*+]\s+|-(?=[A-Z][a-z])|(?:\(?(?P<number>\d{1,3})\.?[.)]|\(?(?:[a-h]|[ivx]{1,4})[.)])\s+"
)
CELL_GAP = re.compile(r" ?[\t|][\t| ]*| {3,}")
_VALUE = re.compile(r"[<>]?\d[\d.,/]*(?: ?[%a-zA-Zµμ/°]{1,7})?")
_PRINTED_LINE = re.compile(r"[^\s\ufeff][^\r\n\f\v\u2028\u2029]*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|[\f\u2029]")
WIDEST_WRAP = 160


@dataclass
class Line:
    start: int  # of the list marker, if there is one
    body: int
    end: int
    after_blank: bool
    runs_on: bool = False  # a new sentence, but still the paragraph or list item of the line above

    @property
    def is_item(self) -> bool:
        return self.body > self.start


def logical_lines(text: str) -> list[Line]:
    lines: list[Line] = []
    next_number = 1
    for run in _runs(text):
        printed = [text[line.start : line.end] for line in run]
        width = _wrap_width(printed)
        for index, line in enumerate(run):
            above, here = printed[index - 1] if index else "", printed[index]
            full = bool(width) and len(above) + 1 + len(here.split()[0]) > 0.8 * width
            finished = bool(above) and _ends_with_stop(text, run[index - 1], line)
            joined = bool(above) and not finished and _continues(above, here, full)
            if marker := MARKER.match(here):
                number = int(marker["number"] or 0)
                # A wrapped line may begin "28. The" or "- 10 mg".
                in_sequence = number in (1, next_number) if number else not (above[-1:] + here[2:3]).isdigit()
                if in_sequence or not joined:
                    line.body, joined = line.start + marker.end(), False
                    next_number = number + 1 if number else next_number
            if joined:
                lines[-1].end = line.end
            else:
                line.runs_on = finished and full and not line.is_item
                lines.append(line)
    return lines


def _runs(text: str) -> Iterator[list[Line]]:
    """Printed lines, grouped between blank ones. Each speaker's turn begins a line."""
    run: list[Line] = []
    for match in _PRINTED_LINE.finditer(text):
        if run and _BLANK_LINE.search(text, run[-1].end, match.start()):
            yield run
            run = []
        turns = [turn.start() for turn in SPEAKER.finditer(text, *match.span())]
        starts = sorted({match.start(), *(turns if len(turns) > 1 else ())})
        for start, end in zip(starts, [*starts[1:], match.end()], strict=True):
            run.append(Line(start, start, start + len(text[start:end].rstrip()), after_blank=not run))
    if run:
        yield run


def _wrap_width(printed: list[str]) -> int:
    """The column at which these lines were wrapped, or 0 if they look like entries of a list."""
    width = max(map(len, printed))
    if len(printed) < 2 or width > WIDEST_WRAP:
        return 0
    punctuated = any(STOP.search(line, 4) for line in printed)
    lower_starts = any(line[0].islower() for line in printed[1:])
    if not punctuated:
        return width if width >= 60 and lower_starts else 0
    if lower_starts and not all(line[0].islower() for line in printed):
        return width
    # In capitals, only a sentence that ends in mid-line or a dangling word gives wrapping away.
    flowing = any(re.search(r"[^\W\d]{3}\. +\w", line) or _dangles(line) for line in printed)
    return width if width >= 60 or (flowing and width >= 30) else 0


def _dangles(line: str) -> bool:
    last = line.rsplit(maxsplit=1)[-1]
    named_letter = last == "A" and not line.isupper()
    return (last.lower() in CONNECTIVES - {"no"} and not named_letter) or bool(re.search(r"[,(=<>±]$|[a-z]{2}-$", last))


def _ends_with_stop(text: str, line: Line, below: Line) -> bool:
    stops = STOP.finditer(text, max(line.start, line.end - 40), below.end)
    stop = next((stop for stop in stops if stop.end() >= line.end), None)
    return stop is not None and stop.end() == line.end and ends_sentence(text, stop, below.end)


def _continues(above: str, here: str, full: bool) -> bool:
    if SPEAKER.match(here) or above[0] == "#" or here[0] == "#" or _is_row(above) or _is_row(here):
        return False
    if _dangles(above) and not (LABEL.match(above) and LABEL.match(here)):
        return True
    if _VALUE.fullmatch(here) and len(above.split()) <= 4 and not (above[-1].isdigit() or _is_heading(above)):
        return True  # a pasted table often has each cell on a line of its own
    if _is_heading(above) or (_is_heading(here) and not here.islower()) or above.endswith(":"):
        return False
    label = LABEL.match(here)
    if label and len(label["label"].split()) <= 3 and not here[0].islower():
        return False
    opens_prose = here[0].islower() and (len(above) > WIDEST_WRAP or here.split()[0] in CONNECTIVES - {"no", "not"})
    return full or opens_prose


def _is_row(line: str) -> bool:
    return len(CELL_GAP.findall(line)) >= 2


def _is_heading(line: str) -> bool:
    return len(line) < 70 and headings.is_known(headings.title_of(line))
