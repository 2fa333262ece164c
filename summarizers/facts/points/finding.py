"""Chooses a clinical document's key points."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile, groupby

from summarizers.facts.points import harm, kinds, speech
from summarizers.facts.points.clauses import Clause, key_of
from summarizers.facts.points.drugs import allergens, changed_drugs
from summarizers.facts.points.features import clause_features, word_features
from summarizers.facts.points.kinds import Kind
from summarizers.facts.points.labels import Phrase, antecedent_of, focus_of, label_of
from summarizers.facts.points.matching import Gist, Passage
from summarizers.facts.points.scorer import Scorer
from summarizers.facts.points.words import Word

MOST_POINTS = 12
# The least log odds of a point: while the text has few, and when it has its usual number.
BARS = {"written": (-2.3, -1.1), "spoken": (-1.4, -0.4)}
USUAL_SHARE = 0.45  # of a note's clauses
USUAL_IN_SPEECH = 6  # points
CROWDING = 0.3  # what a point loses for each of its kind that is already chosen
_LISTED = ("started", "medicine", "margins")  # kinds that come in long lists, and so are crowded
RESTATED, REPEATED = 0.6, 0.8  # the share of a point that a clause says to be no new point; to stand for it
MOST_GRAVE = 2  # things that a summary must name to keep a point
_SHORTLIST = 120  # clauses that are read closely, so that time stays linear
_ANCHORS = {"diagnosis": {*kinds.ILLS, "hazard", "danger"}, "margins": {"margin"}}


@dataclass(eq=False)
class Candidate:
    clause: Clause
    words: list[Word]  # its most telling stretch
    kind: Kind
    gist: Gist
    score: float
    antecedent: Phrase | None = None  # what a point without a subject is about
    restatements: dict[int, Gist] = field(default_factory=dict)  # what other sentences say of it, by their index

    @property
    def label(self) -> str:
        return label_of(self.clause, self.words, self.antecedent)


def choose(clauses: Sequence[Clause], scorer: Scorer, spoken: bool) -> list[Candidate]:
    """Weightiest first. A point that the text makes twice is one point."""
    scores = dict(zip(clauses, map(scorer.log_odds, clause_features(clauses)), strict=True))
    stated = [clause for clause in clauses if not clause.sentence.text.endswith((":", "?") if spoken else ":")]
    least, likely = BARS["spoken" if spoken else "written"]
    for clause in filter(speech.is_decision, stated if spoken else ()):
        scores[clause] = max(scores[clause], likely)
    shortlist = heapq.nlargest(_SHORTLIST, stated, lambda c: harm.weight(scores[c], _kind_of(c.words, c), c.words, c))
    spread = Counter(key for clause in clauses for key in clause.keys)
    waiting = [_candidate(clause, scores[clause], scorer, spread) for clause in shortlist]
    waiting = [each for each in waiting if each.gist.weights and each.score >= least]
    passages = {clause: Passage([*clause.above, *clause.words], reworded=False) for clause in stated}
    usual = min(USUAL_IN_SPEECH if spoken else MOST_POINTS, 2 + USUAL_SHARE * len(stated), len(stated) / 2)
    chosen: list[Candidate] = []
    crowd: Counter[Kind] = Counter()
    while waiting:
        best = max(waiting, key=lambda each: each.score - CROWDING * crowd[each.kind])
        waiting.remove(best)
        if same := next((each for each in chosen if _repeats(best, each, passages)), None):
            same.restatements.setdefault(best.clause.index, best.gist)
        elif len(chosen) < (usual if best.score < likely else MOST_POINTS):
            chosen.append(best)
            crowd[best.kind] += best.kind in _LISTED
    for point in chosen:
        point.antecedent = antecedent_of(point.clause, clauses) if point.kind == "pending" else None
        for clause in stated if len(point.gist.weights) > 1 else ():
            if point.gist.is_in([passages[clause]], REPEATED):
                point.restatements.setdefault(clause.index, point.gist)
        if point.antecedent:
            other, phrase = point.antecedent
            point.restatements[other.index] = Gist({word: 1.0 for word in phrase if word.is_content and word.cues})
        point.restatements.pop(point.clause.index, None)
    return chosen


def gist_of(kind: Kind, weights: dict[Word, float], words: list[Word], above: list[Word]) -> Gist:
    if kind == "allergy":
        return Gist(weights, allergens=tuple(allergens(words, above)))
    if kind == "result" and (critical := [word for word in words if "critical" in word.cues]):
        return Gist(dict.fromkeys(critical, 1.0), essentials=1)  # the rest of the row may be normal
    drugs = changed_drugs(words)
    named = [word for word in weights if word.cues & _ANCHORS.get(kind, set()) and not word.denied]
    # Of a name, only the last word will do: "pulmonary" is no embolism.
    anchors = {word.mention or word: word for word in named}.values()
    return Gist(
        weights,
        tuple(drugs),
        anchors=tuple(anchors),
        gravest=_gravest(kind, weights),
        is_pending=kind == "pending",
        is_past=kind == "risk" and _is_of_the_past(words),
        is_reached=kind == "margins" and {"reached", "alike_margin"} <= kinds.affirmed(words),
        is_result=kind in ("result", "addendum", "margins") and not any("pending" in word.cues for word in words),
        essentials=len(words) if kind == "required" else 4,
    )


def _gravest(kind: Kind, weights: dict[Word, float]) -> tuple[Word, ...]:
    """Each by its last word. What is only feared, or long past, may go unsaid."""
    cues = {"grave", "critical", "limit", *(["drug"] if kind == "medicine" else [])}
    aside = {w.phrase for w in weights if w.cues & {"condition", "past"} or w.text == "?" or w.root == "risk"}
    named = {w.mention or w: w for w in weights if w.cues & cues and not w.denied and w.phrase not in aside}
    return tuple(heapq.nlargest(MOST_GRAVE, named.values(), weights.__getitem__))


def _is_of_the_past(words: list[Word]) -> bool:
    """As "previous suicide attempt" is, which today's attempt does not state."""
    phrases = {word.phrase for word in words if "danger" in word.cues}
    return any("past" in word.cues and word.phrase in phrases for word in words)


def _candidate(clause: Clause, score: float, scorer: Scorer, spread: Counter[str]) -> Candidate:
    weights = _weigh(clause, scorer, spread)
    words = focus_of(clause.words, weights)
    kind = _kind_of(words, clause)
    score = harm.weight(score, kind, words, clause)
    if kind == "other" and clause.speaker:
        kind = speech.likely_kind(words, clause)
    gist = gist_of(kind, {word: weights[word] for word in words if word in weights}, words, clause.above)
    return Candidate(clause, words, kind, gist, score)


def _kind_of(words: list[Word], clause: Clause) -> Kind:
    return (speech.kind_of if clause.speaker else kinds.kind_of)(words, clause)


def _weigh(clause: Clause, scorer: Scorer, spread: Counter[str]) -> dict[Word, float]:
    """How far each word shows that a summary means this clause: it is needed, rare, and not all over this note."""
    phrases = [list(phrase) for _, phrase in groupby(clause.words, lambda word: word.phrase)]
    muted = {word for phrase in phrases if kinds.is_all_clear(phrase) for word in phrase}
    for phrase in phrases:  # a query after the main thing
        muted.update(dropwhile(lambda word: word.text != "?", phrase[1:]))
    return {
        word: scorer.need(features) ** 1.5
        * (1 - scorer.commonness.get(word.root, 0.6 if word.is_number else 0) * 0.4)
        * (0.4 if word.denied or word in muted else 2.5 if word.cues & {"danger", "critical"} else 1)
        / max(spread[key_of(word)], 1) ** 0.2
        for word, features in zip(clause.words, word_features(clause), strict=True)
        if word.is_content
    }


def _repeats(new: Candidate, old: Candidate, passages: dict[Clause, Passage]) -> bool:
    if new.gist.is_past != old.gist.is_past:
        return False
    return new.gist.is_in([passages[old.clause]], RESTATED) or (
        new.kind == old.kind and old.gist.is_in([passages[new.clause]], RESTATED) and not new.gist.drugs
    )
