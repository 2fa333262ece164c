"""A consultation's key points. Speech rambles and supposes, so only what is named and decided outright counts."""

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
_LOOSE_ENDS = FILLERS | word_set("and so but now then also well that i you")


def decisions(clauses: Sequence[Clause]) -> list[Clause]:
    """The clinician's statements that make a point, and anyone's allergies."""
    said: Counter[str] = Counter()
    for clause in clauses:
        said[clause.sentence.context] += sum(word.text.lower() in ("you", "your") for word in clause.words)
    clinician = max(said, key=lambda speaker: said[speaker], default="")
    statements = (
        replace(clause, above=before.words) if _answers_about_allergies(before, clause) else clause
        for before, clause in pairwise([*clauses[:1], *clauses])
        if not clause.sentence.text.endswith("?")
    )
    return [
        thought
        for clause in statements
        for thought in _thoughts(clause)
        if (kind := kind_of(thought.words, thought)) != "other"
        if kind == "allergy" or clause.sentence.context == clinician
    ]


def kind_of(words: list[Word], clause: Clause) -> Kind:
    """ "other" if it makes no point."""
    cues = affirmed(words)
    if any(word.cues & {"asking", "condition"} for word in clause.words):
        return "other"
    kind = kinds.kind_of(words, clause)
    if kind == "allergy":
        return kind if any(word.is_drug and word.mention for word in allergens(words, clause.above)) else "other"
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


def _answers_about_allergies(question: Clause, answer: Clause) -> bool:
    """Then the question is its heading, unless it asks about medicines too."""
    is_asked = question.sentence.text.endswith("?") and question.sentence.context != answer.sentence.context
    is_single = not any(word.text.lower() in _OTHER_MATTERS for word in question.words)
    return is_asked and is_single and "allergy" in question.cues and "no" not in answer.words[0].cues


def _thoughts(clause: Clause) -> Iterator[Clause]:
    """A transcript may have no stops, so a long clause is cut where the speaker starts afresh."""
    runs: list[list[Word]] = [[]]
    for word in clause.words:
        is_supposed = any("condition" in each.cues for each in runs[-1][-12:])
        if len(runs[-1]) > 6 and word.text.lower() in _NEW_THOUGHT and not is_supposed:
            runs.append([])
        runs[-1].append(word)
    for run in runs:
        telling = [place for place, word in enumerate(run) if word.text.lower() not in _LOOSE_ENDS]
        if telling:
            first = telling[0] - (telling[0] > 0 and run[telling[0] - 1].text.lower() in ("i", "you", "that"))
            yield replace(clause, words=run[first : telling[-1] + 1])
