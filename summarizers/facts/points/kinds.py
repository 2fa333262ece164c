"""What kind of point a clause makes, and how much harm it does to drop one of that kind."""

from itertools import pairwise
from typing import Literal

from summarizers.facts.points.clauses import Clause
from summarizers.facts.points.words import Word
from summarizers.text.labels import label_of

Kind = Literal[
    "required", "diagnosis", "addendum", "margins", "result", "risk", "allergy", "precaution", "stopped", "changed",
    "started", "treatment", "wishes", "pending", "action", "finding",
]  # fmt: skip
TITLES: dict[Kind, str] = {
    "required": "Your point", "diagnosis": "Diagnosis", "addendum": "Addendum", "margins": "Margins, nodes",
    "result": "Result", "risk": "Risk", "allergy": "Allergy", "precaution": "Precaution", "stopped": "Stopped or held",
    "changed": "Changed", "started": "Started", "treatment": "Treatment", "wishes": "Limits of care",
    "pending": "Pending", "action": "Action", "finding": "Finding",
}  # fmt: skip
# Added to the scorer's log odds. It learned what summaries say, and these are the things that they wrongly skip.
_HARM: dict[Kind, float] = {
    "allergy": 1.5, "addendum": 1.2, "precaution": 1.2, "risk": 1.2, "margins": 1.0, "stopped": 0.8, "result": 0.7,
    "diagnosis": 0.6, "wishes": 0.6, "pending": 0.4, "changed": 0.3,
}  # fmt: skip
_ORDERS = frozenset({"action", "condition"})
_SUBSTANCE = frozenset({"disease", "grave", "lesion", "drug", "danger", "hazard", "no", "avoid", "procedure", "action"})
_BY_FATE: dict[str, Kind] = {
    "uninterrupted": "precaution", "avoid": "precaution", "switch": "changed", "stop": "stopped", "dose": "changed",
    "start": "started",
}  # fmt: skip


def kind_of(words: list[Word], clause: Clause) -> Kind:
    """`words` are the clause's most telling stretch."""
    cues = {cue for word in words for cue in word.cues if not word.denied or cue in ("pending", "avoid")}
    fates, ill = {word.fate for word in changed_drugs(words)}, bool(cues & {"disease", "grave", "lesion"})
    if allergens(words, clause.above):
        return "allergy"
    if clause.section == "addendum":
        return "addendum"
    if by_fate := next((kind for fate, kind in _BY_FATE.items() if fate in fates), None):
        return by_fate
    tests: list[tuple[Kind, object]] = [
        ("wishes", "wishes" in cues),
        ("margins", _is_of_margins(words) and not _opens_with_conclusion(clause)),
        ("diagnosis", _opens_with_conclusion(clause) or (ill and is_concluded(clause) and not cues & _ORDERS)),
        ("risk", "danger" in cues and not cues & {"condition"} and not _is_of_a_relative(clause)),
        ("pending", "pending" in cues and "condition" not in cues),
        ("precaution", "avoid" in words[0].cues or ("avoid" in cues and "hazard" in cues)),
        ("diagnosis", ill and "conclusion" in cues and not words[0].cues & _ORDERS),
        ("result", is_found(words) and "condition" not in cues and "action" not in words[0].cues),
        ("treatment", "drug" in cues and "condition" not in words[0].cues),
        ("action", cues & {"action", "condition"} or ("when" in cues and cues & {"test", "procedure", "owner"})),
        ("treatment", "procedure" in cues and not ill),
        ("diagnosis", ill and clause.section == "plan"),
        ("result", clause.section == "measurements" or cues & {"test", "stage"}),
    ]
    return next((kind for kind, fits in tests if fits), "finding")


def required_kind(words: list[Word]) -> Kind:
    """As which kind to judge a point that the user typed."""
    if words and allergens(words, []):
        return "allergy"
    return "pending" if any("pending" in word.cues for word in words) else "required"


def weight(log_odds: float, kind: Kind, words: list[Word], clause: Clause) -> float:
    """The scorer's log odds, raised by the harm of dropping the point."""
    cues = {cue for word in words for cue in word.cues if not word.denied}
    only_reports = (
        (kind == "result" and not is_found(words))
        or (kind == "precaution" and not any("avoid" in word.cues or word.text == "NO" for word in words))
        or (kind in _BY_FATE.values() and (clause.section == "history" or "past" in cues))
        or (kind in ("diagnosis", "addendum") and is_all_clear(words))
    )
    harm = 0.0 if only_reports else _HARM.get(kind, 0.0)
    risky = any("risky" in word.cues for word in words if word.fate not in ("", "continue"))
    suspect = "lesion" in cues and bool(cues & {"abnormal", "conclusion"} or any(word.is_number for word in words))
    harm -= 0.8 * (is_all_clear(words) and kind in ("finding", "result", "treatment"))
    harm -= 1.0 * ("told" in cues and not cues & _SUBSTANCE) + 0.3 * (kind == "finding")
    harm += 0.7 * (kind == "allergy" and clause.section == "allergies")
    # The scorer has seen few of the gravest kinds, so its doubt of them counts half.
    trusted = log_odds / 2 if log_odds < 0 and harm >= 0.7 else log_odds
    return trusted + harm + 0.6 * risky + 0.5 * ("hazard" in cues) + 0.6 * (suspect and "normal" not in cues)


def is_all_clear(words: list[Word]) -> bool:
    """Whether it reports only what is normal or absent."""
    told = {cue for word in words for cue in word.cues if not word.denied}
    return bool(told & {"normal", "no"}) and not told & {"disease", "grave", "lesion", "abnormal", "drug", "found"}


def changed_drugs(words: list[Word]) -> list[Word]:
    """The drugs whose fate the words are about. A replaced one and a rejected alternative may go unsaid."""
    later_words = {word for before, word in pairwise(words) if word.mention and word.mention is before.mention}
    drugs = [word for word in words if word.is_drug and word not in later_words]
    changed = [word for word in drugs if word.fate not in ("", "continue")]
    if any(word.fate == "start" for word in changed):
        changed = [word for word in changed if word.fate != "switch"]
    if changed and drugs[0].fate != "avoid":
        changed = [word for word in changed if word.fate != "avoid" or _is_ordered(word, words)]
    return [word for word in changed if word.mention] or changed


def _is_ordered(drug: Word, words: list[Word]) -> bool:
    return any(word.phrase == drug.phrase and word.text.lower() in ("avoid", "contraindicated") for word in words)


def allergens(words: list[Word], above: list[Word]) -> list[Word]:
    """What the words say that the patient is allergic to: the drugs or, failing those, the nearest other words."""
    named = [place for place, word in enumerate(words) if "allergy" in word.cues]
    labelled = any("allergy" in word.cues for word in above) or (bool(named) and named[0] == 0)
    if not (named or labelled) or (named and all(words[place].denied or "no" in words[place].cues for place in named)):
        return []
    stated = [word for word in words if not word.denied and word.is_content and not word.cues & {"no", "allergy"}]
    excused = {word.phrase for word in words if "normal" in word.cues}  # "tolerates cefalexin"
    stated = [word for word in stated if word.phrase not in excused and not word.is_number and "past" not in word.cues]
    near = [word for place in named for word in words[max(place - 4, 0) : place + 5]]
    drugs = [word for word in stated if word.is_drug and (labelled or word in near) and word.fate != "start"]
    if drugs or not (labelled or any(words[place].root.startswith(("allerg", "anaph")) for place in named)):
        return drugs
    others = [word for word in stated if not word.cues - {"hazard", "clerical", "drug"}]
    cue = words[named[0] if named else 0]
    return sorted(others, key=lambda word: (word.phrase != cue.phrase, abs(word.start - cue.start)))[:1]


def is_found(words: list[Word]) -> bool:
    """Whether a test found something. "Present" and "reactive" are results only at the end of their phrase."""
    ends = {word.phrase: word for word in words}.values()
    return any(
        not word.denied and ("found" in word.cues or ("present" in word.cues and word in ends)) for word in words
    )


def is_concluded(clause: Clause) -> bool:
    """Whether it stands under "Impression", "Diagnosis" or the like."""
    return any("conclusion" in word.cues for word in clause.heading)


def _opens_with_conclusion(clause: Clause) -> bool:
    """As "Final diagnosis: ..." and "A: ..." do."""
    label = label_of(clause.sentence.text) if not clause.words[0].clause else ""
    named = any("conclusion" in word.cues for word in clause.words if word.end <= len(label))
    return named or (label == "A" and "grave" in clause.cues) or clause.words[0].text.lower() in ("dx", "imp")


def _is_of_margins(words: list[Word]) -> bool:
    phrases = {
        word.phrase for word in words if "margin" in word.cues and (not word.denied or word.phrase == words[0].phrase)
    }
    near = [word for word in words if word.phrase in phrases or word.phrase - 1 in phrases]
    cues = {cue for word in near for cue in word.cues}
    measured = any(word.is_number for word in near) or cues & {"normal", "found", "present", "absent", "grave"}
    return bool(measured) and "action" not in cues


def _is_of_a_relative(clause: Clause) -> bool:
    return (
        clause.section == "history"
        and any("relative" in word.cues for word in (*clause.above, clause.words[0]))
        and not (any("told" in word.cues for word in clause.words))
    )
