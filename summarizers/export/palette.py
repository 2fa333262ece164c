"""Each method's colour and letter. The colours begin with Okabe and Ito's, and are never the only cue."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.methods.registry import METHODS


@dataclass(frozen=True)
class Look:
    colour: str
    letter: str


_KNOWN = {
    "lead": Look("#e69f00", "L"),
    "textrank": Look("#56b4e9", "T"),
    "bert-cluster": Look("#00b386", "C"),
    "bertsum": Look("#f0e442", "S"),
    "hegel": Look("#b39ddb", "H"),
    "hiergnn": Look("#d4a5d9", "G"),
    "random": Look("#aaaaaa", "R"),
    "oracle": Look("#c9b37e", "O"),
    "bart": Look("#ee7733", "B"),
    "bart-news": Look("#f2b880", "N"),
    "bart-stock": Look("#9ccc65", "SB"),
    "t5": Look("#f4a6a0", "T5"),
    "pg": Look("#cc79a7", "P"),
    "keywords-pg": Look("#d7a08c", "K"),
    "pg-meta": Look("#7fa6e8", "M"),
    "pg-meta-all": Look("#80cbc4", "A"),
}
_SPARE = ("#90a4ae", "#dce775", "#ce93d8", "#4dd0e1", "#bcaaa4", "#ffcc80")


def looks(names: Sequence[str]) -> dict[str, Look]:
    """A catalog method keeps its look from one comparison to the next. No two methods share a letter."""
    found, uses = dict(_KNOWN), Counter(look.letter for look in _KNOWN.values())
    for n, name in enumerate(name for name in dict.fromkeys([*METHODS, *names]) if name not in _KNOWN):
        letter = "".join(word[0] for word in re.findall(r"[^\W_]+", name)[:2]).upper()
        uses[letter] += 1
        number = f"·{uses[letter]}" if uses[letter] > 1 else ""
        found[name] = Look(_SPARE[n % len(_SPARE)], letter + number)
    return {name: found[name] for name in names}
