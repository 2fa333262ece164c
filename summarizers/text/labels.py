"""Words that name what follows them on the same line: a field's label, or a speaker."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from summarizers.text import headings
from summarizers.text.wordlists import CONNECTIVES

_ROLE = (
    r"(?:doctor|dr|physician|clinician|provider|nurse|therapist|counsell?or|interviewer|patient|client|patient_guest"
    r"|guest_\w+|caregiver|speaker[ _]?\d+)"
)
SPEAKER = re.compile(rf"\[{_ROLE}\]:?|\b{_ROLE}:|\bDr\.? \w+:", re.IGNORECASE)
NAME = re.compile(r"[^\W\d_a-z][\w.'’-]*(?:,? [^\Wa-z][\w.'’-]*){0,3}(?: \([^()\n]{1,30}\))?:(?=\s)")
LABEL = re.compile(r"(?P<label>(?:[^\W\d_]|\d\d ?h)(?:[\w/&’'()-]| (?! )|(?<=\d)[.:,](?=\d)){0,45})\**:\**(?=\s|$)")
_WITHOUT_COLON = re.compile(r"(?P<label>[^\W\d_][\w/& ]{1,40}?)(?: {2}|\t| [-–] )")
_IN_CAPITALS = re.compile(r"(?:^|(?<=\. ))[A-Z][A-Z/ ]{3,40}[A-Z](?= [A-Z][a-z])")
_COLON = re.compile(r"(?<=[\w)]):(?=\s)")
_CAPITALS = re.compile(r"(?<!\S)(?=(?P<run>[A-Z]{2,}(?: [A-Z]{2,}){0,3}) )[A-Z]")
_CAPITALISED = re.compile(r"(?<!\S)(?=(?P<run>[A-Z][A-Za-z]+(?: [A-Za-z]+){0,3}) )[A-Z]")
_WORD = re.compile(r"\S+")
_BREAK = re.compile(r"(?<=[.?!;:])\s+|\s{2,}|\t")
LONGEST_LABEL = 6  # words


_TIME = r"\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?"
_PERSON = r"[^\W\d_a-z][\w.'’-]*(?:,? [^\W\d_a-z][\w.'’-]*){0,3}"
# "[00:01:07] Ana Ruiz:", and "Ana Ruiz  1:07" on a line of its own.
TIMED_TURN = re.compile(
    rf"(?<!\S)(?:[\[(]?{_TIME}[\])]? +(?P<before>{_PERSON}):|\[?(?P<above>{_PERSON})\]? +\(?{_TIME}\)?:?(?= *$))",
    re.MULTILINE,
)


class SpeakerLabel(NamedTuple):
    speaker: str
    end: int  # where the speech begins
    is_timed: bool


class KnownLabel(NamedTuple):
    start: int
    text: str
    kind: str


def turn_at(text: str, start: int, end: int) -> SpeakerLabel | None:
    """In a dialogue, the speaker who is named at the start of a line."""
    if timed := TIMED_TURN.match(text, start, end):
        return SpeakerLabel(timed["before"] or timed["above"], timed.end(), True)
    named = SPEAKER.match(text, start, end) or NAME.match(text, start, end)
    return SpeakerLabel(named[0].strip("[]:"), named.end(), False) if named else None


def label_of(line: str) -> str:
    """Any label before a colon; before a gap or a dash, one that is well known or in capitals."""
    if found := LABEL.match(line):
        return found["label"].strip()
    found = _WITHOUT_COLON.match(line)
    if not found or line.count("\t") > 1:
        found = _IN_CAPITALS.match(line)
        return found[0] if found and headings.kind_of(found[0]) in headings.CLINICAL else ""
    in_capitals = found[0].endswith(("  ", "\t")) and found["label"].isupper() and len(found["label"]) > 4
    return found["label"] if in_capitals or headings.kind_of(found["label"]) in headings.CLINICAL else ""


def known_labels(text: str, start: int, end: int) -> Iterator[KnownLabel]:
    """The well-known headings that are run into the text, as in a note pasted as one line."""
    yield from _without_colons(text, start, end)
    for colon in _COLON.finditer(text, start, end):
        reach = max(start, colon.start() - headings.LONGEST_KNOWN)
        breaks = list(_BREAK.finditer(text, reach, colon.start()))
        opening = breaks[-1].end() if breaks else reach
        words = list(_WORD.finditer(text, opening, colon.start()))
        # After "Complaint:" some words must be the complaint. Elsewhere, a few words are one label: "Wound Assessment".
        follows_value = len(words) > LONGEST_LABEL or (bool(breaks) and text[breaks[-1].start() - 1] == ":")
        for place, word in list(enumerate(words))[-LONGEST_LABEL:] if follows_value else enumerate(words[:1]):
            before = words[place - 1][0] if place else ""
            if before and not (word[0][0].isupper() and _ends_value(before)):
                continue
            if kind := headings.kind_of(label := text[word.start() : colon.start()]):
                yield KnownLabel(word.start(), label, kind)
                break


def _without_colons(text: str, start: int, end: int) -> list[KnownLabel]:
    """Without a colon, "PLAN" is a heading after a full stop. So is "Plan", among several in a text of one line."""
    found: list[KnownLabel] = []
    is_whole_text = not start and end > len(text) - 3
    for word in (_CAPITALISED if is_whole_text else _CAPITALS).finditer(text, start, end):
        if found and word.start() < found[-1].start + len(found[-1].text):
            continue
        words = word["run"].split()
        titles = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        opening = (title for title in titles if title.isupper() or _is_run_in(text, word.start(), title))
        title = next((t for t in opening if t.lower() != "all" and headings.kind_of(t) in headings.CLINICAL), "")
        if title:
            found.append(KnownLabel(word.start(), title, headings.kind_of(title)))
    if len({label.kind for label in found}) >= 4 and not text[start:end].isupper():
        return found
    return [label for label in found if _IN_CAPITALS.match(text, label.start, end)]


def _is_run_in(text: str, start: int, title: str) -> bool:
    """A capital follows, and its own last word is not that one, as in "Medications stopped Digoxin"."""
    following, last = text[start + len(title) + 1 : start + len(title) + 2], title.split()[-1]
    return following.isupper() and (not last.istitle() or title.istitle())


def _ends_value(word: str) -> bool:
    return word.lower() not in CONNECTIVES and not (word[0].isupper() and headings.qualifies(word))
