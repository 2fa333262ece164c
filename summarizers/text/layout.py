"""Tells a text's content from its headings and, in an article, from its captions, tables and back matter."""

import re
from collections.abc import Collection
from itertools import pairwise
from typing import Literal

from summarizers.text import headings
from summarizers.text.document import AsideKind, Genre, count_words
from summarizers.text.labels import LABEL, SPEAKER
from summarizers.text.lines import Line
from summarizers.text.sentences import STOP, is_finished
from summarizers.text.ticks import BOX
from summarizers.text.wordlists import word_set
from summarizers.text.wrapping import CELL_GAP, is_row

LineKind = AsideKind | Literal["content"]

_PAGE_NUMBER = re.compile(r"page \d+(?: of \d+)?", re.IGNORECASE)
_IMPRINT = re.compile(
    r"(?:https?://|www\.|doi:? ?|pmid:? ?)\S+|(?:©|copyright (?:©|\d)).{0,200}|downloaded from .{0,200}", re.IGNORECASE
)
_CITED_WORK = re.compile(
    r"\b(?:19|20)\d\d(?: \w{3}(?: \d+)?)?\s?[;,]\s?\d+\s?(?:\([\w -]+\))?\s?:\s?\w?\d+|\bdoi:? ?10\."
)
_AUTHORS = re.compile(r"(?:\[\d+\]\s*)?[^\W\d][\w’' -]{1,30},? [A-Z]{1,3}[,.]")
_YEAR_OR_LINK = re.compile(r"(?:19|20)\d\d|http|www\.")
_NUMERIC = re.compile(r"[\d\s.,:%±()\[\]<>=≤≥/*†–−+-]+|NS|NA")
_DATE = re.compile(r"\d{1,4}[/-]\d\d?[/-]\d{1,4}(?: [\d:]+)?|(?:0?\d|[12]\d|3[01])/[0-3]?\d|\d\d? [A-Z][a-z]{2}\w*")
_OPEN_END = re.compile(
    r"\b(?:of|for|if|with|denie[sd]|tak(?:e|es|ing)|includes?|excludes?|no|are|were)$", re.IGNORECASE
)
# A bare line with one of these says something, so it is no heading.
_STATEMENT = word_set(
    "no not denies denied is are was were has had will stop stopped start started continue hold held give take avoid "
    "he she we i you pt patient stable normal negative positive allergic allergy daily today tomorrow mg mcg ml units "
    "nil nkda dnr pending"
)
_ARTICLE_LABELS: dict[str, AsideKind] = {
    **{"caption": "caption", "table": "table", "small print": "small print"},
    **{"references": "references", "back matter": "credits"},
}
LONGEST_HEADING, SHORTEST_PROSE = 14, 12


class Layout:
    """`kinds` has one for each line. The lines in `content` are known to be that."""

    def __init__(self, text: str, lines: list[Line], genre: Genre, content: Collection[int] = ()) -> None:
        self._text, self._lines, self._genre = text, lines, genre
        self._bodies = [text[line.body : line.end] for line in lines]
        self._sections = [headings.kind_of(body) for body in self._bodies]
        self._last_closing = max((n for n, kind in enumerate(self._sections) if kind == "closing"), default=-1)
        self._labelled = any(line.label for line in lines)
        self._back_matter: AsideKind | None = None
        self._ended = self._in_table = self._listing = False
        self.kinds: list[LineKind] = []
        for index in range(len(lines)):
            self.kinds.append("content" if index in content and not self._sections[index] else self._kind(index))
            self._note(index)
        if genre == "note":
            self._keep_empty_headings()

    def _keep_empty_headings(self) -> None:
        """A title with no line of its own may say something, as "Metastatic cancer" or "Plan for home today" does."""
        for index, (kind, below) in enumerate(pairwise(self.kinds)):
            body = self._bodies[index]
            is_unknown = not (self._sections[index] or headings.group_of(body) or headings.qualifies(body))
            is_wordy = count_words(body) > 3 and bool(self._sections[index + 1])
            if kind == below == "heading" and (is_unknown or is_wordy) and not body.endswith(":"):
                self.kinds[index] = "content"

    def _kind(self, index: int) -> LineKind:
        line, body, article = self._lines[index], self._bodies[index], self._genre == "article"
        if article and (kind := self._floating(index)):
            return kind
        if self._is_marked_heading(index):
            return "heading"
        if self._is_reference(index):
            return "references"
        if article and ((self._in_table and not is_finished(body)) or _is_numeric_row(body)):
            return "table"
        if _PAGE_NUMBER.fullmatch(body) or (self._genre != "note" and _IMPRINT.fullmatch(body)):
            return "debris"
        is_entry = self._above == "heading" and self._listing
        if not re.search(r"[^\W\d_]" if article and not is_entry else r"[^\W_]", body):
            return "debris"
        if self._is_bare_heading(index) or (not article and self._leads_in(index)):
            return "heading"
        if article and line.label == "small print" and not self._back_matter:
            return "small print"
        return "credits" if self._back_matter == "credits" else "content"

    @property
    def _above(self) -> LineKind | None:
        return self.kinds[-1] if self.kinds else None

    def _floating(self, index: int) -> AsideKind | None:
        line = self._lines[index]
        if line.label != "small print" and line.label in _ARTICLE_LABELS:
            return _ARTICLE_LABELS[line.label]
        return (
            "caption"
            if headings.CAPTION.match(self._bodies[index]) or (self._above == "caption" and line.runs_on)
            else None
        )

    def _is_reference(self, index: int) -> bool:
        line, body = self._lines[index], self._bodies[index]
        if _AUTHORS.match(body) and _CITED_WORK.search(body) and not LABEL.match(body):
            return self._genre == "article" or len(body) < 400
        if self._back_matter != "references":
            return False
        if self._genre != "article":
            return bool(_YEAR_OR_LINK.search(body) and (line.marker or _AUTHORS.match(body)))
        cites = line.marker or body[0] == "[" or _AUTHORS.match(body) or _YEAR_OR_LINK.search(body)
        return bool(cites) or self._labelled or not (line.after_blank and is_finished(body))

    def _is_marked_heading(self, index: int) -> bool:
        line, body = self._lines[index], self._bodies[index]
        title = headings.title_of(body[:200])
        article = self._genre == "article"
        if article and (line.label == "heading" or line.marker == "problem" or self._sections[index] == "references"):
            return bool(title)
        if not title or len(title.split()) > LONGEST_HEADING or index + 1 == len(self._lines) or BOX.search(body):
            return False
        if (self._genre == "dialogue" and body.endswith(":")) or SPEAKER.match(body):
            return False
        if self._sections[index]:
            is_order = self._sections[index] in ("plan", "general") and count_words(title) > 3
            return body.endswith(":") or not (
                self._is_entry(index) and (is_order or line.marker not in ("", "problem"))
            )
        if not (article or line.marker) and (group := headings.group_of(body)):
            return not self._sections[index + 1] and headings.group_of(self._bodies[index + 1]) != group
        if body.rstrip("*_").endswith(":"):
            return not STOP.search(title) and (article or not LABEL.match(title))
        if is_row(body):
            return not article and self._names_columns(index)
        marked = line.label in ("heading", "title") or re.match(r"#{2,6} |\*\*[^*.\d]+\*\*$", body)
        return bool(marked) and (article or (not line.marker and self._introduces(index)))

    def _introduces(self, index: int) -> bool:
        """Whether a line in bold heads something. Clinicians put a finding in bold too."""
        body, below = self._bodies[index], self._lines[index + 1]
        if below.marker or (self._genre != "note" and not self._lines[index].label):
            return True
        is_first_entry = self._above == "heading" and self._sections[index - 1] in ("diagnoses", "allergies")
        stands_alone = index > 0 and self._sections[index + 1] in headings.CLINICAL
        is_title = _looks_like_title(body) or (headings.qualifies(body) and body.endswith(("s", "s**")))
        return is_title and not (is_first_entry or stands_alone)

    def _names_columns(self, index: int) -> bool:
        """Taking a first row of data for the header would put its words before every other row, so this is strict."""
        body = self._bodies[index]
        opens_table = not index or self._lines[index].after_blank or not is_row(self._bodies[index - 1])
        cells = CELL_GAP.split(body)
        named = headings.FIELD.fullmatch(cells[0]) and len(cells) > 2 and not re.search(r"\d", body)
        known = sum(bool(headings.FIELD.fullmatch(cell) or _DATE.fullmatch(cell)) for cell in cells)
        is_ruled = re.fullmatch(r"[|: -]+", self._bodies[index + 1])  # as in Markdown
        return (
            opens_table
            and is_row(self._bodies[index + 1])
            and bool(is_ruled or named or known >= max(2, len(cells) - 1))
        )

    def _opens_list(self, index: int) -> bool:
        line = self._lines[index]
        counts_on = (
            line.marker in ("number", "letter", "part")
            and self._text[line.start : line.body].strip("().-/ \t") not in "1Aai"
        )
        return bool(line.marker) and not counts_on and line.indent >= self._lines[index - 1].indent

    def _leads_in(self, index: int) -> bool:
        """As "There is no sign of" does, above a list."""
        body = self._bodies[index]
        is_open = count_words(body) <= LONGEST_HEADING and _OPEN_END.search(body) and not self._lines[index].marker
        return bool(is_open) and index + 1 < len(self._lines) and self._opens_list(index + 1)

    def _is_entry(self, index: int) -> bool:
        return self._listing and (self._above == "heading" or not self._lines[index].after_blank)

    def _is_bare_heading(self, index: int) -> bool:
        """An unmarked line is a heading if it is shaped like a title and introduces something."""
        lines, bodies = self._lines, self._bodies
        line, body = lines[index], bodies[index]
        set_off = line.after_blank or self._above != "content" or is_finished(bodies[index - 1])
        if index + 1 == len(lines) or not set_off or not _looks_like_title(body):
            return False
        if line.label == "table" or (line.marker and (self._genre == "note" or not line.after_blank)):
            return False
        below, below_body = lines[index + 1], bodies[index + 1]
        is_close = not below.after_blank or (self._genre != "article" and below.label != "table")
        if self._opens_list(index + 1) and not line.marker and is_close and below.marker != "problem":
            return True
        if self._is_entry(index) or (line.marker not in ("", "problem") and not below.after_blank):
            return False
        if self._genre != "article" and self._sections[index + 1] and index:
            return False
        if self._genre == "note" and not re.fullmatch(r"\S+(?: \D\S*){0,3}", body):
            return False
        if headings.qualifies(headings.title_of(body)) and not below.after_blank and len(body.split()) <= 3:
            return bool(re.search(r"(?i)medic|drug|history|results|tests|diagnos|criteria", body))
        if self._genre == "note" and line.after_blank and is_finished(below_body) and not LABEL.match(below_body):
            return not below.after_blank or body.istitle()  # "Mitral Valve", above its short findings
        if below.after_blank and _looks_like_title(below_body) and index + 2 < len(lines) and self._genre != "note":
            below_body = bodies[index + 2]  # a heading straight above a subheading
        return len(below_body.split()) >= SHORTEST_PROSE and bool(STOP.search(below_body))

    def _note(self, index: int) -> None:
        """What this line means for those below it."""
        lines, bodies, kinds, section = self._lines, self._bodies, self.kinds, self._sections[index]
        if kinds[-1] == "heading":
            self._listing = section in headings.LISTING or bodies[index].endswith(":")
            self._open(index, section)
        elif kinds[-2:] == ["content", "table"] and not lines[index].after_blank:
            is_header_row = CELL_GAP.search(bodies[index - 1]) and not re.search(r"\t\d|\| ?\d", bodies[index - 1])
            kinds[-2] = "table" if is_header_row else "content"
        if kinds[-1] == "caption" and (caption := headings.CAPTION.match(bodies[index])):
            self._in_table = bool(caption["table"]) and not self._labelled
        elif kinds[-1] != "caption":
            self._in_table &= kinds[-1] == "table" and index + 1 < len(lines) and not lines[index + 1].after_blank

    def _open(self, index: int, section: str) -> None:
        """Back matter lasts until the next heading or, once the article has closed, until a section of its body."""
        article, closed = self._genre == "article", index > self._last_closing
        if section == "references":
            self._back_matter, self._ended = "references", article and closed
        elif section == "credits" and article:
            # Funding may be on the first page, but thanks come last.
            comes_last = self._last_closing >= 0 or headings.key_of(self._bodies[index]).startswith("acknowledg")
            self._back_matter, self._ended = "credits", self._ended or (closed and comes_last)
        elif section in headings.ARTICLE_BODY or not self._ended:
            self._back_matter, self._ended = None, False


def _is_numeric_row(body: str) -> bool:
    """A label and columns of bare numbers. A row such as "Potassium | 6.8 | mmol/L" can be read, so it stays."""
    cells = [cell for cell in CELL_GAP.split(body) if cell]
    if len(cells) >= 3:
        return all(_NUMERIC.fullmatch(cell) for cell in cells[1:])
    words = body.split()
    ends_in_numbers = len(words) >= 5 and all(map(_NUMERIC.fullmatch, words[-4:])) and not is_finished(body)
    return ends_in_numbers and sum(bool(_NUMERIC.fullmatch(word)) for word in words) >= 0.5 * len(words)


def _looks_like_title(body: str) -> bool:
    title = headings.title_of(body[:200])
    words = title.lower().split()
    if (
        not 0 < len(words) <= LONGEST_HEADING
        or title.split()[0].islower()
        or any(map(is_finished, (body, body.partition(" [")[0])))
    ):
        return False
    measured = re.search(r"(?<![\w-])\d+(?:[./]\d|\s*$)", title) and not re.match(
        r"(?:Case|Study|Patient|Day) \d", title
    )
    says = _STATEMENT.intersection(words[1:] if words[0] == "patient" else words) or LABEL.match(title)
    return not (measured or says or SPEAKER.match(body) or CELL_GAP.search(body) or BOX.search(body))
