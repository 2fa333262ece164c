"""Raises a point's score by the harm of dropping it.

The scorer learned what summaries say. These are the things that they wrongly skip, in log odds, set by hand.
"""

from summarizers.facts.points.clauses import Clause
from summarizers.facts.points.kinds import BY_FATE, ILLS, Kind, is_all_clear, is_found
from summarizers.facts.points.words import Word, affirmed
from summarizers.text.wordlists import word_set

TRUST = 0.75  # the share of a rise that counts, as the scorer has learned part of the harm itself
GRAVE = 0.7  # the scorer has seen few points with this much harm, so its doubt of them counts half
_OF_KIND: dict[Kind, float] = {
    "allergy": 1.5, "addendum": 1.2, "precaution": 1.2, "risk": 1.2, "margins": 1.0, "stopped": 0.8, "result": 0.7,
    "diagnosis": 1.0, "wishes": 0.6, "pending": 0.4, "changed": 0.3, "other": -0.1,
}  # fmt: skip
_SUBSTANCE = frozenset({*ILLS, "drug", "danger", "hazard", "no", "avoid", "pending", "procedure", "action"})
_STRESSED = word_set("NO NOT MUST NEVER ONLY STOP HOLD URGENT POSITIVE")
_OF_THE_TEST = word_set("exam examination study technique protocol comparison")
_CAUSED_BY = word_set("with w/ after from")


def weight(log_odds: float, kind: Kind, words: list[Word], clause: Clause) -> float:
    cues, is_clear = affirmed(words), is_all_clear(words)
    is_risky = any("risky" in word.cues for word in words if word.fate not in ("", "continue"))
    is_stressed = not clause.sentence.text.isupper() and any(word.text in _STRESSED for word in words)
    is_measured = bool(cues & {"abnormal", "conclusion"}) or any(word.is_number for word in words)
    harm = _sum(
        (_OF_KIND.get(kind, 0), not _only_reports(kind, words, clause)),
        (0.7, is_stressed or _is_drug_reaction(words)),
        (0.7, kind == "allergy" and clause.section == "allergies"),
        (0.4, "critical" in cues),
        (1.2, kind == "wishes" and "limit" in cues),
        (-0.7, kind not in ("stopped", "allergy", "precaution") and "minor" in cues and not (is_risky or cues & ILLS)),
        (-0.8, is_clear and kind in ("other", "result", "medicine")),
        (-2.5, clause.speaker == "other" and "diagnosing" in cues and kind != "allergy"),  # a patient's guess
        (-1.0, words[0].text.lower() in _OF_THE_TEST and "test" in cues and not cues & {*ILLS, "abnormal"}),
        (-2.5, "told" in cues and not cues & _SUBSTANCE),  # "The result was telephoned."
    )
    is_suspect = "lesion" in cues and is_measured and "normal" not in cues
    subject = _sum((0.6, is_risky), (0.5, "hazard" in cues), (0.6, is_suspect))
    total = harm + subject
    return (log_odds / 2 if log_odds < 0 and harm >= GRAVE else log_odds) + min(TRUST * total, total)


def _sum(*terms: tuple[float, bool]) -> float:
    return sum(amount for amount, applies in terms if applies)


def _only_reports(kind: Kind, words: list[Word], clause: Clause) -> bool:
    """Whether it has the form of its kind without the weight: a normal result, or a drug that was stopped long ago."""
    if kind in BY_FATE.values() and (clause.section == "history" or "past" in affirmed(words)):
        return True
    if kind == "precaution":  # a bare "no aspirin" is an order only in the plan
        return clause.section != "plan" and not any("avoid" in w.cues or w.text in ("NO", "Never") for w in words)
    return not is_found(words) if kind == "result" else kind in ("diagnosis", "addendum") and is_all_clear(words)


def _is_drug_reaction(words: list[Word]) -> bool:
    """As "dystonia with metoclopramide" is."""
    return any(
        ill.cues & {"disease", "reaction"} and not ill.denied and link.text.lower() in _CAUSED_BY and drug.is_drug
        for ill, link, drug in zip(words, words[1:], words[2:], strict=False)
    )
