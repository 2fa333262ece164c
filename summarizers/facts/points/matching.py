"""Decides whether a passage says what a stretch of words says."""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from summarizers.facts.lexicon import BROADER
from summarizers.facts.points.words import Word, root_of
from summarizers.knowledge import Mention

BY_CLASS = 0.6  # of a word's weight, where only its class is named: "cancer" for "adenocarcinoma"
SHORTEST_CLIPPING = 5  # letters, as in "genta"
# The fates in a summary that keep each fate in the source.
_KEEPS = {
    "stop": {"stop", "avoid", "switch"},
    "avoid": {"stop", "avoid", "switch"},
    "switch": {"stop", "switch", "start", "dose"},
    "dose": {"dose", "switch", "start", "stop"},
    "start": {"start", "switch", "dose"},
    "": {"start", "switch", "dose"},
    "uninterrupted": {"uninterrupted", "continue"},
}
_CLASSES = {root_of(name): members for name, members in BROADER.items()}
_YEAR = re.compile(r"(?:19|20)\d\d")
_UNDONE = {"pending", "action", "no", "condition", "when"}


class Passage:
    """Words to look for a point in."""

    def __init__(self, words: Sequence[Word], reworded: bool = True) -> None:
        """In a `reworded` one "antibiotics" may stand for amoxicillin. In the source's own sentences it may not."""
        self.words, self.reworded = words, reworded
        self.cues = {cue for word in words for cue in word.cues}
        self._by_key: dict[str, list[Word]] = {}
        for place, word in enumerate(words):
            for key in (*_keys(word), *_initials(words, place)):
                self._by_key.setdefault(key, []).append(word)
        self._classes = [(word, members) for word in words for members in _classes(word)]
        self._drugs = [word for word in words if word.is_drug]
        self.awaited = {
            test
            for place, word in enumerate(words)
            if "pending" in word.cues
            for test in words[max(place - 4, 0) : place + 3]
            if test.phrase == word.phrase and not test.cues & {"disease", "grave", "lesion", "found"}
        }

    def saying(self, word: Word) -> list[Word]:
        """Its words that mean the same or, failing those, name its class, a member of it or the like."""
        return self.naming(word) or (self._classing(word) if self.reworded else [])

    def naming(self, word: Word) -> list[Word]:
        if word.is_drug and word.mention:
            names = [word.mention.id, word.root]
        else:
            names = [word.root, *(mention.id for mention in _mentions(word))]
        names += [f"{word.text.lower()}…", f"{word.text.lower()}." if word.text.isupper() else ""]
        found = [other for name in names for other in self._by_key.get(name, ())]
        for sense in word.senses:
            said = [self._by_key[root] for root in sense.roots if root in self._by_key]
            is_half = said and 2 * len(said) >= len(sense.roots) + (len(said) == 1 and not _is_long(said[0][0]))
            if is_half and (sense.roots[-1] in self._by_key or len(said) > 2):  # "blood loss" is no anemia
                found += said[-1]
        return found

    def _classing(self, word: Word) -> list[Word]:
        of_its_class = [other for other, members in self._classes if members.search(_names(word))]
        members_of_it = [other for members in _classes(word) for other in self._drugs if members.search(_names(other))]
        alike = {cue for cue in word.cues & self.cues if cue.startswith("alike")}
        return of_its_class + members_of_it + [other for other in (self.words if alike else ()) if other.cues & alike]


@dataclass(frozen=True)
class Gist:
    """What must be said to keep a point."""

    weights: dict[Word, float]
    drugs: tuple[Word, ...] = ()  # each must be named with its fate
    allergens: tuple[Word, ...] = ()
    anchors: tuple[Word, ...] = ()  # one of these must be said: the disease of a diagnosis
    gravest: tuple[Word, ...] = ()  # all of these must be said, somewhere in a summary
    is_pending: bool = False
    is_past: bool = False
    is_reached: bool = False  # a margin that the tumour reaches, which a distance from a margin does not state
    is_result: bool = False  # which a test that is still awaited does not state
    essentials: int = 4  # a summary drops details, so its heaviest words make the whole

    @cached_property
    def _total(self) -> float:
        return sum(heapq.nlargest(self.essentials, self.weights.values())) or 1.0

    def share_in(self, passage: Passage) -> float:
        """How much of it is said, by weight. A denial does not say what it denies."""
        if self.is_pending and not self._is_undone_in(passage):
            return 0.0
        if self.is_past and not ("past" in passage.cues or any(_YEAR.fullmatch(w.text) for w in passage.words)):
            return 0.0
        if self.is_reached and not any("reached" in word.cues and not word.denied for word in passage.words):
            return 0.0
        if self.anchors and not any(_agree(word, w) for word in self.anchors for w in passage.saying(word)):
            return 0.0
        awaited = passage.awaited if self.is_result else set()
        said = (
            weight * (1 if passage.naming(word) else BY_CLASS)
            for word, weight in self.weights.items()
            if any(_agree(word, other) and other not in awaited for other in passage.saying(word))
        )
        share = sum(said) / self._total
        return share * 1.4 if self.is_pending and "pending" in passage.cues else share

    def is_in(self, passages: Sequence[Passage], least: float) -> bool:
        if self.allergens:
            return all(any(self._warns_of(allergen, passage) for passage in passages) for allergen in self.allergens)
        if self.drugs:
            enough = any if self.drugs[0].fate == "avoid" else all  # a list of what to avoid gives examples
            return enough(any(self._has_fate(drug, passage, least) for passage in passages) for drug in self.drugs)
        return any(self.share_in(passage) >= least for passage in passages)

    def names_gravest(self, passages: Sequence[Passage]) -> bool:
        """ "Embolism with heart strain" is not kept by the embolism alone."""
        return all(any(_agree(word, w) for each in passages for w in each.saying(word)) for word in self.gravest)

    def _is_undone_in(self, passage: Passage) -> bool:
        """A test's own name, such as "screen", does not say that it is still to come."""
        names = {word.root for word in self.weights if not word.cues & {"pending", "no"}}
        return any(word.cues & _UNDONE and word.root not in names for word in passage.words)

    def _warns_of(self, allergen: Word, passage: Passage) -> bool:
        """It is called an allergy, is to be avoided, or is named with its reaction."""
        warns = any(word.cues & {"allergy", "reaction"} and not word.denied for word in passage.words)
        warns |= any("disease" in word.cues and passage.saying(word) for word in self.weights)
        return any(
            (warns and not word.denied) or (word.fate == "avoid" and "avoid" in passage.cues)
            for word in passage.saying(allergen)
        )

    def _has_fate(self, drug: Word, passage: Passage, least: float) -> bool:
        fates = {word.fate for word in passage.saying(drug)}
        if fates & _KEEPS[drug.fate]:
            return True
        if drug.fate and not passage.reworded:  # the list of what was taken before names the drug too
            return False
        if drug.fate == "avoid":  # the warning may be put of its class
            return "avoid" in passage.cues and (self.share_in(passage) >= least or fates == {""})
        if drug.fate in ("start", ""):  # "treated with" keeps it
            return bool(fates & {"", "continue"}) and self.share_in(passage) >= least - 0.25
        says_new_dose = any(word.is_number and passage.saying(word) for word in self.weights)
        return drug.fate in ("dose", "switch") and "" in fates and says_new_dose and self.share_in(passage) >= least


def _agree(word: Word, other: Word) -> bool:
    if word.is_drug and other.fate in ("stop", "avoid") and not word.fate:
        return word.denied
    return word.denied or not other.denied or not word.cues & {"disease", "grave", "lesion", "danger", "margin"}


def _classes(word: Word) -> list[re.Pattern[str]]:
    """The members of the class that the word names, if it names one."""
    roots = (word.root, *(root for sense in word.senses[:1] for root in sense.roots))
    return [_CLASSES[root] for root in roots if root in _CLASSES]


def _names(word: Word) -> str:
    """A disease's concept is passed over unless it spells out shorthand: that of Lynch syndrome has "neoplasms"."""
    concepts = (mention.concept for mention in _mentions(word) if word.is_drug or word.senses)
    return " ".join([word.text, *concepts]).lower()


def _is_long(word: Word) -> bool:
    return len(word.text) > 7


def _mentions(word: Word) -> Iterator[Mention]:
    yield from filter(None, [word.mention])
    yield from (mention for sense in word.senses for mention in sense.mentions)


def _keys(word: Word) -> Iterator[str]:
    yield word.root
    yield from (mention.id for mention in _mentions(word))
    yield from (root for sense in word.senses for root in sense.roots)
    if word.text.isalpha():
        yield from (f"{word.text[:end].lower()}…" for end in range(SHORTEST_CLIPPING, min(len(word.text), 12)))


def _initials(words: Sequence[Word], place: int) -> Iterator[str]:
    """The acronyms that the words from here on would spell."""
    letters = "".join(word.text[0] for word in words[place : place + 7] if word.is_content).lower()
    return (f"{letters[:end]}." for end in range(3, len(letters) + 1) if words[place].is_content)
