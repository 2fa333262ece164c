"""Follows a text's headings, list entries, labels and speakers, to say what each sentence stands under."""

import re
from dataclasses import dataclass

from summarizers.text import headings
from summarizers.text.document import Genre, count_words
from summarizers.text.labels import label_of
from summarizers.text.lines import BULLETS, Line
from summarizers.text.reach import Reach
from summarizers.text.scopes import Scope, ScopeForm, leaves, parents, stands_alone

LONGEST_FRAGMENT, LONGEST_LEAD_IN, LONGEST_ENTRY = 5, 12, 14  # words
LONGEST_NOTE_LINE = 120  # characters
DEEPEST = 6  # scopes; a limit keeps the time linear
_ANNOUNCES = re.compile(r"\b(?:following|these|below|follows)\b", re.IGNORECASE)
_ORDER = re.compile(r"(?:no|not|hold|stop|start|cont\w*|repeat|give|avoid|refer|check|review|if)\b", re.IGNORECASE)
_SUBJECT = re.compile(r"\bI\b(?![-/])|\b(?:[Ss]?[Hh]e|[Ww]e)\b")
_END_OF_TOPIC = re.compile(r":\s|\s[-–—]\s|[.:]?$")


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
        self._reach = Reach(text, lines, genre, self._scopes)
        self._line, self._index = Line(0, 0), 0

    @property
    def section(self) -> str:
        """The kind of the innermost well-known heading or label."""
        return next((scope.section for scope in reversed(self._scopes) if scope.section), "")

    def open(self, index: int) -> None:
        """Move to a heading."""
        line = self._lines[index]
        title = headings.title_of(self._text[line.start if line.marker == "part" else line.body : line.end])
        scope = self._scope(title, "heading", line)
        if not line.marker:
            self._reach.end_list()
        if scope.section and not (line.marker and self._scopes and self._genre != "article"):
            self._scopes[:], self._section = [], title
        elif line.marker and self._genre != "article":  # an entry of the list above, with lines of its own
            self.enter(index)
            scope.form = "entry"
        else:
            self._scopes[:] = parents([each for each in self._scopes if each.form == "heading"], scope)
        self._scopes.append(scope)

    def speak(self, speaker: str, index: int) -> None:
        self._scopes[:] = [self._scope(speaker, "speaker", self._lines[index])]

    def close(self) -> None:
        self._scopes[:], self._section = [], ""

    def enter(self, index: int) -> None:
        """Move to a line of content, and leave the blocks that it is not in."""
        line = self._line = self._lines[index]
        self._index = index
        self._reach.move_to(index)
        while self._scopes and not line.runs_on and not self._reach.holds(self._scopes[-1]):
            if (left := self._scopes.pop()).title == self._section and left.section in headings.LISTING:
                self._section = ""
        for scope in self._scopes:
            if not scope.first:
                scope.first, scope.listed = line, self._reach.is_entry

    def place(self, sentence: str, raw: str, opens_line: bool) -> Place:
        """Call it for each sentence of the line in turn. `raw` is the sentence as typed."""
        if self._scopes and self._scopes[-1].form == "speaker":
            return Place((), (self._scopes[-1].title,), None)
        line, scopes = self._line, self._scopes
        label = label_of(raw) if line.label != "table" else ""
        own = self._scope(label, "label", line) if label else None
        after_an_entry = bool(line.marker) and not opens_line and stands_alone(sentence, self.section)
        among_drugs = any(scope.section == "drugs" and scope.listed and scope.first is not line for scope in scopes)
        in_own_words = after_an_entry or (among_drugs and not line.marker and bool(_SUBJECT.search(sentence)))
        while scopes and scopes[-1].form == "label" and not opens_line and leaves(scopes[-1], sentence, own):
            scopes.pop()
        if own and own.section and not line.marker and not self._reach.is_detail(label):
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

    def _scope(self, title: str, form: ScopeForm, line: Line) -> Scope:
        return Scope(title, form, line, self._genre == "article")

    def _needs(self, scope: Scope, sentence: str, labelled: bool, in_own_words: bool) -> bool:
        line = self._line
        if scope.qualifies and scope.form != "entry":
            return not in_own_words or bool(scope.group) or scope.has_own_subject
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
        if self._genre == "note" and not scope.section and self._text[scope.line.end - 1] != ":":
            return in_a_note or not scope.used  # it may name an organ, or be a finding itself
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
        in_a_list = self.section in ("drugs", "allergies") and self._reach.is_entry and not own
        if not (opens_line and (line.marker or in_a_list)) or (own and line.marker in BULLETS):
            return own
        topic = _END_OF_TOPIC.split(sentence, 1)[0]
        if line.marker == "part" and sentence == f"{topic}.":  # a finding, and not the specimen's name
            topic = self._text[line.start : line.body].strip("(.) \t")
        return self._scope(topic, "entry", line) if count_words(topic) <= LONGEST_ENTRY else None
