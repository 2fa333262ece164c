"""A page's words, boxes and fields -> its spans, with each row of a ruled table as one."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from summarizers.text.readers.grid import GridCell, row_texts
from summarizers.text.readers.pdf.annotations import Field
from summarizers.text.readers.pdf.columns import to_lines
from summarizers.text.readers.pdf.fields import with_fields
from summarizers.text.readers.pdf.hyphens import Hyphenation
from summarizers.text.readers.pdf.ruled import Grid
from summarizers.text.readers.pdf.spans import TextRun, to_spans
from summarizers.text.readers.symbols import BOXES

MAX_CELL_WORDS = 80  # more, and the lines only lay the page out


@dataclass
class Contents:
    words: list[TextRun] = field(default_factory=list)
    boxes: list[Field] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)

    @property
    def holds_answer(self) -> bool:
        return bool(self.boxes or self.fields or any(BOXES.search(word.text) for word in self.words))

    def spans(self, plain: TextRun) -> list[TextRun]:
        """`plain` gives the page's number and its usual type."""
        spans = [span for span in to_spans(self.words) if span.text.strip()]
        return with_fields(spans, self.boxes, self.fields, plain) if self.boxes or self.fields else spans


def page_spans(contents: Contents, grids: list[Grid], plain: TextRun) -> list[TextRun]:
    rows = []
    for grid in grids:
        cells = _by_cell(contents, grid, plain)
        outside = cells.pop(None, Contents())
        if _needs_its_lines(grid, cells):
            rows += _rows(grid, cells, plain)
            contents = outside
    return contents.spans(plain) + rows


def _by_cell(contents: Contents, grid: Grid, plain: TextRun) -> dict[GridCell | None, Contents]:
    cells: dict[GridCell | None, Contents] = defaultdict(Contents)
    for word in contents.words:
        is_level = word.style.layer == plain.style.layer
        cells[grid.cell_at((word.left + word.right) / 2, word.middle) if is_level else None].words.append(word)
    for box in contents.boxes:
        cells[grid.cell_at(box.rect.x, box.rect.y)].boxes.append(box)
    for typed in contents.fields:
        cells[grid.cell_at(typed.rect.x, typed.rect.y)].fields.append(typed)
    return cells


def _needs_its_lines(grid: Grid, cells: dict[GridCell | None, Contents]) -> bool:
    """Other tables are read well enough from their words, and charts and framed pages must not be taken for one."""
    if 2 * len(cells) < sum(map(len, grid.rows)) or any(len(own.words) > MAX_CELL_WORDS for own in cells.values()):
        return False
    for row in grid.rows:
        depths = {len({round(word.baseline) for word in cells[cell].words}) for cell in row if cell in cells}
        if len(row) > 1 and min(depths, default=0) > 2:  # several rows with no lines between them
            return False
    return any(cell and (max(cell.down, cell.across) > 1 or own.holds_answer) for cell, own in cells.items())


def _rows(grid: Grid, cells: dict[GridCell | None, Contents], plain: TextRun) -> list[TextRun]:
    lines = {cell: to_lines(own.spans(plain)) for cell, own in cells.items() if cell}
    spelling = Hyphenation(line.text for own in lines.values() for line in own)
    for cell, own in lines.items():
        cell.text = spelling.join(line.text for line in own)
        cell.stands_out = all(line.style.bold for line in own)
    texts, rect = list(row_texts(grid.rows)), grid.rect
    step = rect.height / max(len(texts), 1)
    style = replace(plain.style, bold=False, size=min(plain.style.size, step))
    return [
        TextRun(text, rect.left, rect.right, rect.top + step * (index + 0.7), style, plain.page, is_row=True)
        for index, text in enumerate(texts)
    ]
