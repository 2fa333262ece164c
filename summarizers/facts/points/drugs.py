"""The drugs that a point is about: those whose fate it tells, and those that the patient is allergic to."""

from itertools import pairwise

from summarizers.facts.points.words import Word, affirmed

_NEAR = 4  # words between an allergy and its drug


def changed_drugs(words: list[Word]) -> list[Word]:
    """A replaced drug and a rejected alternative may go unsaid."""
    later_words = {word for before, word in pairwise(words) if word.mention and word.mention is before.mention}
    later_words |= {word for before, word in pairwise(words) if before.text.lower() == "if"}  # "if potassium is low"
    drugs = [word for word in words if word.is_drug and word not in later_words]
    changed = [word for word in drugs if word.fate not in ("", "continue")]
    if any(word.fate == "start" for word in changed):
        changed = [word for word in changed if word.fate != "switch"]
    if changed and drugs[0].fate != "avoid":
        banned = {word.phrase for word in words if word.text.lower() in ("avoid", "contraindicated")}
        changed = [word for word in changed if word.fate != "avoid" or word.phrase in banned]
    return [word for word in changed if word.mention] or changed


def allergens(words: list[Word], above: list[Word]) -> list[Word]:
    """The drugs or, failing those, the nearest other word. `above` is the heading."""
    named = [place for place, word in enumerate(words) if "allergy" in word.cues and not _is_treated(words, place)]
    if not named and "causing" in affirmed(words):  # "codeine gives me a rash"
        named = [place for place, word in enumerate(words) if "reaction" in word.cues]
    is_listed = "allergy" in affirmed(above) or named[:1] == [0]
    is_denied = bool(named) and all(words[place].denied or "no" in words[place].cues for place in named)
    if is_denied or not (named or is_listed):
        return []
    excused = {word.phrase for word in words if "normal" in word.cues}  # "tolerates cefalexin"
    stated = [
        word
        for word in words
        if word.is_content and not (word.denied or word.is_number or word.phrase in excused)
        if not word.cues & {"no", "allergy", "past"}
    ]
    near = {word for place in named for word in words[max(place - _NEAR, 0) : place + _NEAR + 1]}
    drugs = [word for word in stated if word.is_drug and (is_listed or word in near) and word.fate != "start"]
    if drugs or not (is_listed or any(words[place].root.startswith(("allerg", "anaph")) for place in named)):
        return drugs
    cue = words[named[0] if named else 0]
    in_its_name = [word for word in stated if word.mention and word.mention is cue.mention]  # "peanut allergy"
    others = in_its_name or [word for word in stated if not word.cues - {"hazard", "clerical", "drug"}]
    if named:  # "anaphylaxis declared" and "allergy testing in 6 weeks" name none
        beside = words[max(named[0] - 2, 0) : named[0] + 3]
        others = [word for word in others if word in beside and not (word.text.endswith("ed") or word.senses)]
    return sorted(others, key=lambda word: (word.phrase != cue.phrase, abs(word.start - cue.start)))[:1]


def _is_treated(words: list[Word], place: int) -> bool:
    """As in "takes cetirizine for her allergies"."""
    before = words[max(place - 2, 0) : place]
    return words[place].text.lower() == "allergies" and any(word.text.lower() == "for" for word in before)
