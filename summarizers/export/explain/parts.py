"""Pieces that the views share.

Within a `.stage`, pointing at or focusing an element with `data-pick="a b"` gives the class `on` to every element
whose `data-on` holds `a` or `b`. A listbox is one tab stop, and the arrow keys move within it.
"""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

from summarizers.text.document import Document

WIDTH = 1200  # of a figure that runs along the document
LETTER_WIDTH, DIGIT_WIDTH = 8.2, 11
KEYS_HINT = "To pick another, point or click, or use Tab and the arrow keys."


def option(keys: str, label: str = "", held: bool = False) -> str:
    """The attributes of something to pick. It lights up on its first key."""
    named = f' aria-label="{escape(label)}"' if label else ""
    return f'role="option" tabindex="{0 if held else -1}" data-pick="{keys}" data-on="{keys.split()[0]}"{named}'


def backdrop(shapes: Iterable[str]) -> str:
    """Shapes that cannot be picked."""
    return f'<g class="backdrop" aria-hidden="true">{"".join(shapes)}</g>'


def legend(*entries: tuple[str, str]) -> str:
    """Each entry is a sample in our own markup, and its meaning."""
    return f'<p class="key">{"".join(f"<span>{sample} {meaning}</span>" for sample, meaning in entries)}</p>'


def swatch(shapes: str) -> str:
    return f'<svg class="swatch" viewBox="-12 -12 24 24" aria-hidden="true">{shapes}</svg>'


def remarks(lines: Iterable[str]) -> str:
    return f'<p class="remarks">{escape(" ".join(filter(None, lines)))}</p>'


def facts(rows: Iterable[tuple[str, str]]) -> str:
    return f"<dl>{''.join(f'<dt>{escape(name)}</dt><dd>{escape(value)}</dd>' for name, value in rows)}</dl>"


def shortened(text: str, most: int) -> str:
    """At most about that many characters, and a mark where more followed."""
    return text if len(text) <= most else f"{text[:most].rsplit(' ', 1)[0]} […]"


def label_width(highest: int) -> float:
    return DIGIT_WIDTH * (len(str(highest)) + 0.6)


def spread(places: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Ascending places for labels, moved apart as little as it takes to be `gap` apart between the bounds."""
    runs: list[list[float]] = []  # labels that touch, each as where the first label of all would then stand
    for number, place in enumerate(places):
        runs.append([place - number * gap])
        while len(runs) > 1 and sum(runs[-2]) / len(runs[-2]) > sum(runs[-1]) / len(runs[-1]):
            runs[-2:] = [runs[-2] + runs[-1]]
    starts = [min(max(sum(run) / len(run), low), high - (len(places) - 1) * gap) for run in runs for _ in run]
    return [start + number * gap for number, start in enumerate(starts)]


def section_axis(document: Document, top: float) -> str:
    """The document's main sections under a figure in which each sentence is equally wide."""
    unit, start, shapes = WIDTH / len(document.sentences), 0, []
    for headings, run in groupby(sentence.headings[:1] for sentence in document.sentences):
        count = len(list(run))
        left, room = start * unit, int((count * unit - 8) / LETTER_WIDTH)
        if headings and room >= 4:
            name = headings[0] if len(headings[0]) <= room else f"{headings[0][: room - 1]}…"
            shapes.append(f'<path class="axis" d="M{left:.1f} {top}v24"/>')
            shapes.append(f'<text class="section" x="{left + 5:.1f}" y="{top + 19}">{escape(name)}</text>')
        start += count
    if not shapes:
        shapes = [
            f'<text class="section" y="{top + 19}">Start of the text</text>',
            f'<text class="section" x="{WIDTH}" y="{top + 19}" text-anchor="end">End</text>',
        ]
    return f'<g aria-hidden="true"><path class="axis" d="M0 {top}H{WIDTH}"/>{"".join(shapes)}</g>'
