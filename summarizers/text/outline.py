"""Follows a text's headings, labels and speakers line by line, to say what each sentence stands under."""

import re

from summarizers.text import headings
from summarizers.text.lines import LABEL, Line

LONGEST_FRAGMENT, LONGEST_LEAD_IN = 5, 12
LONGEST_NOTE_LINE = 120  # characters
_ANNOUNCES = re.compile(r"\b(?:following|these|below|follows)\b", re.IGNORECASE)
_OWN_CLAUSE = re.compile(r"\b(?:s?he|we|is|are|was|were|has|takes?|taking|should|will)\b|^\w+ [-–] ", re.IGNORECASE)


class Outline:
    def __init__(self) -> None:
        self._section = ""  # the last well-known heading
        self._parent = ""  # a heading that holds subheadings
        self._heading = ""
        self._label = ""  # "Allergies: ..." or a lead-in, in force until the next blank line
        self._field = ""  # any other "Liver: ...", in force for its own line
        self._lead_in = ""
        self._entry = ""  # the list entry to which a line such as "Dose: 5 mg" belongs
        self._just_opened = False
        self._listed = False
        self.speaker = ""

    @property
    def headings(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (self._section, self._parent, self._heading, self._label))))

    def open(self, title: str) -> None:
        known = headings.is_known(title)
        if known:  # a section of its own, even straight after an empty one
            self._parent = ""
        elif self._just_opened:
            self._parent = self._heading
        self._section = title if known else self._section
        self._heading, self._label, self._lead_in, self.speaker = title, "", "", ""
        self._just_opened, self._listed, self._entry = True, False, ""

    def enter(self, line: Line, body: str) -> None:
        """Move to a line of content."""
        entry = line.is_item or not body.endswith((".", "?", "!"))
        dose = len(body.split()) <= LONGEST_FRAGMENT + 1 and any(map(str.isdigit, body))
        if not line.is_item and (line.after_blank or not (entry or dose or line.runs_on)):
            self._label = ""
        if line.after_blank and self._listed and not entry:  # prose after a list is no longer under its heading
            self._close()
        if not line.runs_on:
            self._field = ""
        if line.is_item and self._lead_in:
            self._label = self._lead_in
        self._lead_in = ""
        self._listed = entry if self._just_opened else self._listed
        self._just_opened = False

    def context(self, sentence: str, line: Line) -> str:
        """What must be quoted with this sentence. Call it for each sentence in turn."""
        if self.speaker:
            return self.speaker
        own = LABEL.match(sentence)
        if own and (headings.is_known(own["label"]) or headings.qualifies(own["label"])):
            if headings.is_known(own["label"]) and not line.is_item:
                self._close()
                self._section = own["label"]
            if not line.is_item:
                self._label = own["label"]
        elif own and not line.is_item:
            self._label = ""
        elif self._label and not line.is_item and _stands_alone(sentence, self._label):
            self._label = self._field = ""
        if sentence.endswith(":") or (_ANNOUNCES.search(sentence) and len(sentence.split()) <= LONGEST_LEAD_IN):
            self._lead_in = sentence.rstrip(":.")
        label = "" if own and own["label"] == self._label else self._label
        above = [title for title in (self._parent, self._heading, label) if title]
        needed = [title for title in above if headings.qualifies(title)]
        listing = bool(above and headings.LISTING.fullmatch(above[-1]))
        unfinished, short = sentence[-1] not in ".?!", len(sentence.split()) <= LONGEST_FRAGMENT
        in_a_note = line.end - line.start <= LONGEST_NOTE_LINE and not line.runs_on  # not amid a paragraph
        topical = bool(above) and short and in_a_note and not own and not headings.is_known(above[-1])
        if above and (
            line.is_item or topical or (unfinished and self._listed and not own) or (listing and (unfinished or short))
        ):
            needed.append(above[-1])
        if own and listing and self._entry and not (line.is_item or line.after_blank):
            needed += [above[-1], self._entry]
        elif not line.runs_on:
            self._entry = sentence if unfinished and not own and len(sentence.split()) <= LONGEST_LEAD_IN else ""
        if own:
            self._field = own["label"] if len(own["label"].split()) <= 3 else ""
        elif self._field and (short or unfinished):
            needed.append(self._field)
        return ", ".join(dict.fromkeys(needed))

    def _close(self) -> None:
        if headings.LISTING.fullmatch(self._section):
            self._section = ""
        self._parent = self._heading = ""
        self._listed = False


def _stands_alone(sentence: str, label: str) -> bool:
    """Whether a sentence after "Label: ..." has left the label behind. In a family history, "she" is the relative."""
    if re.search(r"(?i)famil|fhx?\b|mother|father|left|right", label):
        return False
    return bool(_OWN_CLAUSE.search(sentence) or (re.search(r"(?i)allerg", label) and re.search(r"\d ?m[cg]", sentence)))
