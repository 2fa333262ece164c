"""Puts each box and each typed value into the page's text, beside its label."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from summarizers.text.readers.grid import labelled
from summarizers.text.readers.pdf.annotations import Field
from summarizers.text.readers.pdf.drawings import Rect
from summarizers.text.readers.pdf.nearby import Nearby
from summarizers.text.readers.pdf.rules import Letters, cut
from summarizers.text.readers.pdf.spans import TextRun
from summarizers.text.readers.symbols import BLANK

WRITING_LINE = re.compile(r"_{3}|\.{5}|…{2}")
CLOSING = re.compile(r"[.,;)](?!\d)")
MAX_LABEL_CHARACTERS = 70
MAX_GAP, MAX_BOX_GAP = 1.5, 3  # in font sizes, within a line


def clear_writing_lines(words: list[TextRun], nearby: Nearby, fields: list[Field], letters: Letters) -> list[TextRun]:
    """Takes out each ______ that a value stands on. Values printed there, as in a flattened form, join `fields`."""
    under_fields = {id(word) for field in fields for word in nearby.touching(field.rect, 4)}
    kept = []
    for word in words:
        if not WRITING_LINE.search(word.text):
            kept.append(word)
            continue
        marks = [letter for letter in letters(word) if letter.text.strip() in "_.…"]
        size = word.style.size
        line = Rect(marks[0].left, word.baseline - size, marks[-1].right, word.baseline)
        written = [
            other
            for other in nearby.touching(line)
            if other is not word and line.left - 1 < other.left < line.right - size / 2
        ]
        if text := " ".join(other.text.strip() for other in sorted(written, key=lambda other: other.left)).strip():
            fields.append(Field(line, text))
            for other in written:
                other.text = ""
                other.right = other.left
        if text or id(word) in under_fields:
            kept += [part for is_line, part in cut(word, [line], letters) if not is_line]
        else:
            kept.append(word)
    return kept


def with_fields(spans: list[TextRun], boxes: list[Field], fields: list[Field], plain: TextRun) -> list[TextRun]:
    """`plain` gives the page's number and its usual type."""
    nearby = Nearby(spans)
    ticks = [_as_span(box.rect, box.text, nearby, plain) for box in boxes]
    typed = [(field.rect, _as_span(field.rect, _one_line(field.text), nearby, plain)) for field in fields]
    form = _Form(nearby, ticks, [span for _, span in typed])
    for rect, span in sorted(typed, key=lambda entry: entry[0].top):
        form.label_value(rect, span)
    for span in ticks:
        form.label_box(span)
    form.join()
    return [span for span in (*spans, *ticks, *(span for _, span in typed)) if span.text]


class _Form:
    """Knows spans by their ids, and changes them in place."""

    def __init__(self, nearby: Nearby, boxes: list[TextRun], values: list[TextRun]) -> None:
        self._nearby = nearby
        self._lines = _lines(boxes + values, nearby)
        self._values, self._answers = set(map(id, values)), set(map(id, boxes + values))
        pairs = [pair for line in self._lines for pair in pairwise(line)]
        self._before = {id(right): left for left, right in pairs}
        self._after = {id(left): right for left, right in pairs}
        # What stands beside one answer does not label another from above.
        self._taken = {id(left) for left, right in pairs if id(right) in self._answers}
        self._taken |= {id(self._after.get(id(box))) for box in boxes}
        self._columns: dict[int, tuple[float, str]] = {}  # by left edge: how far down a field reaches, and its label
        self._joined: set[int] = set()  # spans that carry on the one to their left

    def label_value(self, rect: Rect, value: TextRun) -> None:
        before, after = self._before.get(id(value)), self._after.get(id(value))
        label = before if id(before) not in self._answers else None
        is_in_grid = id(after) in self._values
        leads_up = label and (label.text.endswith((":", "?")) or (_gap(label, value) < MAX_GAP and not is_in_grid))
        if not leads_up and (not label or is_in_grid) and (name := self._column_label(rect, value)):
            value.text, value.is_field = labelled(name, value.text), True
        elif label:
            label.text += "" if leads_up else ":"
            value.is_field = label.text.endswith((":", "?"))
            self._joined.add(id(value))
        is_text = after and id(after) not in self._answers and not after.text.endswith(":")
        if after and is_text and _gap(value, after) < MAX_GAP:
            self._joined.add(id(after))

    def label_box(self, box: TextRun) -> None:
        """It goes with the nearer neighbour, or with both in a running line."""
        before, after = self._before.get(id(box)), self._after.get(id(box))
        left, right = _gap(before, box) if before else MAX_BOX_GAP, _gap(box, after) if after else MAX_BOX_GAP
        if left < MAX_GAP / 2 or left < min(right, MAX_BOX_GAP):
            self._joined.add(id(box))
        if right < MAX_GAP / 2 or (right <= left and right < MAX_BOX_GAP):
            self._joined.add(id(after))

    def _column_label(self, rect: Rect, value: TextRun) -> str:
        """The words just over or under a field, which it takes; else those of the field that it is stacked under."""
        size = value.style.size
        labels = [
            label
            for label in self._nearby.touching(rect, 2 * size)
            if id(label) not in self._taken and 0 < len(label.text) <= MAX_LABEL_CHARACTERS
            if rect.left - size < label.left and label.right < rect.right + 3 * size and not label.text.endswith(".")
        ]
        above = [label for label in labels if label.middle < rect.y]
        below = [label for label in labels if 0 < label.middle - rect.bottom < size and not label.text.endswith(":")]
        bottom, name = self._columns.get(round(rect.left), (float("-inf"), ""))
        if above or rect.top - bottom > 1.5 * size:
            name = ""
            for label in above[-1:] or below[:1]:
                name, label.text = label.text, ""
        self._columns[round(rect.left)] = rect.bottom, name
        return name

    def join(self) -> None:
        for first, *others in self._lines:
            for span in others:
                if id(span) not in self._joined or not first.text:
                    first = span
                    continue
                first.text += span.text if CLOSING.match(span.text) else f" {span.text}"
                first.right, first.is_field = max(first.right, span.right), first.is_field or span.is_field
                first.style = replace(first.style, bold=first.style.bold and span.style.bold)
                span.text = ""


def _one_line(text: str) -> str:
    """Each line of a typed list is an entry of its own, but a long line may only have been broken."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    parts = [
        line if line[-1] in ".,;:?!" or (following[0].islower() and line.count(" ") > 1) else f"{line};"
        for line, following in pairwise(lines)
    ]
    return " ".join([*parts, *lines[-1:]]) or BLANK


def _as_span(rect: Rect, text: str, nearby: Nearby, plain: TextRun) -> TextRun:
    """On the line of the nearest text beside it; for a tall field, on the first such line."""
    size = plain.style.size
    y = rect.y if rect.height < 3 * size else rect.top + size
    level = nearby.between(rect.top - 2, rect.bottom + 2)
    beside = [span for span in level if span.right <= rect.left + size or span.left >= rect.right - size]
    anchor = min(
        beside, key=lambda span: (abs(span.middle - y) // (size / 2), abs(span.right - rect.left)), default=None
    )
    if anchor and anchor.left > rect.left and abs(anchor.middle - y) > size:
        anchor = None
    style = replace((anchor or plain).style, bold=False)
    return TextRun(text, rect.left, rect.right, anchor.baseline if anchor else y + 0.32 * size, style, plain.page)


def _lines(values: list[TextRun], nearby: Nearby) -> list[list[TextRun]]:
    """The lines that hold values, each from left to right."""
    rows: dict[float, list[TextRun]] = defaultdict(list)
    baseline = float("-inf")
    for span in sorted(values, key=lambda span: span.baseline):
        baseline = baseline if span.baseline - baseline < 0.5 * span.style.size else span.baseline
        rows[baseline].append(span)
    seen: set[int] = set()
    for row in rows.values():
        reach = 0.4 * row[0].style.size
        row += [span for span in nearby.between(row[0].middle - reach, row[0].middle + reach) if id(span) not in seen]
        seen.update(map(id, row))
    return [sorted(row, key=lambda span: span.left) for row in rows.values()]


def _gap(before: TextRun, after: TextRun) -> float:
    return (after.left - before.right) / (after.style.size or 1)
