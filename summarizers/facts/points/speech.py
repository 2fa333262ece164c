"""A consultation's clauses. Speech rambles and supposes, so only what is named and decided outright has a kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from summarizers.facts.points import kinds
from summarizers.facts.points.clauses import Clause
from summarizers.facts.points.drugs import allergens, changed_drugs
from summarizers.facts.points.kinds import Kind
from summarizers.facts.points.words import Word, affirmed
from summarizers.text.wordlists import FILLERS, word_set

_NEW_THOUGHT = word_set("i we let so but now also")
_OTHER_MATTERS = word_set("and or for take taking use using tried")  # in a question about allergies
_LOOSE_ENDS = FILLERS | word_set("and so but now then also well")
_UNFINISHED = word_set("until till before after because that what as right for which")
LONGEST_THOUGHT = 22  # words


def as_spoken(clauses: Sequence[Clause]) -> list[Clause]:
    """Cut into thoughts, each with its speaker. The clinician is the one who says "you" most."""
    said: Counter[str] = Counter()
    for clause in clauses:
        said[clause.sentence.context] += sum(word.text.lower() in ("you", "your") for word in clause.words)
    clinician = max(said, key=lambda speaker: said[speaker], default="")
    return [
        replace(
            thought,
            above=before.words if _answers_about_allergies(before, clause) else [],
            speaker="clinician" if clause.sentence.context == clinician else "other",
        )
        for before, clause in pairwise([*clauses[:1], *clauses])
        for thought in _thoughts(clause)
    ]


def is_decision(clause: Clause) -> bool:
    """What the clinician names and decides outright, or anyone's allergy."""
    return kind_of(clause.words, clause) != "other"


def kind_of(words: list[Word], clause: Clause) -> Kind:
    cues = affirmed(words)
    if any(word.cues & {"asking", "condition"} for word in clause.words):
        return "other"
    kind = kinds.kind_of(words, clause)
    if kind == "allergy":
        return kind if any(word.is_drug and word.mention for word in allergens(words, clause.above)) else "other"
    if clause.speaker != "clinician":
        return "other"
    if any(word.mention or word.fate == "stop" for word in changed_drugs(words)) and "past" not in cues:
        return kind if cues & {"deciding", "ordering"} or words[0].cues & {"stop", "avoid", "start"} else "other"
    if (
        "diagnosing" in cues
        and "past" not in cues
        and any("disease" in w.cues and not w.denied and "complaint" not in w.cues for w in words)
    ):
        return "diagnosis"
    is_dated = "when" in cues and any(word.root.isdigit() for word in words) and "past" not in cues
    is_ordered = "ordering" in cues and (is_dated or ("deciding" in cues and "service" in cues))
    return "action" if is_ordered else "other"


def likely_kind(words: list[Word], clause: Clause) -> Kind:
    """For a point that is chosen by its score. It is too unsure to add to that score."""
    is_supposed = any(word.cues & {"asking", "condition"} for word in clause.words)
    kind = kinds.kind_of(words, clause) if clause.speaker == "clinician" and not is_supposed else "other"
    return "other" if kind in ("allergy", "margins", "pending", "risk", "wishes") else kind


def _answers_about_allergies(question: Clause, answer: Clause) -> bool:
    """Then the question is its heading, unless it asks about medicines too."""
    is_asked = question.sentence.text.endswith("?") and question.sentence.context != answer.sentence.context
    is_single = not any(word.text.lower() in _OTHER_MATTERS for word in question.words)
    return is_asked and is_single and "allergy" in question.cues and "no" not in answer.words[0].cues


def _thoughts(clause: Clause) -> Iterator[Clause]:
    """A transcript may have no stops, so a long clause is cut where the speaker starts afresh."""
    runs: list[list[Word]] = [[]]
    for word in clause.words:
        if len(clause.words) > LONGEST_THOUGHT and _starts_afresh(runs[-1], word):
            runs.append([])
        runs[-1].append(word)
    for run in runs:
        spelt = [word.text.lower() for word in run]
        first = next((place for place, text in enumerate(spelt) if text not in _LOOSE_ENDS), len(run))
        last = max((place for place, text in enumerate(spelt) if text not in _LOOSE_ENDS - {"now"}), default=-1)
        if first <= last:
            yield replace(clause, words=run[first : last + 1])


def _starts_afresh(run: list[Word], word: Word) -> bool:
    """Not after "until", in "m r i", or before what a condition leads to."""
    if len(run) <= 6 or word.text.lower() not in _NEW_THOUGHT:
        return False
    before = run[-1].text.lower()
    return before not in _UNFINISHED and len(before) > 1 and not any("condition" in each.cues for each in run[-16:])
