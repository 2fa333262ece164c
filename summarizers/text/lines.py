"""A text's printed lines become the lines that its writer meant: wrapped ones are joined, run-together ones parted."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from summarizers.text.document import Genre
from summarizers.text.headings import is_status
from summarizers.text.inline import line_starts
from summarizers.text.labels import turn_at
from summarizers.text.sentences import STOP, ends_sentence, is_finished
from summarizers.text.source_text import SourceText
from summarizers.text.wrapping import Wrapping

MARKER = re.compile(
    r"(?P<bullet>(?:[•·▪◦‣]|○(?!.{0,99}●)|●(?!.{0,99}○)|■(?!.{0,99}□))\s*"
    r"|(?:--|[-–—*])\s+|[-*](?=[A-Z][a-z]+\b(?!.{0,99}\*)))"
    r"|(?P<sign>\+\s+|-(?=[A-Za-z]))|\(?(?P<number>\d{1,3})(?:(?:\.?[.)]|[/-](?= [^\d\s]))\s+|\.(?=[A-Z][a-z]))"
    r"|(?P<letter>\(?(?:[a-h]|[ivx]{1,4})[.)]\s+)|(?P<part>\(?[A-Z][.)]\s+(?=[A-Z\d]))"
    r"|(?P<problem>#(?:\d{1,2}[.):]?)?\s*(?=[^\s#]))"
)
BULLETS = ("bullet", "sign")
_PRINTED_LINE = re.compile(r"[^\s\ufeff][^\r\n\f\v\u2028\u2029]*")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r\r|[\f\u2029]")
_REMARK = re.compile(
    r"\((?:[^()]|\([^()]*\)){4,200}\)\.?|\[[^\[\]]{4,200}\]\.?|(?:Patient|Pt) (?:not taking|taking differently).*"
)


@dataclass
class Line:
    start: int  # of the list marker, if there is one
    end: int
    after_blank: bool = False
    indent: int = 0
    label: str = ""  # what the file's format says that it is
    marker: str = ""  # the style of its list marker: a group's name in MARKER
    body: int = 0  # where its words begin
    runs_on: bool = False  # a new sentence, but still the paragraph or list item of the line above

    def __post_init__(self) -> None:
        self.body = self.start

    def mark(self, marker: re.Match[str]) -> None:
        self.marker, self.body = marker.lastgroup or "", marker.end()

    @property
    def quoted_from(self) -> int:
        """Some markers are quoted: a specimen's letter, a # that may mean a fracture, a sign as in "-SI"."""
        return self.start if self.marker in ("part", "problem", "sign") else self.body


def logical_lines(text: SourceText, genre: Genre) -> list[Line]:
    lines = [part for line in _unwrapped(text, genre) for part in _parts(text, line, genre)]
    return _turns(text, lines) if genre == "dialogue" else lines


def _turns(text: str, lines: list[Line]) -> list[Line]:
    """Speech goes with the name and time above it, and a sentence runs on over the next timestamp."""
    turns: list[Line] = []
    speaker, speech = "", 0  # of the last turn; where its latest words begin
    for line in lines:
        turn = turn_at(text, line.body, line.end)
        cut_short = bool(turns) and not is_finished(text[speech : turns[-1].end])
        if cut_short and (turn.is_timed and turn.speaker == speaker if turn else speech == turns[-1].end):
            turns[-1].end = line.end
        else:
            turns.append(line)
        speaker, speech = (turn.speaker, turn.end) if turn else (speaker, line.body)
    return turns


def _unwrapped(text: SourceText, genre: Genre) -> list[Line]:
    runs = list(_runs(text))
    wrapping = Wrapping([[text[line.start : line.end] for line in run] for run in runs], genre)
    lines: list[Line] = []
    lists = _Lists()
    for run, printed in zip(runs, wrapping.runs, strict=True):
        width = wrapping.width(printed)
        signed = any(here[0] == "+" for here in printed)  # then "- fever" means that there is none
        # A table pasted with a cell on each line ends with a status, which is then no heading for the next drug.
        statuses_follow = genre != "article" and is_status(printed[-1])
        for index, line in enumerate(run):
            above, here = printed[index - 1] if index else "", printed[index]
            full = bool(width) and len(above) + 1 + len(here.split()[0]) > 0.8 * width
            finished = bool(above) and _ends_with_stop(text, run[index - 1], line)
            joined = bool(above) and not (finished or line.label) and wrapping.continues(above, here, full)
            joined |= bool(above) and statuses_follow and is_status(here)
            marker = MARKER.match(text, line.start, line.end)
            if marker and lists.take(marker, above if joined else "", full):
                line.mark(marker)
                line.marker = "sign" if signed and here[0] in "-–" else line.marker
            if (joined and not line.marker) or (lines and _is_remark_on(text, lines[-1], line, genre)):
                lines[-1].end = line.end
            else:
                line.runs_on = finished and full and not (line.marker or wrapping.opens_block(here))
                lines.append(line)
    return lines


class _Lists:
    """A wrapped line may begin "28. The" or "- 10 mg", and any line "J. Smith". A list's markers come in order."""

    def __init__(self) -> None:
        self._number, self._part = 1, "A"

    def take(self, marker: re.Match[str], above: str, full: bool) -> bool:
        """Whether it opens an entry. `above` is the line that it would otherwise carry on."""
        following = marker.string[marker.end() : marker.end() + 1]
        if part := (marker["part"] or "").strip("(.) \t"):
            opens = part in ("A", self._part) and not (above and full)
            self._part = chr(ord(part) + 1) if opens else self._part
        elif number := int(marker["number"] or 0):
            opens = not above or (number == self._number > 1) or (number == 1 and not (full and following.islower()))
            self._number = number + 1 if opens else self._number
        else:
            opens = not (above[-1:].isdigit() and following.isdigit())
        return opens


def _runs(text: SourceText) -> Iterator[list[Line]]:
    """Printed lines, grouped between blank ones."""
    run: list[Line] = []
    end = 0
    for match in _PRINTED_LINE.finditer(text):
        gap = text[end : match.start()]
        if run and _BLANK_LINE.search(gap):
            yield run
            run = []
        indent = len(gap.rpartition("\n")[2].expandtabs(4))
        end = match.start() + len(match[0].rstrip())
        run.append(Line(match.start(), end, not run, indent, text.labels.get(match.start(), "")))
    if run:
        yield run


def _ends_with_stop(text: str, line: Line, below: Line) -> bool:
    stops = STOP.finditer(text, max(line.start, line.end - 40), below.end)
    stop = next((stop for stop in stops if stop.end() >= line.end), None)
    return stop is not None and stop.end() == line.end and ends_sentence(text, stop, below.end)


def _is_remark_on(text: str, above: Line, line: Line, genre: Genre) -> bool:
    """A line that is all in brackets, such as "(not taking)", is about the one above."""
    plain = genre != "dialogue" and not (line.label or above.label or text[above.end - 1] == ":")
    return plain and (genre == "note" or not line.after_blank) and bool(_REMARK.fullmatch(text, line.start, line.end))


def _parts(text: str, line: Line, genre: Genre) -> Iterator[Line]:
    end = line.end
    for start, is_entry in (
        {} if line.label not in ("", "small print") else line_starts(text, line.start, end, genre)
    ).items():
        if start > line.body:
            line.end = line.start + len(text[line.start : start].rstrip())
            yield line
            line = Line(start, end, indent=line.indent)
            if is_entry and (marker := MARKER.match(text, start, end)):
                line.mark(marker)
    yield line
