"""A summary beside its reference, with what ROUGE matched lit up in both."""

import re
from collections.abc import Hashable, Sequence
from itertools import pairwise

from summarizers.explain.rouge import RougeMatches, Tokenized
from summarizers.export.explain.parts import parts
from summarizers.export.markup import macros, marked
from summarizers.export.wording import shortened

MOST_TOKENS, LONGEST_GAP = 800, 200
_UNSEEN = re.compile(r"(?!-$)[^\s.,;:%()'’\"“”]+")  # plain punctuation is dropped too, but says little


def draw_rouge(found: RougeMatches) -> str:
    cut = max(len(found.summary.stems), len(found.reference.stems)) > MOST_TOKENS
    note = f"Only the first {MOST_TOKENS} words of each text are shown; the counts are of the whole."
    return _html.rouge(found, note if cut else "")


def lit(found: RougeMatches, variant: str, side: int, pickable: bool = True) -> str:
    """The summary (side 0) or the reference (1). Each match is one `.hit`, or for pairs one `.tie`."""
    text, other = (found.summary, found.reference)[:: -1 if side else 1]
    numbers = {match[side]: number for number, match in enumerate(found.matches[variant])}
    held, pairs = numbers[min(numbers)] if pickable and numbers else None, variant == "rouge2"
    grams, shared = _grams(text, pairs), set(_grams(other, pairs))
    spent = {place for place, gram in enumerate(grams) if gram in shared and place not in numbers}
    words, position = [], 0
    for place, (start, end) in enumerate(text.spans[:MOST_TOKENS]):
        gap, ends = _between(text.text[position:start]), numbers.get(place - 1) if pairs else None
        wasted = place in spent or (pairs and place - 1 in spent)
        words.append((gap, text.text[start:end], text.stems[place], numbers.get(place), ends, wasted))
        position = end
    rest = " […]" if len(text.spans) > MOST_TOKENS else _between(text.text[position:])
    return _html.words(words, pairs, held) + rest


def _grams(text: Tokenized, pairs: bool) -> Sequence[Hashable]:
    return list(pairwise(text.stems)) if pairs else text.stems


def _between(text: str) -> str:
    text = shortened(text, LONGEST_GAP)
    return marked(text, unseen=[found.span() for found in _UNSEEN.finditer(text)])


_html = macros("export/explain/rouge.html", parts=parts, lit=lit)
