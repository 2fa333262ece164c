"""Follows a text's headings, list entries, labels and speakers, to say what each sentence stands under."""

import re
from dataclasses import dataclass
from typing import Literal

from summarizers.text import headings
from summarizers.text.document import Genre, count_words
from summarizers.text.labels import label_of
from summarizers.text.lines import Line
from summarizers.text.ticks import BOX
from summarizers.text.wrapping import DOSED, is_row

Form = Literal["heading", "lead-in", "entry", "label", "speaker"]

LONGEST_FRAGMENT, LONGEST_LEAD_IN, LONGEST_ENTRY = 5, 12, 14  # words
LONGEST_NOTE_LINE = 120  # characters
LOOKAHEAD, DEEPEST = 12, 6  # lines; scopes. Both keep the time linear.
_BULLETS = ("bullet", "sign")
_ANNOUNCES = re.compile(r"\b(?:following|these|below|follows)\b", re.IGNORECASE)
_OWN_CLAUSE = re.compile(r"\b(?:s?he|we|is|are|was|were|has|takes?|taking|should|will)\b|^\w+ [-–] ", re.IGNORECASE)
_ANOTHER_SUBJECT = re.compile(r"famil|fhx?\b|mother|father|left|right|addend|amend", re.IGNORECASE)
_ORDER = re.compile(r"(?:no|not|hold|stop|start|cont\w*|repeat|give|avoid|refer|check|review|if)\b", re.IGNORECASE)
_FATE = re.compile(r"\b(?:continu|keep|still|taking|new|start|current|(?:un)?chang|stop|held|hold)", re.IGNORECASE)
_FATE_VERB = re.compile(r"\b(?:(?:re)?start|continu|commenc|given|switch|prescrib)", re.IGNORECASE)
_SUBJECT = re.compile(r"\bI\b(?![-/])|\b(?:[Ss]?[Hh]e|[Ww]e)\b")
_DIRECTIONS = re.compile(r"(?:Take|Apply|Inject|Inhale|Instill|Place|Use) \d")
_SAYS_MORE = re.compile(r":\s|\s[-–—]\s|\.\s+\S")
_END_OF_TOPIC = re.compile(r":\s|\s[-–—]\s|[.:]?$")


@dataclass(eq=False)
class Scope:
    """Words that the lines of a block stand under."""

    title: str
    form: Form
    line: Line
    in_article: bool
    first: Line | None = None  # the first line under it
    listed: bool = False  # whether that line is an entry and not prose
    used: bool = False

    def __post_init__(self) -> None:
        self.section = headings.kind_of(self.title)
        self.group = "" if self.in_article else headings.group_of(self.title)
        self.qualifies = bool(self.group) or headings.qualifies(self.title)

    @property
    def governs(self) -> bool:
        """Whether words after it would seem to stand under it."""
        return self.used or (self.qualifies and self.form == "label")


@dataclass(frozen=True)
class Place:
    headings: tuple[str, ...]
    needs: tuple[str, ...]
    opens: Scope | None


class Outline:
    def __init__(self, text: str, lines: list[Line], genre: Genre) -> None:
        self._text, self._lines, self._genre = text, lines, genre
        self._scopes: list[Scope] = []  # outermost first
        self._section = ""  # the last well-known heading, which may outlast its first block
        self._line, self._body, self._index = Line(0, 0), "", 0
        self._notes_follow = False

    @property
    def section(self) -> str:
        """The kind of the innermost well-known heading or label."""
        return next((scope.section for scope in reversed(self._scopes) if scope.section), "")

    def open(self, index: int) -> None:
        """Move to a heading."""
        line = self._lines[index]
        title = headings.title_of(self._text[line.start if line.marker == "part" else line.body : line.end])
        scope = self._scope(title, "heading", line)
        self._notes_follow &= bool(line.marker)
        if scope.section and not (line.marker and self._scopes and self._genre != "article"):
            self._scopes, self._section = [], title
        elif line.marker and self._genre != "article":  # an entry of the list above, with lines of its own
            self.enter(index)
            scope.form = "entry"
        else:
            self._scopes = _parents([each for each in self._scopes if each.form == "heading"], scope)
        self._scopes.append(scope)

    def speak(self, speaker: str, index: int) -> None:
        self._scopes = [self._scope(speaker, "speaker", self._lines[index])]

    def close(self) -> None:
        self._scopes, self._section = [], ""

    def enter(self, index: int) -> None:
        """Move to a line of content, and leave the blocks that it is not in."""
        line = self._line = self._lines[index]
        self._body, self._index = self._text[line.body : line.end], index
        while self._scopes and not line.runs_on and not self._holds(self._scopes[-1]):
            if (left := self._scopes.pop()).title == self._section and left.section in headings.LISTING:
                self._section = ""
        for scope in self._scopes:
            if not scope.first:
                scope.first, scope.listed = line, self._is_entry

    def place(self, sentence: str, raw: str, opens_line: bool) -> Place:
        """Call it for each sentence of the line in turn. `raw` is the sentence as typed."""
        if self._scopes and self._scopes[-1].form == "speaker":
            return Place((), (self._scopes[-1].title,), None)
        line, scopes = self._line, self._scopes
        label = label_of(raw) if line.label != "table" else ""
        own = self._scope(label, "label", line) if label else None
        after_an_entry = bool(line.marker) and not opens_line and _stands_alone(sentence, self.section)
        among_drugs = any(scope.section == "drugs" and scope.listed and scope.first is not line for scope in scopes)
        in_own_words = after_an_entry or (among_drugs and not line.marker and bool(_SUBJECT.search(sentence)))
        while scopes and scopes[-1].form == "label" and not opens_line and _leaves(scopes[-1], sentence, own):
            scopes.pop()
        if own and own.section and not line.marker and not self._is_detail(label):
            scopes.clear()
            self._section = label

        needed = [scope for scope in scopes if self._needs(scope, sentence, bool(own), in_own_words)]
        for scope in needed:
            scope.used = True
        opened = self._opened_by(sentence, own, opens_line)
        above = [*scopes, own] if own and opened is own else scopes
        named = (s.title for s in above if s.form != "entry" and (s.form != "label" or s.section or s.qualifies))
        titles = tuple(dict.fromkeys(filter(None, (self._section, *named))))
        if opened:
            scopes.append(opened)
            del scopes[1:-DEEPEST]
        return Place(titles, tuple(dict.fromkeys(scope.title for scope in needed)), opened)

    def _scope(self, title: str, form: Form, line: Line) -> Scope:
        return Scope(title, form, line, self._genre == "article")

    @property
    def _is_entry(self) -> bool:
        return bool(self._line.marker) or not self._body.endswith((".", "?", "!"))

    def _is_detail(self, label: str) -> bool:
        """A field of the entry above, such as a drug's "Indication:" or a problem's "Plan:"."""
        if not self._scopes or self._line.after_blank:
            return False
        of_a_problem = headings.key_of(label) in ("plan", "assessment") and any(
            scope.form == "entry" and scope.line.marker in ("problem", "number") for scope in self._scopes
        )
        in_a_list = any(scope.section in ("drugs", "allergies") for scope in self._scopes)
        is_indented = self._line.indent > self._scopes[0].line.indent
        top = self._scopes[-1]  # "Left eye:", and straight below it "Findings: ..."
        opens_a_side = top.qualifies and not top.section and top.form == "heading" and top.first in (None, self._line)
        return of_a_problem or is_indented or opens_a_side or (in_a_list and bool(headings.FIELD.fullmatch(label)))

    def _holds(self, scope: Scope) -> bool:
        line, label = self._line, label_of(self._body) if not self._line.marker else ""
        if scope.form == "speaker":
            return not line.after_blank
        if label and headings.kind_of(label) and not self._is_detail(label):
            return False
        if line.label == "heading" and not scope.section:
            return False
        if scope.form == "entry":
            return self._is_under_entry(scope, label)
        if scope.form == "label":
            return self._is_under_label(scope, label)
        if not scope.first:
            return scope.form == "heading" or bool(line.marker) or (self._is_entry and self._genre != "article")
        if self._genre == "article" and scope.form == "heading":
            return not (line.after_blank and scope.listed and not self._is_entry)
        return self._is_in_block(scope, scope.first, label)

    def _is_in_block(self, scope: Scope, first: Line, label: str) -> bool:
        line = self._line
        if scope.section == "addendum" or line.indent > first.indent:
            return True
        if first.marker:
            return bool(line.marker) or (not line.after_blank and self._list_resumes(first))
        if not line.after_blank:
            return True
        if is_row(self._text[scope.line.start : scope.line.end]) or (is_row(self._body) and not first.after_blank):
            return False
        if not scope.listed and scope.section not in headings.LISTING:  # prose may have several paragraphs
            return (
                scope.form == "heading" and not (label and scope.qualifies) and (first.after_blank or not scope.group)
            )
        if scope.section == "drugs" and (DOSED.match(self._body) or (first.after_blank and _is_dose(self._body))):
            return True
        # Where every line is set apart, as a file's paragraphs are, the list goes on while they look alike.
        alike = first.after_blank and _shape(self._text[first.body : first.end]) == _shape(self._body)
        return bool(alike or line.marker) and (self._is_entry or not scope.listed)

    def _is_under_entry(self, scope: Scope, label: str) -> bool:
        line, entry = self._line, scope.line
        if _DIRECTIONS.match(self._body) and not (entry.marker or line.after_blank):
            return True
        if line.indent > entry.indent or (label and headings.FIELD.fullmatch(label) and self._is_detail(label)):
            return True
        if not entry.marker or self._goes_on_with_a_list(scope):
            return False
        words = self._text[entry.body : entry.end]
        heads = words.endswith(":") or (entry.marker in ("part", "problem") and not _SAYS_MORE.search(words))
        if line.marker and line.label != "table":
            return heads or entry.marker == "problem" or (entry.marker not in _BULLETS and line.marker != "number")
        self._notes_follow |= entry.marker not in _BULLETS and self._list_resumes(entry)
        like_the_first = not line.after_blank or (scope.first or line).after_blank
        shouts = (label or self._body).isupper() and count_words(label or self._body) < 4 and not words.isupper()
        return like_the_first and not shouts and (heads or (self._notes_follow and entry.marker not in _BULLETS))

    def _is_under_label(self, scope: Scope, label: str) -> bool:
        line = self._line
        if line.after_blank or line.indent > scope.line.indent:
            return not line.after_blank
        of_an_entry = scope.line.marker or any(each.form == "entry" for each in self._scopes)
        if of_an_entry or label or self._goes_on_with_a_list(scope):
            return False
        if line.marker:
            return line.marker != "problem" or bool(scope.section)
        carries_on = (scope.section or scope.qualifies) and (self._is_entry or _is_dose(self._body))
        return bool(carries_on) and not _leaves(scope, self._body, None)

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
            if blanks > 1 or body.endswith(":") or headings.kind_of(body) or (entry.marker in _BULLETS and blanks):
                break
        return False

    def _needs(self, scope: Scope, sentence: str, labelled: bool, in_own_words: bool) -> bool:
        line = self._line
        if scope.qualifies and scope.form != "entry":
            return not in_own_words or bool(scope.group or _ANOTHER_SUBJECT.search(scope.title))
        if in_own_words and self.section in ("drugs", "allergies"):
            return False
        unfinished, short = sentence[-1] not in ".?!", count_words(sentence) <= LONGEST_FRAGMENT
        in_a_note = line.end - line.start <= LONGEST_NOTE_LINE and not line.runs_on  # not amid a paragraph
        if scope.form == "entry":
            belongs = scope.line is not line or scope.line.marker == "problem" or self._names_topic(scope)
            telling = self._genre == "note" or in_a_note or unfinished or bool(line.marker and scope.line is not line)
            return scope.line.marker == "part" or (self._genre != "article" and belongs and telling)
        if scope.form == "label":
            is_field = count_words(scope.title) <= 3 or bool(scope.section)
            return is_field and not labelled and (short or unfinished or (bool(line.marker) and scope.line is not line))
        inner = self._scopes[self._scopes.index(scope) + 1 :]
        if any(each.form in ("heading", "lead-in") or each.line.marker == "part" for each in inner):
            return False
        if line.marker or scope.form == "lead-in":
            return True
        if self._genre == "note" and not (scope.section or scope.used or self._text[scope.line.end - 1] == ":"):
            return True  # what looks like a heading in a note may be a finding
        labelled |= any(each.form == "label" for each in inner)
        topical = short and in_a_note and not labelled and not scope.section
        listing = scope.section in headings.LISTING and (scope.section != "plan" or not labelled)
        return topical or (unfinished and scope.listed and not labelled) or (listing and (unfinished or short))

    def _names_topic(self, entry: Scope) -> bool:
        """As "2. Gout. Settling." does, and "- Hold warfarin. Recheck the INR." does not."""
        is_short = count_words(entry.title) < LONGEST_FRAGMENT and not _ORDER.match(entry.title)
        return is_short and entry.line.marker in ("number", "letter")

    def _opened_by(self, sentence: str, own: Scope | None, opens_line: bool) -> Scope | None:
        line = self._line
        announces = _ANNOUNCES.search(sentence) and count_words(sentence) <= LONGEST_LEAD_IN
        below = self._lines[self._index + 1 : self._index + 2]
        list_follows = any(each.marker or (sentence[-1].isalpha() and not each.after_blank) for each in below)
        if sentence.endswith(":") or (announces and list_follows):
            return self._scope(sentence.rstrip(":."), "entry" if line.marker else "lead-in", line)
        has_rows = opens_line and any(each.indent > line.indent and not each.after_blank for each in below)
        if own and own.group and has_rows and count_words(sentence) <= LONGEST_ENTRY:  # "Organism 1: E. coli"
            return self._scope(sentence, "entry", line)
        in_a_list = self.section in ("drugs", "allergies") and self._is_entry and not own
        if not (opens_line and (line.marker or in_a_list)) or (own and line.marker in _BULLETS):
            return own
        topic = _END_OF_TOPIC.split(sentence, 1)[0]
        if line.marker == "part" and sentence == f"{topic}.":  # a finding, and not the specimen's name
            topic = self._text[line.start : line.body].strip("(.) \t")
        return self._scope(topic, "entry", line) if count_words(topic) <= LONGEST_ENTRY else None


def _parents(above: list[Scope], heading: Scope) -> list[Scope]:
    """Which of the headings above a new one it stands under."""
    if heading.group:
        rivals = (each.group == heading.group or (heading.group == "status" and _has_fate(each)) for each in above)
        return above[: next((place for place, is_rival in enumerate(rivals) if is_rival), len(above))]
    if not above or not above[-1].first:  # straight under a heading it is a subheading
        return above[-1:] if heading.in_article else above
    last, line = above[-1], heading.line
    set_off = (line.after_blank and not last.line.after_blank) or line.indent < last.line.indent
    stands_out = set_off or last.group or _FATE.search(heading.title) or heading.title.isupper() > last.title.isupper()
    return [] if stands_out and not heading.in_article else above[:-1]


def _has_fate(scope: Scope) -> bool:
    return scope.qualifies and scope.section in ("drugs", "diagnoses")


def _shape(line: str) -> tuple[bool, bool]:
    return bool(BOX.match(line)), bool(label_of(line))


def _is_dose(line: str) -> bool:
    return bool(DOSED.match(line)) or (count_words(line) <= LONGEST_FRAGMENT + 1 and any(map(str.isdigit, line)))


def _leaves(label: Scope, sentence: str, own: Scope | None) -> bool:
    """Whether a sentence after "Label: ..." has left the label behind. In a family history, "she" is the relative."""
    if own:
        other_side = not label.section and _ANOTHER_SUBJECT.search(own.title)
        return bool(own.section or other_side or not _ANOTHER_SUBJECT.search(label.title))
    if headings.BODY_SYSTEM.fullmatch(label.title):  # "Lungs: coarse. Abd soft."
        other = headings.BODY_SYSTEM.match(sentence)
        return bool(other) and not sentence.lower().startswith(label.title[:3].lower())
    if not (label.section or label.qualifies) or _ANOTHER_SUBJECT.search(label.title):
        return False
    return not label.group and _stands_alone(sentence, label.section)


def _stands_alone(sentence: str, section: str) -> bool:
    """It has a subject or a verb of its own, or gives a dose where allergies are listed."""
    gives_fate = section in ("drugs", "allergies") and _FATE_VERB.search(sentence)
    return bool(_OWN_CLAUSE.search(sentence) or gives_fate or (section == "allergies" and re.search(r"\d", sentence)))
