"""A scope is a heading, label or list entry with the block that stands under it."""

import re
from dataclasses import dataclass
from typing import Literal

from summarizers.text import headings
from summarizers.text.lines import Line

ScopeForm = Literal["heading", "lead-in", "entry", "label", "speaker"]

_ANOTHER_SUBJECT = re.compile(r"famil|fhx?\b|mother|father|left|right|addend|amend", re.IGNORECASE)
_OWN_CLAUSE = re.compile(r"\b(?:s?he|we|is|are|was|were|has|takes?|taking|should|will)\b|^\w+ [-–] ", re.IGNORECASE)
_FATE = re.compile(r"\b(?:continu|keep|still|taking|new|start|current|(?:un)?chang|stop|held|hold)", re.IGNORECASE)
_FATE_VERB = re.compile(r"\b(?:(?:re)?start|continu|commenc|given|switch|prescrib)", re.IGNORECASE)


@dataclass(eq=False)
class Scope:
    """Words that the lines of a block stand under."""

    title: str
    form: ScopeForm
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

    @property
    def has_own_subject(self) -> bool:
        """Even a full sentence under it is about that person, side or time."""
        return bool(_ANOTHER_SUBJECT.search(self.title))


def parents(above: list[Scope], heading: Scope) -> list[Scope]:
    """Which of the headings above a new one it stands under."""
    if heading.group:
        rivals = (each.group == heading.group or (heading.group == "status" and _has_fate(each)) for each in above)
        return above[: next((place for place, is_rival in enumerate(rivals) if is_rival), len(above))]
    if not above or not above[-1].first:  # straight under a heading it is a subheading
        return above[-1:] if heading.in_article else above[-2:]
    last, line = above[-1], heading.line
    set_off = (line.after_blank and not last.line.after_blank) or line.indent < last.line.indent
    stands_out = set_off or last.group or _FATE.search(heading.title) or heading.title.isupper() > last.title.isupper()
    return [] if stands_out and not heading.in_article else above[:-1]


def _has_fate(scope: Scope) -> bool:
    return scope.qualifies and scope.section in ("drugs", "diagnoses")


def leaves(label: Scope, sentence: str, own: Scope | None) -> bool:
    """Whether a sentence after "Label: ..." has left the label behind. In a family history, "she" is the relative."""
    if own:
        other_side = not label.section and own.has_own_subject
        return bool(own.section or other_side or not label.has_own_subject)
    if headings.BODY_SYSTEM.fullmatch(label.title):  # "Lungs: coarse. Abd soft."
        other = headings.BODY_SYSTEM.match(sentence)
        return bool(other) and not sentence.lower().startswith(label.title[:3].lower())
    if not (label.section or label.qualifies) or label.has_own_subject:
        return False
    return not label.group and stands_alone(sentence, label.section)


def stands_alone(sentence: str, section: str) -> bool:
    """It has a subject or a verb of its own, or gives a dose where allergies are listed."""
    gives_fate = section in ("drugs", "allergies") and _FATE_VERB.search(sentence)
    return bool(_OWN_CLAUSE.search(sentence) or gives_fate or (section == "allergies" and re.search(r"\d", sentence)))
