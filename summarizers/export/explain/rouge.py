"""A summary beside its reference, with what ROUGE matched lit up in both."""

import re
from collections.abc import Hashable, Sequence
from html import escape
from itertools import pairwise

from summarizers.explain.rouge import RougeMatches, Tokenized
from summarizers.export.explain.parts import KEYS_HINT, legend, option, remarks, shortened
from summarizers.export.markup import counted, marked
from summarizers.export.tables import rouge_name
from summarizers.metrics.rouge import VARIANTS

MOST_TOKENS, LONGEST_GAP = 800, 200
ABOUT = (
    "ROUGE counts what a summary shares with a reference summary, after cutting words to their stems and dropping all "
    "but a to z and digits. Precision is the share of the summary that matched, recall the share of the reference, and "
    "F1 balances the two. It sees wording and not meaning."
)
COUNTS = {
    "rouge1": ("word", "Single words in any order, each matched at most once."),
    "rouge2": ("pair", "Pairs of neighbouring words, each matched at most once. An arc joins a pair."),
    "rougeL": ("word", "The longest sequence of words that both have in the same order, with gaps allowed."),
    "rougeLsum": ("word", "The longest common sequences of each reference sentence with each summary sentence."),
}
KEY = legend(
    ('<span class="hit">matched</span>', ""),
    ('<span class="spent">not counted</span>', "both have it, but it is used up or out of order"),
    ('<span class="unseen">μ &lt; +</span>', "invisible to ROUGE"),
)
_UNSEEN = re.compile(r"(?!-$)[^\s.,;:%()'’\"“”]+")  # plain punctuation is dropped too, but says little


def draw_rouge(found: RougeMatches) -> str:
    switches = "".join(
        f'<label><input type="radio" name="variant" value="{variant}"{" checked" * (variant == VARIANTS[0])}> '
        f"{rouge_name(variant)} <b>{100 * found.scores[variant].f1:.1f}</b></label>"
        for variant in VARIANTS
    )
    cut = max(len(found.summary.stems), len(found.reference.stems)) > MOST_TOKENS
    notes = [
        f"Only the first {MOST_TOKENS} words of each text are shown; the counts are of the whole." * cut,
        "The picked match is lit in both texts.",
        KEYS_HINT,
    ]
    return (
        f'<p class="about">{ABOUT}</p><div class="rouge">'
        f'<div class="switches" role="radiogroup" aria-label="Kind of ROUGE, with its F1">{switches}</div>'
        f"{KEY}{''.join(_variant(found, variant) for variant in VARIANTS)}{remarks(notes)}</div>"
    )


def _variant(found: RougeMatches, variant: str) -> str:
    (unit, meaning), hits = COUNTS[variant], len(found.matches[variant])
    panes = []
    for side, (title, share) in enumerate((("summary", "precision"), ("reference", "recall"))):
        size = (found.summary, found.reference)[side].size(variant)
        count = f"{hits:,} of {counted(size, unit)} matched: {share} {100 * found.scores[variant][side]:.1f}"
        panes.append(
            f"<div><h4>{title.capitalize()} <small>{count}</small></h4>"
            f'<p class="lit-text" role="listbox" aria-label="Matches in the {title}">'
            f"{lit(found, variant, side)}</p></div>"
        )
    return f'<div class="stage variant" data-variant="{variant}"><p class="meaning">{meaning}</p>{"".join(panes)}</div>'


def lit(found: RougeMatches, variant: str, side: int, pickable: bool = True) -> str:
    """The summary (side 0) or the reference (1). Each match is one `.hit`, or for pairs one `.tie`."""
    text, other = (found.summary, found.reference)[:: -1 if side else 1]
    numbers = {match[side]: number for number, match in enumerate(found.matches[variant])}
    first, pairs = min(numbers, default=0), variant == "rouge2"
    grams, shared = _grams(text, pairs), set(_grams(other, pairs))
    spent = {place for place, gram in enumerate(grams) if gram in shared and place not in numbers}
    pieces, position = [], 0
    for place, (start, end) in enumerate(text.spans[:MOST_TOKENS]):
        own, before = place in numbers, pairs and place - 1 in numbers
        gap = _between(text.text[position:start])
        pieces.append(f'<span class="tie" data-on="m{numbers[place - 1]}"></span>{gap}' if before else gap)
        word = escape(text.text[start:end])
        if before:
            word = f'<span class="paired" data-on="m{numbers[place - 1]}">{word}</span>'
        if own:
            picks = option(f"m{numbers[place]}", held=place == first) if pickable else ""
            word = (
                f'<span class="{"paired" if pairs else "hit"}" title="stem: {text.stems[place]}" {picks}>{word}</span>'
            )
        elif not before and (place in spent or (pairs and place - 1 in spent)):
            word = f'<span class="spent">{word}</span>'
        pieces.append(word)
        position = end
    return "".join(pieces) + (" […]" if len(text.spans) > MOST_TOKENS else _between(text.text[position:]))


def _grams(text: Tokenized, pairs: bool) -> Sequence[Hashable]:
    return list(pairwise(text.stems)) if pairs else text.stems


def _between(text: str) -> str:
    text = shortened(text, LONGEST_GAP)
    return marked(text, {"unseen": [found.span() for found in _UNSEEN.finditer(text)]})
