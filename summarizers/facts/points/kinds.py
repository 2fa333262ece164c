"""What kind of point a clause makes."""

from typing import Literal

from summarizers.facts.points.clauses import Clause
from summarizers.facts.points.drugs import allergens, changed_drugs
from summarizers.facts.points.words import Word, affirmed
from summarizers.text.document import count_words
from summarizers.text.labels import label_of

Kind = Literal[
    "required", "diagnosis", "addendum", "allergy", "risk", "result", "margins", "stopped", "changed", "started",
    "medicine", "precaution", "wishes", "pending", "action", "other",
]  # fmt: skip
# In the order in which they are shown.
TITLES: dict[Kind, str] = {
    "required": "Your point", "diagnosis": "Diagnosis", "addendum": "Addendum", "allergy": "Allergy", "risk": "Risk",
    "result": "Result", "margins": "Margins, nodes", "stopped": "Stopped or held", "changed": "Changed",
    "started": "Started", "medicine": "Medicine", "precaution": "Precaution", "wishes": "Limits of care",
    "pending": "Pending", "action": "Action", "other": "Other",
}  # fmt: skip
BY_FATE: dict[str, Kind] = {
    "uninterrupted": "precaution", "avoid": "precaution", "switch": "changed", "stop": "stopped", "dose": "changed",
    "start": "started",
}  # fmt: skip
ILLS = frozenset({"disease", "grave", "lesion"})
_ORDERS = frozenset({"action", "condition"})


def kind_of(words: list[Word], clause: Clause) -> Kind:
    """`words` are the clause's most telling stretch. The first kind that its cues prove counts."""
    cues, opening, fates = affirmed(words), words[0].cues, {word.fate for word in changed_drugs(words)}
    is_ill, is_supposed, is_labelled = bool(cues & ILLS), "condition" in cues, _is_labelled_diagnosis(clause)
    if _is_indication(clause):  # the question that a test was asked, and not its answer
        is_ill = is_labelled = False
    is_banned = "avoid" in opening or (words[0].text == "NO" and not clause.sentence.text.isupper())
    tests: list[tuple[Kind, object]] = [
        ("allergy", allergens(words, clause.above)),
        ("addendum", clause.section == "addendum"),
        *((kind, fate in fates) for fate, kind in BY_FATE.items()),
        ("wishes", "wishes" in cues),
        ("diagnosis", is_labelled),
        ("result", "critical" in cues and not is_supposed and "grave" not in cues),
        ("margins", _is_of_margins(words)),
        ("diagnosis", is_ill and "conclusion" in affirmed(clause.heading) and not cues & _ORDERS),
        ("risk", "danger" in cues and not is_supposed and not _is_of_a_relative(clause)),
        ("pending", "pending" in cues and not is_supposed),
        ("precaution", is_banned or {"avoid", "hazard"} <= cues),
        ("diagnosis", is_ill and "conclusion" in cues and not opening & _ORDERS),
        ("result", is_found(words) and not is_supposed and "action" not in opening),
        ("diagnosis", "grave" in cues and ("stage" in cues or _introduces_patient(clause))),
        ("medicine", _is_prescription(words)),
        ("action", _is_order(words)),
    ]
    return next((kind for kind, fits in tests if fits), "other")


def required_kind(words: list[Word]) -> Kind:
    """As which kind to judge a point that the user typed."""
    if words and allergens(words, []):
        return "allergy"
    return "pending" if "pending" in affirmed(words) else "required"


def is_found(words: list[Word]) -> bool:
    """Whether a test found something. "Present" and "reactive" are results only at the end of their phrase."""
    ends = list({word.phrase: word for word in words}.values())
    return "found" in affirmed(words) or ("present" in affirmed(ends) and "relative" not in affirmed(words))


def is_all_clear(words: list[Word]) -> bool:
    """Whether it reports only what is normal or absent."""
    cues = affirmed(words)
    return bool(cues & {"normal", "no"}) and not cues & {*ILLS, "abnormal", "drug", "found"}


def _is_labelled_diagnosis(clause: Clause) -> bool:
    """As "Final diagnosis: ..." and "A: ..." are."""
    label = "" if clause.words[0].clause else label_of(clause.sentence.text)
    is_named = count_words(label) <= 3 and "conclusion" in affirmed([w for w in clause.words if w.end <= len(label)])
    return is_named or (label == "A" and "grave" in clause.cues) or clause.words[0].text.lower() in ("dx", "imp")


def _is_indication(clause: Clause) -> bool:
    openings = (*clause.heading[:1], clause.words[0])
    return any(word.text.lower() in ("indication", "indications", "reason") for word in openings)


def _is_prescription(words: list[Word]) -> bool:
    """A named drug with a dose, near the start."""
    named = [place for place, word in enumerate(words[:6]) if word.is_drug and not word.denied]
    return "condition" not in words[0].cues and any(w.is_number for place in named for w in words[place : place + 4])


def _is_order(words: list[Word]) -> bool:
    """Something still to be done. "Was reviewed" tells of the past, but "booked" of the future."""
    to_do = [word for word in words if not word.text.lower().endswith("ed") or "ordering" in word.cues]
    return "action" in affirmed(to_do) or "condition" in words[0].cues


def _introduces_patient(clause: Clause) -> bool:
    """As "71M with ..." and "A 71-year-old ..." do."""
    return any(word.root == "old" or any("old" in sense.roots for sense in word.senses) for word in clause.words[:6])


def _is_of_margins(words: list[Word]) -> bool:
    phrases = {w.phrase for w in words if "margin" in w.cues and (not w.denied or w.phrase == words[0].phrase)}
    near = [word for word in words if word.phrase in phrases or word.phrase - 1 in phrases]
    cues = {cue for word in near for cue in word.cues}
    measured = any(word.is_number for word in near) or cues & {"normal", "found", "present", "absent", "grave"}
    return bool(measured) and "action" not in cues


def _is_of_a_relative(clause: Clause) -> bool:
    """As "Uncle died by suicide" is, and "Sister says that she has a gun" is not."""
    is_of_family = clause.section == "history" and "relative" in affirmed([*clause.above, clause.words[0]])
    return is_of_family and "told" not in clause.cues
