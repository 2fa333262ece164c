"""Chooses a clinical document's key points."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from summarizers.facts.points import kinds, speech
from summarizers.facts.points.clauses import Clause, key_of
from summarizers.facts.points.features import clause_features, word_features
from summarizers.facts.points.kinds import Kind
from summarizers.facts.points.matching import Gist, Passage
from summarizers.facts.points.scorer import Scorer
from summarizers.facts.points.words import Word
from summarizers.text.headings import qualifies

MOST_POINTS = 12
LEAST_SCORE = -1.3  # log odds
LIKELY = -0.3  # a point below this counts only while the note has few
USUAL_SHARE = 0.33  # of a note's clauses
CROWDING = 0.25  # what a point loses for each of its kind that is already chosen
_NEVER_CROWDED = ("allergy", "stopped", "precaution", "addendum")
RESTATED = 0.6  # the share of a point that another clause of the source must say
USUAL_LABEL, LONGEST_LABEL = 14, 24  # words
_SHORTLIST = 120  # clauses that are read closely, so that time stays linear
_ANCHORS = {"diagnosis": {"disease", "grave", "lesion"}, "margins": {"margin"}}
_LINKS = ("and", "then", "that")


@dataclass(eq=False)
class Candidate:
    clause: Clause
    words: list[Word]  # its most telling stretch
    kind: Kind
    gist: Gist
    score: float
    restatements: dict[int, Gist] = field(default_factory=dict)  # what other sentences say of it, by their index


def choose(clauses: Sequence[Clause], scorer: Scorer, spoken: bool) -> list[Candidate]:
    """Weightiest first. A point that the text makes twice is one point."""
    scores = dict(zip(clauses, map(scorer.log_odds, clause_features(clauses)), strict=True))
    stated = [clause for clause in clauses if not clause.sentence.text.endswith(":")]
    if spoken:  # the scorer has read only notes
        stated = speech.decisions(stated)
        scores = {clause: LIKELY + scores.get(clause, 0) / 10 for clause in stated}
    shortlist = heapq.nlargest(
        _SHORTLIST, stated, lambda c: kinds.weight(scores[c], kinds.kind_of(c.words, c), c.words, c)
    )
    spread = Counter(key for clause in clauses for key in clause.keys)
    waiting = [_candidate(clause, scores[clause], scorer, spread, spoken) for clause in shortlist]
    waiting = [each for each in waiting if each.gist.weights and not (spoken and each.kind == "finding")]
    passages = {clause: Passage([*clause.above, *clause.words]) for clause in stated}
    chosen: list[Candidate] = []
    crowd: Counter[Kind] = Counter()
    while waiting:
        best = max(waiting, key=lambda each: each.score - CROWDING * crowd[each.kind])
        waiting.remove(best)
        if best.score < LEAST_SCORE:
            continue
        if same := next((each for each in chosen if _repeats(best, each, passages)), None):
            same.restatements.setdefault(best.clause.index, best.gist)
        elif len(chosen) < min(MOST_POINTS, 2 + USUAL_SHARE * len(stated) if best.score < LIKELY else MOST_POINTS):
            chosen.append(best)
            crowd[best.kind] += best.kind not in _NEVER_CROWDED
    for point in chosen:
        for clause in stated:
            if point.gist.is_in([passages[clause]], RESTATED):
                point.restatements.setdefault(clause.index, point.gist)
        point.restatements.pop(point.clause.index, None)
    return chosen


def gist_of(kind: Kind, weights: dict[Word, float], words: list[Word], above: list[Word]) -> Gist:
    if kind == "allergy":
        return Gist(weights, allergens=tuple(kinds.allergens(words, above)))
    drugs = kinds.changed_drugs(words)
    anchors = tuple(word for word in weights if word.cues & _ANCHORS.get(kind, set()) and not word.denied)
    if kind == "treatment" and not drugs:
        drugs = [word for word in words if word.is_drug and not word.fate and word.phrase <= words[0].phrase + 1][:1]
    return Gist(
        weights,
        tuple(drugs),
        anchors=anchors,
        is_pending=kind == "pending",
        essentials=len(words) if kind == "required" else 4,
    )


def label_of(point: Candidate) -> str:
    """The source's own words, under the heading that they need."""
    clause, last = point.clause, point.words[-1]
    first = clause.words[0] if clause.words.index(last) < LONGEST_LABEL + 4 else point.words[0]
    text = clause.sentence.text
    words = text[first.start : last.end + (text[last.end : last.end + 1] in ("%", "+"))]
    words += ")" if words.count("(") > words.count(")") else ""
    words = words.replace(")", "", 1) if words.count(")") > words.count("(") else words
    words = ("" if first is clause.words[0] else "… ") + words + ("" if last is clause.words[-1] else " …")
    needed = [title for title in clause.sentence.needs if _says_something(title, clause)]
    return f"{needed[-1]}: {words}" if needed and clause.above else words


def _says_something(title: str, clause: Clause) -> bool:
    """As a problem, a specimen or "Stopped" does, and "Plan" does not."""
    return "|" not in title and (title not in clause.sentence.headings or qualifies(title))


def _candidate(clause: Clause, score: float, scorer: Scorer, spread: Counter[str], spoken: bool) -> Candidate:
    weights = _weigh(clause, scorer, spread)
    words = _focus(clause.words, weights)
    kind = (speech.kind_of if spoken else kinds.kind_of)(words, clause)
    gist = gist_of(kind, {word: weights[word] for word in words if word in weights}, words, clause.above)
    return Candidate(clause, words, kind, gist, kinds.weight(score, kind, words, clause))


def _weigh(clause: Clause, scorer: Scorer, spread: Counter[str]) -> dict[Word, float]:
    """How far each word shows that a summary means this clause: it is needed, rare, and not all over this note."""
    phrases = [list(phrase) for _, phrase in groupby(clause.words, lambda word: word.phrase)]
    muted = {word for phrase in phrases if kinds.is_all_clear(phrase) for word in phrase}
    return {
        word: scorer.need(features) ** 1.5
        * (1 - scorer.commonness.get(word.root, 0.6 if word.is_number else 0) * 0.8)
        * (0.4 if word.denied or word in muted else 2.5 if "danger" in word.cues else 1)
        / max(spread[key_of(word)], 1) ** 0.2
        for word, features in zip(clause.words, word_features(clause), strict=True)
        if word.is_content
    }


def _focus(words: list[Word], weights: dict[Word, float]) -> list[Word]:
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
    return word.fate in ("stop", "avoid") or (not word.denied and bool(word.cues & {"allergy", "found", "grave"}))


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


def _repeats(new: Candidate, old: Candidate, passages: dict[Clause, Passage]) -> bool:
    return new.gist.is_in([passages[old.clause]], RESTATED) or (
        new.kind == old.kind and old.gist.is_in([passages[new.clause]], RESTATED) and not new.gist.drugs
    )
