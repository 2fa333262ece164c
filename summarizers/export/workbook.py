"""Writes XLSX row by row. openpyxl would pass every sheet through a temporary file, and cut long cells."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from itertools import chain, count, islice, zip_longest
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.utils import get_column_letter

Cell = str | float | None
Grid = Iterable[Sequence[Cell]]

MOST_ROWS, MOST_CHARACTERS = 1_048_576, 32_767  # Excel's limits; it counts an emoji as two characters
CONTINUED = " [continued in the next row]"
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _LINKS = f"{_SCHEMAS}/spreadsheetml/2006/main", f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
# What XML cannot hold is spelt _x001B_, so text that already looks like that has its underscore spelt too.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(output: BinaryIO, sheets: Mapping[str, Grid]) -> None:
    """Each grid starts with its header. Text is always stored as text, never as a formula."""
    with ZipFile(output, "w", ZIP_DEFLATED) as book:
        names = []
        for name, rows in chain.from_iterable(_pages(*sheet) for sheet in sheets.items()):
            names.append(name)
            with book.open(f"xl/worksheets/sheet{len(names)}.xml", "w") as sheet:
                sheet.writelines(part.encode() for part in _sheet(rows))
        for path, content in _index(names).items():
            book.writestr(path, content)


def _pages(name: str, grid: Grid) -> Iterator[tuple[str, Grid]]:
    """A sheet, then as many more as its rows need."""
    rows = (line for cells in grid for line in zip_longest(*map(_pieces, cells)))
    header = list(islice(rows, 1))
    yield name, chain(header, islice(rows, MOST_ROWS - 1))
    for number, first in zip(count(2), rows):
        yield f"{name} {number}", chain(header, [first], islice(rows, MOST_ROWS - 2))


def _pieces(cell: Cell) -> Sequence[Cell]:
    if not isinstance(cell, str) or len(cell.encode("utf-16-le", "surrogatepass")) <= 2 * MOST_CHARACTERS:
        return [cell]
    size = (MOST_CHARACTERS - len(CONTINUED)) // 2
    return [cell[start : start + size] + CONTINUED * (start + size < len(cell)) for start in range(0, len(cell), size)]


def _sheet(rows: Grid) -> Iterator[str]:
    yield (
        f'<worksheet xmlns="{_MAIN}"><sheetViews><sheetView workbookViewId="0">'
        '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
        '<sheetFormatPr defaultColWidth="20" defaultRowHeight="15"/><sheetData>'
    )
    for number, cells in enumerate(rows, 1):
        written = (_cell(f"{get_column_letter(column)}{number}", cell) for column, cell in enumerate(cells, 1))
        yield f'<row r="{number}">{"".join(written)}</row>'
    yield "</sheetData></worksheet>"


def _cell(place: str, cell: Cell) -> str:
    if cell is None or cell == "":
        return ""
    if isinstance(cell, bool):
        return f'<c r="{place}" t="b"><v>{cell:d}</v></c>'
    if not isinstance(cell, str) and math.isfinite(cell):
        return f'<c r="{place}"><v>{cell}</v></c>'
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(str(cell))).replace("\r", "&#13;")
    return f'<c r="{place}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'


def _index(names: Sequence[str]) -> dict[str, str]:
    def links(kind: str, targets: Iterable[str]) -> str:
        listed = (f'<Relationship Id="r{n}" Type="{_LINKS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets, 1))
        return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(listed)}</Relationships>'

    paths = [f"worksheets/sheet{number}.xml" for number in range(1, len(names) + 1)]
    sheets = "".join(f'<sheet name="{escape(name)}" sheetId="{n}" r:id="r{n}"/>' for n, name in enumerate(names, 1))
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_TYPE}officedocument.spreadsheetml.{kind}+xml"/>'
        for path, kind in ({"workbook.xml": "sheet.main"} | dict.fromkeys(paths, "worksheet")).items()
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>{types}</Types>',
        "_rels/.rels": links("officeDocument", ["xl/workbook.xml"]),
        "xl/_rels/workbook.xml.rels": links("worksheet", paths),
        "xl/workbook.xml": f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><bookViews><workbookView/></bookViews>'
        f"<sheets>{sheets}</sheets></workbook>",
    }
