"""The stretch of a clause that makes its point, and the label that shows it."""

import heapq
from collections.abc import Iterator, Sequence
from itertools import groupby

from summarizers.facts.points.clauses import Clause
from summarizers.facts.points.kinds import ILLS
from summarizers.facts.points.words import Word, affirmed
from summarizers.text.headings import qualifies

USUAL_LABEL, LONGEST_LABEL = 14, 24  # words
_LINKS = ("and", "then", "that")
Phrase = tuple[Clause, list[Word]]


def focus_of(words: list[Word], weights: dict[Word, float]) -> list[Word]:
    """The weightiest run of whole phrases that makes a label. The first phrase is favoured: it has the subject."""
    phrases = [part for _, phrase in groupby(words, lambda word: word.phrase) for part in _parts(list(phrase))]
    runs = []
    for first in range(len(phrases)):
        runs.append(list(phrases[first]))
        for phrase in phrases[first + 1 : first + USUAL_LABEL]:
            if len(runs[-1]) + len(phrase) > (USUAL_LABEL if len(runs[-1]) > 5 else LONGEST_LABEL):
                break
            runs[-1] += phrase

    def worth(run: list[Word]) -> float:
        total = sum(heapq.nlargest(6, (weights.get(word, 0) + 0.3 * _is_telling(word) for word in run)))
        return total * (1.4 if run[0] is words[0] else 1)

    return words if len(words) <= USUAL_LABEL + 2 else max(runs, key=worth)


def _is_telling(word: Word) -> bool:
    return word.fate in ("stop", "avoid") or bool(affirmed([word]) & {"allergy", "found", "grave", "danger"})


def _parts(phrase: list[Word]) -> Iterator[list[Word]]:
    """A phrase that is too long for a label, as speech has, is cut where a new thought may begin."""
    part: list[Word] = []
    for word in phrase:
        is_link = word.text.lower() in _LINKS and not word.denied and len(part) > 3
        if len(phrase) > LONGEST_LABEL and (is_link or len(part) >= LONGEST_LABEL):
            yield part
            part = []
        part.append(word)
    yield part


def label_of(clause: Clause, focus: list[Word], antecedent: Phrase | None) -> str:
    """The source's own words, under the heading that they need, or with a speaker who is not the clinician."""
    last = focus[-1]
    first = clause.words[0] if clause.words.index(last) < LONGEST_LABEL + 4 else focus[0]
    text = clause.sentence.text
    start = first.start - (first.start > 0 and text[first.start - 1] in "+?<>~")
    words = text[start : last.end + (text[last.end : last.end + 1] in ("%", "+"))]
    words += ")" if words.count("(") > words.count(")") else ""
    words = words.replace(")", "", 1) if words.count(")") > words.count("(") else words
    words = ("" if first is clause.words[0] else "… ") + words + ("" if last is clause.words[-1] else " …")
    if antecedent:
        other, phrase = antecedent
        words = f"{other.sentence.text[phrase[0].start : phrase[-1].end]} … {words}"
    needed = [title for title in clause.sentence.needs if _says_something(title, clause)]
    return f"{needed[-1]}: {words}" if needed and (clause.above or clause.speaker == "other") else words


def _says_something(title: str, clause: Clause) -> bool:
    """As a problem, a specimen or "Stopped" does, and "Plan" does not."""
    return "|" not in title and (title not in clause.sentence.headings or qualifies(title))


def antecedent_of(clause: Clause, clauses: Sequence[Clause]) -> Phrase | None:
    """For "Not yet booked", the last phrase just before it that names something."""
    if clause.words[0].text.lower() != "not" or clause.cues & {*ILLS, "drug"}:
        return None
    place = clauses.index(clause)
    for other in reversed(clauses[max(place - 2, 0) : place]):
        for _, run in groupby(reversed(other.words), lambda word: word.phrase):
            phrase = list(run)[::-1]
            if other.sentence.paragraph == clause.sentence.paragraph and affirmed(phrase) & {*ILLS, "test"}:
                return other, phrase
    return None
