"""Each method's colour, letter and line style. The colours are Okabe and Ito's, and never the only cue."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.methods.registry import METHODS


@dataclass(frozen=True)
class Look:
    colour: str
    letter: str
    line: str  # a CSS text-decoration-style
    pattern: str  # a Plotly fill pattern


_KNOWN = {
    "lead": Look("#e69f00", "L", "dotted", "."),
    "textrank": Look("#56b4e9", "T", "solid", ""),
    "bert-cluster": Look("#00b386", "C", "dashed", "/"),
    "bertsum": Look("#f0e442", "S", "double", "x"),
    "hegel": Look("#b39ddb", "H", "wavy", "+"),
    "random": Look("#aaaaaa", "R", "dotted", "-"),
    "oracle": Look("#c9b37e", "O", "double", "|"),
    "bart": Look("#ee7733", "B", "solid", "\\"),
    "bart-stock": Look("#9ccc65", "SB", "solid", "+"),
    "t5": Look("#f4a6a0", "T5", "solid", "x"),
    "pg": Look("#cc79a7", "P", "solid", "-"),
    "keywords-pg": Look("#d7a08c", "K", "solid", "|"),
    "pg-meta": Look("#7fa6e8", "M", "solid", "x"),
    "pg-meta-all": Look("#80cbc4", "A", "solid", "+"),
}
_SPARE = ("#90a4ae", "#dce775", "#ce93d8", "#4dd0e1", "#bcaaa4", "#ffcc80")


def looks(names: Sequence[str]) -> dict[str, Look]:
    """A catalog method keeps its look from one comparison to the next. No two methods share a letter."""
    found, uses = dict(_KNOWN), Counter(look.letter for look in _KNOWN.values())
    for n, name in enumerate(name for name in dict.fromkeys([*METHODS, *names]) if name not in _KNOWN):
        letter = "".join(word[0] for word in re.findall(r"[^\W_]+", name)[:2]).upper()
        uses[letter] += 1
        number = f"·{uses[letter]}" if uses[letter] > 1 else ""
        found[name] = Look(_SPARE[n % len(_SPARE)], letter + number, "solid", "x+|"[n % 3])
    return {name: found[name] for name in names}
