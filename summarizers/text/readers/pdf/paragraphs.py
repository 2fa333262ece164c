"""Lines -> paragraphs and tables, by gaps, indents, type and where lines end."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import pairwise

from summarizers.text.headings import CAPTION, CLINICAL, kind_of
from summarizers.text.readers.blocks import BULLET
from summarizers.text.readers.pdf.columns import PrintedLine
from summarizers.text.readers.pdf.spans import TextRun, Typeface
from summarizers.text.readers.superscripts import CLOSE, OPEN
from summarizers.text.readers.symbols import BOXES
from summarizers.text.wrapping import DOSED, DRUG_DETAIL

SENTENCE_END = re.compile(rf"[.!?:][\"”’)]?(?: ?{OPEN}[^{OPEN}]*{CLOSE}| ?\[[\d,– -]+\])*$")
NUMBERED = re.compile(r"\(?\d{1,2}[.)] ")
MARKER = re.compile(r"\W|\d\d?|\(?\w[.)]|\[?\d{1,3}(?:\.\d)*[.)\]]|\d(?:\.\d)+")


@dataclass
class Paragraph:
    lines: list[PrintedLine]
    is_table: bool = False
    runs_on: bool = False  # its last line is full and ends no sentence

    @property
    def style(self) -> Typeface:
        return max(self.lines[:3], key=lambda line: len(line.text)).style


def to_paragraphs(columns: list[list[PrintedLine]]) -> list[Paragraph]:
    leading = _leading(columns)
    paragraphs: list[Paragraph] = []
    for column in columns:
        margins = _right_margins(column)
        for index, line in enumerate(column):
            is_row = _is_row(line, column[max(index - 3, 0) : index] + column[index + 1 : index + 4])
            last = paragraphs[-1] if index else None
            if last and (line.spans[0].is_row or last.lines[0].spans[0].is_row):
                belongs = line.spans[0].is_row and last.lines[0].spans[0].is_row
            elif last and last.is_table:
                belongs = is_row or _is_wrapped_cell(last, line, column[index + 1 : index + 4])
            else:
                belongs = last is not None and not is_row and _continues(last, line, leading, margins)
            if last and belongs:
                last.lines.append(line)
            else:
                paragraphs.append(Paragraph([line], is_row))
            is_full = margins[line.style.size] - line.right < 6 * line.style.size
            paragraphs[-1].runs_on = is_full and not ends_sentence(line.text) and not _is_entry(line)
    return paragraphs


def ends_sentence(text: str) -> bool:
    return bool(SENTENCE_END.search(text[-60:]))


def cells(table: Paragraph) -> list[list[list[str]]]:
    """Rows of cells of lines."""
    if table.lines[0].spans[0].is_row:
        return [[[line.text]] for line in table.lines]
    starts = [span.left for span in max(table.lines, key=lambda line: len(line.spans)).spans]
    gaps = [later.baseline - line.baseline for line, later in pairwise(table.lines)]
    wrap = 1.35 * table.style.size
    is_padded = bool(gaps) and min(gaps) < wrap < max(gaps) and max(gaps) > 1.15 * min(gaps)
    rows: list[list[list[str]]] = []
    for line, gap in zip(table.lines, [0, *gaps], strict=True):
        places = [min(range(len(starts)), key=lambda at: abs(starts[at] - span.left)) for span in line.spans]
        # Where rows are padded the gap tells a new row; elsewhere, text in the first column does.
        if not rows or (gap > wrap if is_padded else places[0] == 0):
            rows.append([[] for _ in starts])
        for place, span in zip(places, line.spans, strict=True):
            rows[-1][place].append(span.text)
    return rows


def _leading(columns: list[list[PrintedLine]]) -> dict[float, float]:
    """The usual distance between the lines of a paragraph, by font size."""
    gaps: dict[float, Counter[int]] = defaultdict(Counter)
    for column in columns:
        for line, later in pairwise(column):
            if line.style.size == later.style.size and later.text[0].islower():
                gaps[line.style.size][round(later.baseline - line.baseline)] += 1
    return {size: counts.most_common(1)[0][0] for size, counts in gaps.items()}


def _right_margins(column: list[PrintedLine]) -> dict[float, float]:
    """By font size. Only a line that the next one carries on shows where the margin is."""
    ends: dict[float, list[float]] = defaultdict(list)
    for line, later in pairwise(column):
        if later.text[0].islower():
            ends[line.style.size].append(line.right)
    widest = max(max(line.right for line in column), min(line.left for line in column) + 160)
    margins = {size: sorted(rights)[len(rights) * 3 // 4] for size, rights in ends.items()}
    return defaultdict(lambda: widest, margins)


def _inner_cells(line: PrintedLine) -> list[TextRun]:
    spans = line.spans[1:] if MARKER.fullmatch(line.spans[0].text) else line.spans
    return [span for before, span in pairwise(spans) if span.left - before.right > 0.8 * span.style.size]


def _is_justified(line: PrintedLine, neighbours: list[PrintedLine]) -> bool:
    """Single words spread out to the margin that the prose round them keeps."""
    if any(" " in span.text for span in line.spans):
        return False
    return any(
        len(other.text) > 4 * len(other.spans) + 16 and abs(other.right - line.right) < 1 for other in neighbours
    )


def _is_row(line: PrintedLine, neighbours: list[PrintedLine]) -> bool:
    """Its gaps are very wide, or line up with those of the lines near it."""
    if line.spans[0].is_row:
        return True
    inner = _inner_cells(line)[:20]
    if not inner or CAPTION.match(line.text) or _is_justified(line, neighbours):
        return False
    if any(span.left - before.right > 4 * span.style.size for before, span in pairwise(line.spans)):
        return True
    others = [span for neighbour in neighbours for span in _inner_cells(neighbour)[:20]]
    aligned = sum(
        any(
            abs(span.left - other.left) < 0.5 or abs(span.left + span.right - other.left - other.right) < 0.5
            for other in others
        )
        for span in inner
    )
    return 2 * aligned > len(inner)


def _is_wrapped_cell(table: Paragraph, line: PrintedLine, following: list[PrintedLine]) -> bool:
    last = table.lines[-1]
    gap = (line.baseline - last.baseline) / line.style.size
    if _is_entry(line) or gap > 2.5 or line.style.size != last.style.size:
        return False
    second = next(row for row in (*table.lines[:-9:-1], table.lines[0]) if len(row.spans) > 1).spans[1].left
    if line.left > second - 2:
        return True
    goes_on = any(abs(span.left - second) < 0.5 for later in following for span in later.spans)
    # Of two lists side by side, the first may be the longer.
    is_next_row = gap < 1.9 and DOSED.match(line.text) and DOSED.match(last.text)
    return line.right < second and bool(
        is_next_row or (goes_on and not line.style.bold) or (gap < 1.5 and not line.text[0].isupper())
    )


def _is_entry(line: PrintedLine) -> bool:
    """A form's line, which carries on no other."""
    return line.spans[0].is_field or bool(BOXES.match(line.text))


def are_entries(line: PrintedLine, later: PrintedLine) -> bool:
    """A list's lines are short, so the longest of them looks as if it had reached the margin."""
    is_heading = [each.text[0].isupper() and kind_of(each.text) in CLINICAL for each in (line, later)]
    is_entry = [
        len(each.text) < 50 and bool(DOSED.match(each.text) or DRUG_DETAIL.match(each.text)) for each in (line, later)
    ]
    if later.text[0].islower():
        return is_entry[1] and (is_heading[0] or is_entry[0])
    return any(is_heading) or is_entry[0]


def _continues(
    paragraph: Paragraph, line: PrintedLine, leading: dict[float, float], margins: dict[float, float]
) -> bool:
    last, size = paragraph.lines[-1], line.style.size
    if abs(last.style.size - size) > 0.6 or line.baseline - last.baseline > 1.25 * leading.get(size, 1.3 * size):
        return False
    if _is_entry(line) or last.spans[-1].is_field:
        return False
    ended = ends_sentence(last.text)
    if BULLET.match(line.text) or (NUMBERED.match(line.text) and (ended or NUMBERED.match(paragraph.lines[0].text))):
        return False
    if are_entries(last, line):
        return False
    if not ended and line.text[0].islower():
        return True
    if last.style.bold != line.style.bold and (ended or last.style.bold):
        return False
    if ended and (CAPTION.match(line.text) or line.left > max(last.left, paragraph.lines[0].left) + 0.7 * size):
        return False
    if size >= 14 and last.style == line.style:  # titles are broken by sense, or centred
        return True
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 3) / len(line.text)
    return last.right + first_word > margins[last.style.size]
