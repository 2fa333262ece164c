"""Reading order from geometry alone, since a PDF may draw its text in any order."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from summarizers.text.readers.pdf.spans import TextRun, Typeface


@dataclass(frozen=True)
class PrintedLine:
    spans: list[TextRun]  # left to right

    @cached_property
    def text(self) -> str:
        parts = [self.spans[0].text]
        for previous, span in pairwise(self.spans):
            gap = "" if abs(span.left - previous.right) < 0.12 * span.style.size else " "
            parts.append(("; " if previous.is_field and span.is_field else gap) + span.text)
        return "".join(parts)

    @cached_property
    def _main(self) -> TextRun:
        return max(self.spans, key=lambda span: len(span.text))

    @property
    def style(self) -> Typeface:
        return self._main.style

    @property
    def baseline(self) -> float:
        return self._main.baseline

    @property
    def left(self) -> float:
        return self.spans[0].left

    @property
    def right(self) -> float:
        return self.spans[-1].right


def to_lines(spans: list[TextRun]) -> list[PrintedLine]:
    rows: list[list[TextRun]] = []
    for span in sorted(spans, key=lambda span: span.baseline):
        if rows and span.baseline - rows[-1][0].baseline < 0.5 * min(span.style.size, 14):
            rows[-1].append(span)
        else:
            rows.append([span])
    return [PrintedLine(sorted(row, key=lambda span: span.left)) for row in rows]


def in_reading_order(spans: list[TextRun], splits: int = 3) -> list[list[PrintedLine]]:
    """The page's columns. Text that crosses the gutter divides the page into bands, each read left, then right."""
    gutter = _gutter(spans) if splits else None
    if gutter is None:
        return [to_lines(spans)] if spans else []
    bands: list[tuple[bool, list[TextRun]]] = []
    for line in to_lines(spans):
        crosses = any(span.left < gutter < span.right for span in line.spans)
        if not bands or bands[-1][0] != crosses:
            bands.append((crosses, []))
        bands[-1][1].extend(line.spans)
    regions: list[list[TextRun]] = [[]]
    for crosses, band in bands:
        left, right = _sides(band, gutter)
        if crosses or not _side_by_side(left, right):
            regions[-1] += band
        else:
            # What starts below both columns, such as a heading, belongs with the wide text under it.
            below = _below(left, right) if band is not bands[-1][1] else []
            regions += [left[: len(left) - len(below)], right, below]
    return [column for region in regions for column in in_reading_order(region, splits - 1)]


def _sides(spans: list[TextRun], gutter: float) -> tuple[list[TextRun], list[TextRun]]:
    return [span for span in spans if span.right <= gutter], [span for span in spans if span.left >= gutter]


def _side_by_side(left: list[TextRun], right: list[TextRun]) -> bool:
    return any(map(_is_wordy, right)) and (len(left) > 3 or any(map(_is_wordy, left)))


def _below(left: list[TextRun], right: list[TextRun]) -> list[TextRun]:
    if len(left) > 1 and left[-1].baseline - max(left[-2].baseline, right[-1].baseline) > 1.6 * left[-1].style.size:
        return left[-1:]
    return []


def _is_wordy(span: TextRun) -> bool:
    return span.text.count(" ") >= 2 and len(span.text) > 14


def _gutter(spans: list[TextRun]) -> float | None:
    """Beside the left edge that has the most text on both sides of it at the same height."""
    best, most = None, 0
    for edge, _ in Counter(round(span.left) for span in spans if _is_wordy(span)).most_common(8):
        left, right = _sides(spans, edge - 2)
        beside = _level_with(left, right), _level_with(right, left)
        amount = min(sum(len(span.text) for span in side if len(span.text) > 4) for side in beside)
        if amount > most and _are_columns(left, right):
            best, most = edge - 2, amount
    if best is None:
        return None
    # Midway, so that hanging numbers and bullets stay with their column.
    end = max(span.right for span in spans if span.right <= best and len(span.text) > 4)
    return max((end + best) / 2, best - 25)


def _level_with(spans: list[TextRun], others: list[TextRun]) -> list[TextRun]:
    heights = {round(other.baseline / 12) for other in others}
    return [span for span in spans if not heights.isdisjoint((span.baseline // 12, span.baseline // 12 + 1))]


def _are_columns(left: list[TextRun], right: list[TextRun]) -> bool:
    """A table or form also has text side by side, but its first column is neither running text nor a solid sidebar."""
    if _running_lines(left) >= 3:
        return any(map(_is_wordy, right))
    lines = to_lines(_level_with(left, right))
    stacked = sum(later.baseline - line.baseline < 1.5 * line.style.size for line, later in pairwise(lines))
    return _running_lines(right) >= 5 and stacked >= max(3, 0.6 * len(lines))


def _running_lines(spans: list[TextRun]) -> int:
    """How many lines fill their column and carry on a sentence; none if that is the exception."""
    wordy = [span for span in spans if _is_wordy(span)]
    if not wordy:
        return 0
    start, end = min(span.left for span in wordy), sorted(span.right for span in wordy)[len(wordy) * 3 // 4]
    full = [span for span in wordy if abs(span.right - end) < 0.2 * (end - start)]
    running = sum(span.text[0].islower() for span in full)
    return running if running >= 0.25 * len(full) and len(full) >= 0.4 * len(wordy) else 0
