"""Carries characters that a tokenizer cannot spell through a model, and back.

T5's tokenizer turns `p < 0.05` into `p 0.05`, `50 μg` into `50 g` and `10⁹` into `109`. So the model reads a stand-in
that means the same (`p less than 0.05`), and where it copies one, the source's own spelling is put back.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from tokenizers import Tokenizer

STAND_INS = {
    **{"<": "less than", ">": "more than", "≤": "at most", "≥": "at least", "⩽": "at most", "⩾": "at least"},
    **{"~": "about", "∼": "about", "≈": "about", "≠": "not equal to", "±": "+/-", "×": "x", "^": "**", "μ": "micro"},
    **{"−": "-", "‐": "-", "–": "-", "—": "-", "⁄": "/", "·": ".", "′": "'", "‘": "'", "’": "'", "“": '"', "”": '"'},
    **{"{": "(", "}": ")", "→": "to", "↑": "up", "↓": "down", "°": "degrees", "‰": "per thousand"},
}
CONTEXT = 4  # words on each side that decide which place in the source was copied
_UNIT = re.compile(r"[\w⁺⁻\u0300-\u036f]+|\S")
_POWER, _FRACTION = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹⁺⁻])"), re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])")
_KIND_OF_LETTER = re.compile(r"^.* letter | with .*$| sign$")


class StandIns:
    """It remembers the characters that it has seen, so keep it no longer than the text."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self._known: dict[str, bool] = {}

    def spell(self, text: str) -> "Spelling":
        """Give the model the result's `text`, and pass what it writes through the result's `restore`."""
        if all(map(self._knows, set(text))):
            return Spelling(text, [])
        swaps: list[Swap] = []
        parts, end, length = [], 0, 0
        for unit in _UNIT.finditer(text):
            if all(map(self._knows, unit[0])):
                continue
            stand_in = "".join(map(self._stand_in, _FRACTION.sub(" ", _POWER.sub("**", unit[0]))))
            before, after = text[unit.start() - 1 : unit.start()], text[unit.end() : unit.end() + 1]
            left = " " if stand_in[:1].isalnum() and before.strip(" ([") else ""
            right = " " if stand_in[-1:].isalnum() and after.strip(" )],.;:") else ""
            if unit[0][0].isalnum() and not (swaps and end == unit.start()):
                left = right = ""
            parts += [text[end : unit.start()], left, stand_in, right]
            start = length + unit.start() - end + len(left)
            end, length = unit.end(), start + len(stand_in) + len(right)
            spaces = (" " if side.isspace() else "" for side in (before, after))
            swaps.append(Swap(start, start + len(stand_in), unit[0], *spaces))
        return Spelling("".join([*parts, text[end:]]), [swap for swap in swaps if swap.end > swap.start])

    def _knows(self, character: str) -> bool:
        if character not in self._known:
            tokens = self._tokenizer.encode(f"a{character}a", add_special_tokens=False).ids
            self._known[character] = character.isspace() or character in self._tokenizer.decode(tokens)
        return self._known[character]

    def _stand_in(self, character: str) -> str:
        if self._knows(character):
            return character
        if character in STAND_INS:
            return STAND_INS[character]
        if unicodedata.category(character) in ("Mn", "Cf", "Cc"):  # accents and what is invisible
            return ""
        for plainer in (unicodedata.normalize("NFKD", character), character.lower()):
            if plainer != character:
                return "".join(map(self._stand_in, plainer))
        return _KIND_OF_LETTER.sub("", unicodedata.name(character, f"u{ord(character):x}").lower())


@dataclass(frozen=True)
class Swap:
    start: int  # where the stand-in is, in the text that the model reads
    end: int
    original: str  # a word or a symbol
    space_before: str  # one space, or none
    space_after: str


class Spelling:
    def __init__(self, text: str, swaps: list[Swap]) -> None:
        self.text = text
        units = list(_UNIT.finditer(text)) if swaps else []
        self._words = [unit[0].lower() for unit in units]
        self._places = defaultdict(list)
        for place, word in enumerate(self._words):
            self._places[word].append(place)
        firsts = {unit.start(): place for place, unit in enumerate(units)}
        lasts = {unit.end(): place + 1 for place, unit in enumerate(units)}
        self._swaps = {(firsts[s.start], lasts[s.end]): s for s in swaps if s.start in firsts and s.end in lasts}
        self._by_cue = defaultdict(list)  # by each word of a stand-in, and the word after it
        for first, last in self._swaps:
            for cue in {*self._words[first : last + 1]}:
                self._by_cue[cue].append((first, last))

    def restore(self, written: str) -> str:
        if not self._swaps:
            return written
        units = list(_UNIT.finditer(written))
        words, restored, end, place = [unit[0].lower() for unit in units], "", 0, 0
        while place < len(words):
            if not (found := max(self._matches(words, place), key=lambda match: match[:2], default=None)):
                place += 1
                continue
            _, count, swap, follows, precedes = found
            gap = written[end : units[place].start()]
            restored += (gap.rstrip() + swap.space_before if follows else gap) + swap.original
            end = units[place + count - 1].end() if count else units[place].start()
            if precedes:
                restored, end = restored + swap.space_after, units[place + count].start()
            place += max(count, 1)
        return re.sub(" +", " ", restored + written[end:])

    def _matches(self, words: list[str], place: int) -> Iterator[tuple[int, int, Swap, bool, bool]]:
        """Swaps that the words from here may copy: how well, in how many words, and whether each neighbour agrees."""
        for first, last in self._by_cue.get(words[place], ()):
            swap, stand_in = self._swaps[first, last], self._words[first:last]
            symbol = not swap.original[0].isalnum()
            # Between its two neighbours, a symbol comes back even if the model left out some or all of its stand-in.
            forms = [part for n in range(len(stand_in) + 1) for part in (stand_in[:n], stand_in[n:])]
            for form in forms if symbol else [stand_in]:
                if words[place : place + len(form)] != form:
                    continue
                left, right = self._agreement(words, place, place + len(form), first, last)
                enough = (left or right or not symbol) if form == stand_in else (left and right)
                if enough and left + right > self._as_typed(words, place, len(form), form == stand_in):
                    yield left + right, len(form), swap, bool(left), bool(right)

    def _as_typed(self, words: list[str], place: int, count: int, whole: bool) -> int:
        """How well the same words match a place where the source itself has them; -1 if there is none."""
        agreements = (
            self._agreement(words, place, place + count, first, first + count)
            for first in self._places.get(words[place], ())
            if self._words[first : first + count] == words[place : place + count]
            and (first, first + count) not in self._swaps
        )
        if whole:
            return max(map(sum, agreements), default=-1)
        return 2 * CONTEXT if any(map(all, agreements)) else -1

    def _agreement(self, words: list[str], start: int, end: int, first: int, last: int) -> tuple[int, int]:
        before = words[max(start - CONTEXT, 0) : start][::-1], self._words[max(first - CONTEXT, 0) : first][::-1]
        return _common(*before), _common(words[end : end + CONTEXT], self._words[last : last + CONTEXT])


def _common(first: list[str], second: list[str]) -> int:
    pairs = list(zip(first, second, strict=False))
    return next((n for n, (one, other) in enumerate(pairs) if one != other), len(pairs))
