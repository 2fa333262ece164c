"""Reads a sentence into words, each with its other names, its cues, and whether it is denied."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from summarizers.facts.points.critical_values import critical_values
from summarizers.facts.points.cues import PIECE, Cues, cue_stem, cue_table
from summarizers.knowledge import ConceptFinder, Mention, find_shorthand
from summarizers.knowledge.spelling import fold
from summarizers.text.wordlists import FUNCTION_WORDS, word_set

REACH = 6  # words over which a negation carries
_DERIVED = re.compile(
    r"(?<=[a-z]{4})(?:ation|at|ion|ical|ic|al|ia|osis|otic|iv|ment|en|ity|ous|ary|ar|y|ism|is|us|um|a|i)$"
)
_CLAUSE_END = re.compile(r"[;]|[.!?]\s")
_PHRASE_END = re.compile(r"[,:|()]|\s[-–—]+\s")
_FORM = re.compile(r"\b(?:T\.|Tab|Inj|Cap|Syp|Syr)\.? $", re.IGNORECASE)
_DOSE = re.compile(r" \d[\d.,/]* ?(?:mg|mcg|µg)\b")
_TITLES = word_set("dr mr mrs ms st vs")
_TURNS = word_set("but however although though whereas while so because since which except")


class Sense(NamedTuple):
    roots: tuple[str, ...]
    mentions: tuple[Mention, ...]
    cues: Cues


@dataclass(eq=False, slots=True)
class Word:
    start: int
    end: int
    text: str
    root: str
    senses: tuple[Sense, ...] = ()  # of shorthand, the commonest first
    mention: Mention | None = None  # the concept that it names, or helps to name
    cues: set[str] = field(default_factory=set)
    clause: int = 0
    phrase: int = 0
    denied: bool = False
    fate: str = ""  # of a drug: see fates.py

    @property
    def is_drug(self) -> bool:
        return "drug" in self.cues

    @property
    def is_number(self) -> bool:
        return self.text[0].isdigit() and not self.senses

    @property
    def is_content(self) -> bool:
        return self.text.lower() not in FUNCTION_WORDS or (self.text.isupper() and bool(self.senses))


class WordReader:
    """It remembers the words that it has seen, so keep one a document."""

    def __init__(self, finder: ConceptFinder) -> None:
        self._finder, self._table = finder, cue_table()
        self._stem, self._sense = cache(cue_stem), cache(self._read_sense)
        self._spelling_cues = cache(lambda word: self._table.of_spelling(fold(word)))

    def read(self, text: str) -> list[Word]:
        words = list(self._split(text))
        self._name(words, self._finder.find(text))
        for word, cues in zip(words, self._table.of_stems([self._stem(word.text) for word in words]), strict=True):
            word.cues = cues | self._spelling_cues(word.text)
            if word.senses:
                word.cues |= word.senses[0].cues
                as_written = word.mention if word.mention and word.mention.kind == "disease" else None
                word.mention = as_written or next(iter(word.senses[0].mentions), None)
            if word.mention and word.mention.kind != "other" and not word.is_number:
                word.cues |= {word.mention.kind, *self._sense(word.mention.concept).cues & {"risky", "grave", "minor"}}
        for word in words:
            if _looks_prescribed(word, text):
                word.cues.add("drug")
        self._mark_critical(words, text)
        _punctuate(words, text)
        for _, clause in groupby(words, lambda word: word.clause):
            _deny(list(clause))
        return words

    def root(self, word: str) -> str:
        return root_of(self._stem(word))

    def _split(self, text: str) -> Iterator[Word]:
        def plain(start: int, end: int) -> Iterator[Word]:
            return (Word(*piece.span(), piece[0], self.root(piece[0])) for piece in PIECE.finditer(text, start, end))

        done = 0
        for short in find_shorthand(text):
            yield from plain(done, short.start)
            is_a_word = short.text.lower() in FUNCTION_WORDS and text.isupper()
            senses = () if is_a_word else tuple(map(self._sense, short.senses))
            yield Word(short.start, short.end, short.text, self.root(short.text), senses)
            done = short.end
        yield from plain(done, len(text))

    def _read_sense(self, sense: str) -> Sense:
        pieces = PIECE.findall(sense)
        cues = [*self._table.of_stems(list(map(self._stem, pieces))), *map(self._spelling_cues, pieces)]
        roots = tuple(self.root(piece) for piece in pieces if piece not in FUNCTION_WORDS)
        # "Do not resuscitate" and "without fever" deny nothing that follows them.
        own = frozenset().union(*cues) - ({"no", "avoid"} if len(pieces) > 1 and pieces[0] != "no" else set())
        return Sense(roots, tuple(self._finder.find(sense)), own)

    def _mark_critical(self, words: list[Word], text: str) -> None:
        """A potassium of 6.8 may be said as "hyperkalemia"."""
        findings = dict(critical_values(text))
        for word in words:
            if word.start in findings:
                word.cues |= {"critical", "found"}
                word.senses += (self._sense(findings[word.start]),)

    @staticmethod
    def _name(words: list[Word], mentions: list[Mention]) -> None:
        for word in reversed(words):
            while mentions and mentions[-1].start >= word.end:
                mentions.pop()
            if mentions and mentions[-1].end > word.start:
                word.mention = mentions[-1]


def affirmed(words: Iterable[Word]) -> set[str]:
    """The cues of the words that are not denied."""
    return {cue for word in words if not word.denied for cue in word.cues}


def root_of(stem: str) -> str:
    """What the stems of "suicidal" and "suicide" share."""
    root = _DERIVED.sub("", stem)
    return root[:-1] if root.endswith("ss") else root  # as the stem of "compressing" has it


def _looks_prescribed(word: Word, text: str) -> bool:
    """A brand that the vocabulary lacks: "Tab. Ecosprin", "on Priadel 800 mg"."""
    if word.cues or word.senses or not (word.text.istitle() and len(word.text) > 4 and word.is_content):
        return False
    return bool(_FORM.search(text, max(word.start - 8, 0), word.start) or (word.start and _DOSE.match(text, word.end)))


def _punctuate(words: list[Word], text: str) -> None:
    clause = phrase = depth = 0
    for before, word in pairwise(words):
        gap = text[before.end : word.start]
        depth = max(0, depth + gap.count("(") - gap.count(")"))
        is_initial = (
            len(before.text) <= 3 and gap[:1] == "." and (before.text.istitle() or before.root in _TITLES)
        )  # "E. coli", "Tab. Aspirin"
        ends_clause = bool(_CLAUSE_END.search(gap)) and not depth and not is_initial
        clause += ends_clause
        phrase += ends_clause or bool(_PHRASE_END.search(gap)) or word.text.lower() in _TURNS
        word.clause, word.phrase = clause, phrase


def _deny(clause: list[Word]) -> None:
    for _, run in groupby(clause, lambda word: word.phrase):
        phrase, reach = list(run), 0
        for place, word in enumerate(phrase):
            word.denied = reach > 0
            reach = REACH if "no" in word.cues else reach - 1
            if "absent" in word.cues and place >= len(phrase) - 2:
                for earlier in phrase[max(0, place - REACH) : place]:
                    earlier.denied = True
