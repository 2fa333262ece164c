"""The geometry that the views share."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from summarizers.export.markup import macros
from summarizers.text.document import Document

WIDTH = 1200  # of a figure that runs along the document
LETTER_WIDTH, DIGIT_WIDTH = 8.2, 11


def backdrop(shapes: Iterable[str]) -> str:
    """Shapes that cannot be picked."""
    return f'<g class="backdrop" aria-hidden="true">{"".join(shapes)}</g>'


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


def sections(document: Document) -> Iterator[tuple[float, str]]:
    """The start and name of each main section that has room, in a figure where all sentences are equally wide."""
    unit, start = WIDTH / len(document.sentences), 0
    for headings, run in groupby(sentence.headings[:1] for sentence in document.sentences):
        count = len(list(run))
        room = int((count * unit - 8) / LETTER_WIDTH)
        if headings and room >= 4:
            yield start * unit, headings[0] if len(headings[0]) <= room else f"{headings[0][: room - 1]}…"
        start += count


def _blocks(indexes: Iterable[int], count: int, top: int, height: int) -> str:
    """A rectangle for each run of sentences, at least wide enough to see."""
    runs: list[list[float]] = []
    for index in sorted(indexes):
        left, right = WIDTH * index / count, WIDTH * (index + 1) / count
        if runs and left <= runs[-1][1]:
            runs[-1][1] = max(runs[-1][1], right)
        else:
            runs.append([left, max(right, left + 2)])
    return "".join(f"M{left:.1f} {top}H{right:.1f}v{height}H{left:.1f}z" for left, right in runs)


parts = macros("export/explain/parts.html", WIDTH=WIDTH, sections=sections, blocks=_blocks)
