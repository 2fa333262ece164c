"""Excel workbooks: the visible sheet that looks most like the data."""

import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any, BinaryIO

import openpyxl
from openpyxl.utils.escape import unescape

from summarizers.text.readers import limits
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import SAMPLE_ROWS, Row, header_score, named_rows

# These are about styles and validation rules, which are not read.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def rows(stream: BinaryIO, columns: Columns) -> Iterator[Row]:
    book = openpyxl.load_workbook(limits.office_archive(stream), read_only=True, data_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return named_rows(_grid(max(sheets, key=lambda sheet: _fit(sheet, columns))), columns, ragged=True)


def _fit(sheet: Any, columns: Columns) -> tuple[int, int]:
    top = list(islice(_grid(sheet), SAMPLE_ROWS))
    known = max((header_score(cells, columns) for cells in top), default=0)
    return known, 0 if known else sum(len(cell) for cells in top for cell in cells)


def _grid(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare a wrong size, which would cut rows off
    for cells in sheet.iter_rows():
        yield ["" if cell.value is None or cell.data_type == "e" else _text(cell.value) for cell in cells]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return unescape(str(value)).replace("\r\n", "\n")
