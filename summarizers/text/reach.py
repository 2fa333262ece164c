"""How far a block reaches: whether a line is still under a heading, a list entry or a label."""

import re

from summarizers.text import headings
from summarizers.text.document import Genre, count_words
from summarizers.text.labels import label_of
from summarizers.text.lines import BULLETS, Line
from summarizers.text.scopes import Scope, leaves
from summarizers.text.ticks import BOX
from summarizers.text.wordlists import RELATIVE
from summarizers.text.wrapping import DOSED, DRUG_DETAIL, is_row

LONGEST_DOSE = 6  # words
LOOKAHEAD = 12  # lines
_RELATIVE = re.compile(RELATIVE, re.IGNORECASE)
_VITALS = re.compile(r"(?:Vitals|Obs)\b|(?:Temp|T|HR|BP|RR|SpO2) ?\d{2}")
_SAYS_MORE = re.compile(r":\s|\s[-–—]\s|\.\s+\S")


class Reach:
    """It looks at one line at a time, and at `scopes`, which its owner keeps up to date."""

    def __init__(self, text: str, lines: list[Line], genre: Genre, scopes: list[Scope]) -> None:
        self._text, self._lines, self._genre, self._scopes = text, lines, genre, scopes
        self._line, self._body, self._index = Line(0, 0), "", 0
        self._notes_follow = False  # whether this list's entries have unmarked lines under them

    def move_to(self, index: int) -> None:
        self._line, self._index = self._lines[index], index
        self._body = self._text[self._line.body : self._line.end]

    def end_list(self) -> None:
        self._notes_follow = False

    @property
    def is_entry(self) -> bool:
        return bool(self._line.marker) or not self._body.endswith((".", "?", "!"))

    def is_detail(self, label: str) -> bool:
        """A field of the entry above, such as a drug's "Indication:" or a problem's "Plan:"."""
        if any(scope.section in ("drugs", "allergies") for scope in self._scopes) and headings.FIELD.fullmatch(label):
            return not self._line.after_blank or bool(DRUG_DETAIL.match(self._body))
        if not self._scopes or self._line.after_blank:
            return False
        of_a_problem = headings.key_of(label) in ("plan", "assessment") and any(
            scope.form == "entry" and scope.line.marker in ("problem", "number") for scope in self._scopes
        )
        is_indented = self._line.indent > self._scopes[0].line.indent
        top = self._scopes[-1]  # "Left eye:", and straight below it "Findings: ..."
        opens_a_side = top.qualifies and not top.section and top.form == "heading" and top.first in (None, self._line)
        return of_a_problem or is_indented or opens_a_side

    def holds(self, scope: Scope) -> bool:
        line, label = self._line, label_of(self._body) if not self._line.marker else ""
        if scope.form == "speaker":
            return not line.after_blank
        if label and headings.kind_of(label) and not self.is_detail(label):
            return False
        if line.label == "heading" and not scope.section:
            return False
        if scope.form == "entry":
            return self._is_under_entry(scope, label)
        if scope.form == "label":
            return self._is_under_label(scope, label)
        if not scope.first:
            return scope.form == "heading" or bool(line.marker) or (self.is_entry and self._genre != "article")
        if self._genre == "article" and scope.form == "heading":
            return not (line.after_blank and scope.listed and not self.is_entry)
        return self._is_in_block(scope, scope.first, label)

    def _is_in_block(self, scope: Scope, first: Line, label: str) -> bool:
        line = self._line
        if scope.section == "addendum" or line.indent > first.indent:
            return True
        if line.marker and line.marker == scope.line.marker and line.indent <= scope.line.indent < first.indent:
            return False  # the next entry of the heading's own list
        if first.marker:
            goes_on = line.marker == first.marker or (bool(line.marker) and not scope.qualifies)
            return goes_on or (not line.after_blank and self._list_resumes(first))
        if not line.after_blank:
            return not (scope.qualifies and scope.listed and not scope.group and self._breaks_with(scope, first))
        if is_row(self._text[scope.line.start : scope.line.end]) or (is_row(self._body) and not first.after_blank):
            return False
        if not scope.listed and scope.section not in headings.LISTING:  # prose may have several paragraphs
            return (
                scope.form == "heading" and not (label and scope.qualifies) and (first.after_blank or not scope.group)
            )
        if scope.section == "drugs" and (DOSED.match(self._body) or DRUG_DETAIL.match(self._body)):
            return True
        # Where every line is set apart, as a file's paragraphs are, the list goes on while they look alike.
        alike = first.after_blank and _shape(self._text[first.body : first.end]) == _shape(self._body)
        return bool(alike or line.marker) and (self.is_entry or not scope.listed)

    def _is_under_entry(self, scope: Scope, label: str) -> bool:
        line, entry = self._line, scope.line
        if not entry.marker and DRUG_DETAIL.match(self._body):
            return True
        if line.indent > entry.indent or (label and headings.FIELD.fullmatch(label) and self.is_detail(label)):
            return True
        words, first = self._text[entry.body : entry.end], scope.first or line
        if words.endswith(":") and line.marker and (first.marker, first.indent) == (entry.marker, entry.indent):
            return not self._body.endswith(":")  # a sublist that has lost its indent
        if not entry.marker or self._goes_on_with_a_list(scope):
            return False
        heads = words.endswith(":") or (entry.marker in ("part", "problem") and not _SAYS_MORE.search(words))
        if line.marker and line.label != "table":
            return heads or entry.marker == "problem" or (entry.marker not in BULLETS and line.marker != "number")
        self._notes_follow |= entry.marker not in BULLETS and self._list_resumes(entry)
        like_the_first = not line.after_blank or first.after_blank
        shouts = (label or self._body).isupper() and count_words(label or self._body) < 4 and not words.isupper()
        return like_the_first and not shouts and (heads or (self._notes_follow and entry.marker not in BULLETS))

    def _is_under_label(self, scope: Scope, label: str) -> bool:
        line = self._line
        if line.after_blank or line.indent > scope.line.indent:
            return not line.after_blank
        of_an_entry = scope.line.marker or any(each.form == "entry" for each in self._scopes)
        if of_an_entry or label or self._goes_on_with_a_list(scope):
            return False
        if line.marker:
            return line.marker != "problem" or bool(scope.section)
        if not scope.qualifies:
            return (
                bool(scope.section) and (self.is_entry or _is_dose(self._body)) and not leaves(scope, self._body, None)
            )
        # It has its value, and would change this line's meaning, so the line must plainly be one more of the same.
        if scope.section == "history":
            return scope.has_own_subject and bool(_RELATIVE.search(self._body))
        is_entry = _is_dose(self._body) or (self.is_entry and count_words(self._body) <= 3)
        return scope.section in ("drugs", "allergies") and is_entry and not leaves(scope, self._body, None)

    def _breaks_with(self, scope: Scope, first: Line) -> bool:
        """Whether an unmarked list has given way to the rest of the note."""
        above = self._lines[self._index - 1]
        in_small_letters = above is not first and self._text[first.body].islower() and self._text[above.body].islower()
        changes_case = in_small_letters and self._body[0].isupper() and scope.section not in ("drugs", "allergies")
        return changes_case or (scope.section != "measurements" and bool(_VITALS.match(self._body)))

    def _goes_on_with_a_list(self, scope: Scope) -> bool:
        """Whether this line is the next entry of the scope's own list, or of one further out."""
        outer = [each.first for each in self._scopes if each is not scope and each.first]
        return bool(self._line.marker) and any(line.marker == self._line.marker for line in (scope.line, *outer))

    def _list_resumes(self, entry: Line) -> bool:
        """Whether another entry of the same list comes before a blank line ends the block twice."""
        blanks = 0
        for line in self._lines[self._index + 1 : self._index + LOOKAHEAD]:
            if line.marker == entry.marker:
                return not re.match(r"\(?1\D", self._text[line.start : line.body])
            body = self._text[line.body : line.end]
            blanks += line.after_blank
            if blanks > 1 or body.endswith(":") or headings.kind_of(body) or (entry.marker in BULLETS and blanks):
                break
        return False


def _shape(line: str) -> tuple[bool, bool]:
    return bool(BOX.match(line)), bool(label_of(line))


def _is_dose(line: str) -> bool:
    return bool(DOSED.match(line)) or (count_words(line) <= LONGEST_DOSE and any(map(str.isdigit, line)))
