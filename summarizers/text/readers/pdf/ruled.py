"""Tables whose ruled lines say more than the places of their words: which cells are merged, and whose a box is."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, product

from summarizers.text.readers.grid import GridCell
from summarizers.text.readers.pdf.drawings import Drawings, Rect

SLACK = 2.5  # points by which lines that meet may miss
MAX_LINES = 120  # more are a chart or a pattern
Lines = dict[float, list[tuple[float, float]]]  # by where a line lies, the stretches of it that are drawn


@dataclass(frozen=True)
class Grid:
    xs: list[float]
    ys: list[float]
    rows: list[list[GridCell]]  # each cell once, where it starts
    places: dict[tuple[int, int], GridCell]

    def cell_at(self, x: float, y: float) -> GridCell | None:
        return self.places.get((bisect(self.ys, y) - 1, bisect(self.xs, x) - 1))

    @property
    def rect(self) -> Rect:
        return Rect(self.xs[0], self.ys[0], self.xs[-1], self.ys[-1])


def grids_in(drawings: Drawings) -> Iterator[Grid]:
    """Their cells are still empty."""
    across = _lines([(rule.y, rule.left, rule.right) for rule in drawings.rules])
    upright = _lines([(line.x, line.top, line.bottom) for line in drawings.uprights])
    if max(sum(map(len, lines.values())) for lines in (across, upright)) > 4 * MAX_LINES:
        return
    # A frame round the page, or round a paragraph, meets only two lines.
    walls = [
        (top, bottom, x, met)
        for x, stretches in upright.items()
        for top, bottom in stretches
        if (met := {y for y in across if top - SLACK < y < bottom + SLACK and _is_drawn(across[y], x, SLACK)})
    ]
    for top, bottom in _merged([(top, bottom) for top, bottom, _, met in walls if len(met) > 2]):
        own = [
            (x, met) for start, end, x, met in walls if top - SLACK < start and end < bottom + SLACK and len(met) > 1
        ]
        xs, ys = sorted({x for x, _ in own}), sorted({y for _, met in own for y in met})
        if 2 < len(xs) <= MAX_LINES and 2 < len(ys) <= MAX_LINES:
            yield _grid(xs, ys, across, upright)


def _lines(pieces: list[tuple[float, float, float]]) -> Lines:
    found: Lines = defaultdict(list)
    place = float("-inf")
    for at, start, end in sorted(pieces):
        place = place if at - place < SLACK else at
        found[place].append((start, end))
    return {place: _merged(stretches) for place, stretches in found.items()}


def _merged(stretches: list[tuple[float, float]]) -> list[tuple[float, float]]:
    merged: list[tuple[float, float]] = []
    for start, end in sorted(stretches):
        if merged and start < merged[-1][1] + SLACK:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _is_drawn(stretches: list[tuple[float, float]], at: float, slack: float = 0) -> bool:
    return any(start - slack < at < end + slack for start, end in stretches)


def _grid(xs: list[float], ys: list[float], across: Lines, upright: Lines) -> Grid:
    columns, levels = ([(start + end) / 2 for start, end in pairwise(edges)] for edges in (xs, ys))
    grid = Grid(xs, ys, [[] for _ in levels], {})
    for (row, y), (column, x) in product(enumerate(levels), enumerate(columns)):
        if (row, column) in grid.places:
            continue
        right, bottom = column + 1, row + 1
        while right < len(columns) and (row, right) not in grid.places and not _is_drawn(upright[xs[right]], y):
            right += 1
        while bottom < len(levels) and not _is_drawn(across[ys[bottom]], x):
            bottom += 1
        grid.rows[row].append(cell := GridCell("", right - column, bottom - row))
        grid.places.update(dict.fromkeys(product(range(row, bottom), range(column, right)), cell))
    return grid
