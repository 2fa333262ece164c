"""Excel workbooks: the sheet that was chosen, or else the visible one that looks most like the data."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import Any, BinaryIO

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.comments.comment_sheet import CommentSheet
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import COMMENTS_NS
from openpyxl.xml.functions import fromstring

from summarizers.errors import InputError
from summarizers.text.document import LeftOut
from summarizers.text.readers import limits
from summarizers.text.readers.blocks import HIDDEN
from summarizers.text.readers.cells import EMPTY, Cell
from summarizers.text.readers.header import SAMPLE_ROWS, header_score
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import RowTable, is_filled, named_rows
from summarizers.text.readers.xlsx_cells import CellStyle, shown

# These are about styles and validation rules, which are not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")

# A sheet lists these after its rows, too late for a reader that goes row by row.
MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")
TRUE = ("1", "true")
Sheet = Any


def table(stream: BinaryIO, columns: Columns) -> RowTable:
    sheets = _filled_sheets(stream)
    if not sheets:
        return RowTable(iter(()))
    chosen = _named(sheets, columns.sheet) if columns.sheet else max(sheets, key=lambda sheet: _fit(sheet, columns))
    left_out = tuple(
        LeftOut("other sheet", f"{_title(sheet)} was not read; this record is from {_title(chosen)}.")
        for sheet in sheets
        if sheet is not chosen
    )
    return RowTable(named_rows(_grid(chosen), columns, ragged=True), left_out)


def sheet_names(stream: BinaryIO) -> list[str]:
    return [sheet.title for sheet in _filled_sheets(stream)]


def _filled_sheets(stream: BinaryIO) -> list[Sheet]:
    archive = limits.office_archive(stream)
    book = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False, rich_text=True)
    return [sheet for sheet in book.worksheets if any(map(is_filled, _grid(sheet)))]


def _title(sheet: Sheet) -> str:
    return f'"{sheet.title}"' if sheet.sheet_state == "visible" else f'"{sheet.title}" (hidden)'


def _named(sheets: list[Sheet], name: str) -> Sheet:
    for sheet in sheets:
        if sheet.title.strip().casefold() == name.strip().casefold():
            return sheet
    raise InputError(f"It has no sheet {name!r} with anything in it. Its sheets are: {', '.join(map(_title, sheets))}.")


def _fit(sheet: Sheet, columns: Columns) -> tuple[bool, int, int]:
    top = [[cell.text for cell in cells] for cells in islice(filter(is_filled, _grid(sheet)), SAMPLE_ROWS)]
    known = max((header_score(cells, columns) for cells in top[:-1]), default=0)
    return sheet.sheet_state == "visible", known, 0 if known else sum(len(cell) for cells in top for cell in cells)


def _grid(sheet: Sheet) -> Iterator[list[Cell]]:
    """Rows as shown. A merged cell belongs to each of its rows, and to the first of its columns."""
    with sheet._get_source() as source:
        xml = source.read()
    merged: defaultdict[int, dict[int, int]] = defaultdict(dict)  # first row -> column -> last row
    for reference in MERGED_RANGE.findall(xml):
        column, first, _, last = range_boundaries(reference.decode())
        merged[first][column] = last
    carried: dict[int, tuple[int, Cell]] = {}  # column -> last row and cell
    for number, cells, is_hidden in _rows(sheet, xml):
        carried = {column: entry for column, entry in carried.items() if entry[0] >= number}
        from_above = {column: cell for column, (_, cell) in carried.items()}
        carried |= {column: (last, cells[column]) for column, last in merged[number].items() if column in cells}
        if cells.keys() - from_above.keys():
            cells |= from_above
            row = [cells.get(column, EMPTY) for column in range(1, max(cells) + 1)]
            yield [_hidden(cell) for cell in row] if is_hidden else row


def _rows(sheet: Sheet, xml: bytes) -> Iterator[tuple[int, dict[int, Cell], bool]]:
    """Each row's number, its filled cells by column, and whether it is hidden.

    openpyxl's own read-only rows lose rich text and what is hidden, and its other mode holds every cell in memory.
    """
    book, comments = sheet.parent, _comments(sheet)
    parser = WorkSheetParser(
        io.BytesIO(xml), sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats, True
    )

    @cache
    def style(style_id: int) -> CellStyle:
        return CellStyle.of(ReadOnlyCell(sheet, 1, 1, None, style_id=style_id))

    @cache
    def in_hidden_column(column: int) -> bool:
        spans = (span for span in parser.column_dimensions.values() if span.get("hidden") in TRUE)
        return any(int(span["min"]) <= column <= int(span["max"]) for span in spans)

    for number, entries in parser.parse():
        cells = {}
        for entry in entries:
            if entry["value"] is not None and entry["data_type"] != "e":
                cell = shown(entry["value"], style(entry["style_id"] or 0))
                if comment := cell.text and comments.get((number, entry["column"])):
                    cell = Cell(cell.text, (*cell.left_out, LeftOut("comment", comment)))
                if cell != EMPTY:
                    cells[entry["column"]] = _hidden(cell) if in_hidden_column(entry["column"]) else cell
        yield number, cells, parser.row_dimensions.pop(str(number), {}).get("hidden") in TRUE


def _comments(sheet: Sheet) -> dict[tuple[int, int], str]:
    archive, links = sheet.parent._archive, get_rels_path(sheet._worksheet_path)
    if links not in archive.namelist():
        return {}
    return {
        coordinate_to_tuple(cell): comment.text
        for link in get_dependents(archive, links).find(COMMENTS_NS)
        for cell, comment in CommentSheet.from_tree(fromstring(archive.read(link.target))).comments
    }


def _hidden(cell: Cell) -> Cell:
    return Cell("", (LeftOut(HIDDEN, cell.stored),)) if cell != EMPTY else cell
