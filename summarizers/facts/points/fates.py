"""What became of each drug that a sentence names."""

import re
from itertools import groupby

from summarizers.facts.points.words import REACH, Word, WordReader
from summarizers.text.wordlists import word_set

FATES = ("avoid", "stop", "switch", "dose", "start", "continue")  # the first that a word has counts
FARTHEST, LOOKED_AT = 8, 18  # words
_NOWHERE = (float("inf"), "")
_JOINS = word_set("and or nor")
_BESIDE_A_NOUN = word_set(
    "at before on after for until of from meds home summary plan with"
)  # "at d/c" is the discharge
_NEW_DOSE = re.compile(r"\d ?[a-z]{0,5} ?(?:-+>|→) ?\d")


def read_with_fates(reader: WordReader, text: str, above: list[Word]) -> list[Word]:
    """`above` is the heading: a drug that is listed under "Stopped" is stopped."""
    words = reader.read(text)
    for _, clause in groupby(words, lambda word: word.clause):
        _give_fates(list(clause), text)
    listed_as = next(filter(None, reversed(_fates_told(above))), "")
    if not any(word.is_drug for word in above):
        for word in words:
            word.fate = word.fate or (listed_as if word.is_drug else "")
    return words


def _fates_told(words: list[Word]) -> list[str]:
    """The fate that each word tells of, if any. "Must not be stopped" is "uninterrupted"."""
    fates = [next((fate for fate in FATES if fate in word.cues), "") for word in words]
    for place, word in enumerate(words):
        before, after = words[max(place - 3, 0) : place], words[place + 1 : place + 2]
        beside = {each.text.lower() for each in (*before[-1:], *after)}
        is_other_sense = len(word.senses) > 1 and not beside.isdisjoint(_BESIDE_A_NOUN)
        is_other_sense |= word.text.lower() in ("pause", "break") and "in" in beside
        is_other_sense |= len(word.senses) > 1 and place > 0 and bool(fates[place - 1])  # "stopped inc" is "including"
        is_supposed = fates[place] == "stop" and any("condition" in each.cues for each in after)  # "hold if"
        is_other_sense |= fates[place] == "continue" and any(each.text.lower() == "off" for each in after)  # "stay off"
        if is_other_sense or is_supposed:
            fates[place] = ""
        elif fates[place] in ("stop", "switch", "dose") and any("no" in each.cues for each in before):
            is_ordered = fates[place] == "stop" and any("avoid" in each.cues for each in before)
            start = place - len(before)
            fates[start : place + 1] = ["uninterrupted" if is_ordered else "continue"] * (len(before) + 1)
        elif fates[place] in ("start", "continue") and any("no" in each.cues for each in before):
            fates[place] = "avoid"
    return fates


def _give_fates(clause: list[Word], text: str) -> None:
    """A drug takes the nearest fate in its own phrase, or else that of the list that it is in."""
    fates = _fates_told(clause)
    for place, word in enumerate(clause):
        if not word.is_drug:
            continue
        distance, word.fate = min(_nearest(clause, fates, place, step) for step in (-1, 1))
        others = [each for each in clause[max(place - REACH, 0) : place] if not each.is_drug and each.is_content]
        if word.denied and distance > 2 and sum(each.denied for each in others) < 2:
            word.fate = "avoid"
        elif not word.fate and _NEW_DOSE.search(text, word.end, word.end + 25):
            word.fate = "dose"
        elif word.fate == "switch" and _is_successor(clause, fates, place):
            word.fate = "start"


def _is_successor(clause: list[Word], fates: list[str], place: int) -> bool:
    """As B is in "A was changed to B" and in "B instead of A"."""
    before = range(max(place - 4, 0), place)
    follows = any(clause[at].text.lower() in ("to", "by", "with") for at in before)
    follows &= "switch" in fates[max(place - FARTHEST, 0) : place]
    return follows or any(word.text.lower() == "instead" for word in clause[place : place + 4])


def _nearest(clause: list[Word], fates: list[str], place: int, step: int) -> tuple[float, str]:
    """With its distance. Other drugs are no distance, as they share a fate, and other phrases are far."""
    distance, end, joined = (step + 1) / 4, place + step * LOOKED_AT, False
    for at in range(place + step, max(-1, min(len(clause), end)), step):
        word = clause[at]
        if fates[at] and word.phrase == clause[place].phrase:
            is_anothers = joined and _drugs_beside(clause, at, step)  # "needs A and must stop B"
            return _NOWHERE if is_anothers or distance > FARTHEST else (distance, fates[at])
        if fates[at]:
            is_shared = _heads_list(clause, at, distance) if step < 0 else _ends_list(clause, place, at, distance)
            return (FARTHEST + distance, fates[at]) if is_shared else _NOWHERE
        joined |= word.text.lower() in _JOINS
        distance += 0 if word.is_drug or word.text.lower() in _JOINS else 0.25 if word.is_number or word.senses else 1
    return _NOWHERE


def _heads_list(clause: list[Word], fate: int, distance: float) -> bool:
    """As in "stop A, B and C"."""
    return distance <= FARTHEST / 2 and not _drugs_beside(clause, fate, -1)


def _ends_list(clause: list[Word], drug: int, fate: int, distance: float) -> bool:
    """As in "A, B and C were stopped", and in "A | 5 mg daily | NEW"."""
    word = clause[fate]
    after = [each for each in clause[fate + 1 : fate + 2] if each.phrase == word.phrase]
    if _drugs_beside(clause, fate, -1):
        return distance <= FARTHEST / 2 and not clause[drug + 1].is_number and not _drugs_beside(clause, fate, 1)
    has_object = any(each.is_content or each.text.lower() == "the" for each in after) and not word.text.isupper()
    stands_out = clause[fate - 1].phrase != word.phrase and (word.text.isupper() or not after)
    return not has_object and not _drugs_beside(clause, fate, 1) and (stands_out or distance <= FARTHEST / 2)


def _drugs_beside(clause: list[Word], place: int, side: int) -> bool:
    """Whether a fate has a drug of its own on that side of it."""
    beside = clause[place + 1 : place + 5] if side > 0 else clause[max(place - FARTHEST, 0) : place]
    return any(word.is_drug and word.phrase == clause[place].phrase for word in beside)
