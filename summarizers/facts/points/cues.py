"""Looks words up in the table of cues."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from summarizers.facts.lexicon import stem

PIECE = re.compile(r"\d+(?:[.,/:]\d+)*|[^\W_]+(?:['’]t\b)?")
Cues = frozenset[str]
_SPELT = "one two three four five six seven eight nine ten eleven twelve"
_NUMERALS = {word: str(number) for number, word in enumerate(_SPELT.split(), 1)}


class CueTable:
    def __init__(self, text: str) -> None:
        self._phrases: dict[str, list[tuple[tuple[str, ...], str]]] = defaultdict(list)  # by their first stem
        self._affixed: dict[str, re.Pattern[str]] = {}
        for name, entries in re.findall(r"^(\w+): (.*(?:\n  .*)*)", text, re.MULTILINE):
            listed = [entry.strip() for entry in entries.split(",")]
            if affixed := [entry.replace("*", ".*") for entry in listed if "*" in entry]:
                self._affixed[name] = re.compile("|".join(affixed))
            for entry in listed:
                if "*" not in entry:
                    stems = tuple(map(cue_stem, PIECE.findall(entry)))
                    self._phrases[stems[0]].append((stems, name))

    def of_spelling(self, folded: str) -> Cues:
        return frozenset(name for name, pattern in self._affixed.items() if pattern.fullmatch(folded))

    def of_stems(self, stems: Sequence[str]) -> list[set[str]]:
        """For each stem, the cues of the entries that it is part of."""
        found: list[set[str]] = [set() for _ in stems]
        for start, first in enumerate(stems):
            for phrase, name in self._phrases.get(first, ()):
                if tuple(stems[start : start + len(phrase)]) == phrase:
                    for cues in found[start : start + len(phrase)]:
                        cues.add(name)
        return found


def cue_stem(word: str) -> str:
    """Stemming would make "not" of "noted", and "hiv" of "hives"."""
    word = word.lower().replace("’", "'")
    word = _NUMERALS.get(word, word)
    return word if word in ("noted", "notes", "noting", "news", "hives", "ones", "nos", "offer") else stem(word)


@cache
def cue_table() -> CueTable:
    return CueTable(Path(__file__).with_name("cues.txt").read_text("utf-8"))
