"""Word documents, with tracked changes as if accepted."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers.alerts import with_margins
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import (
    MIN_PICTURE_WIDTH,
    PICTURE,
    UNREAD_KINDS,
    Block,
    cell_text,
    could_be_heading,
    picture_block,
    text_block,
)
from summarizers.text.readers.docx.numbering import BULLET, Numbering
from summarizers.text.readers.docx.package import is_on, parts, value
from summarizers.text.readers.docx.runs import read_runs, runs_in
from summarizers.text.readers.docx.styles import Styles
from summarizers.text.readers.grid import GridCell, table_block
from summarizers.text.readers.markup import Element
from summarizers.text.readers.numerals import whole_number
from summarizers.text.readers.records import Record, Skipped
from summarizers.text.readers.symbols import TICKED, UNTICKED

NOTES = {"footnotes": "footnote", "endnotes": "footnote", "comments": "comment"}
STYLE_KINDS = {
    "title$": "title",
    "heading|abstract ?title": "heading",
    ".*caption": "caption",
    ".*bibliography": "references",
    r"toc \d": "contents",
    "list (bullet|number)": "item",
}
EMU_PER_POINT = 12700
POINTS_WIDE = re.compile(r"(?:^|;)width:(\d+)[\d.]*pt")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    found = parts(stream)
    trees = dict(found)
    styles = Styles(trees.get("styles"))
    reader = _Reader(styles, Numbering(trees.get("numbering"), styles))
    blocks = [block for block in reader.blocks(trees["document"].find("body")) if block.text]
    if blocks and all(block.kind == PICTURE for block in blocks):
        raise InputError("It holds only pictures or embedded files. Run OCR on it, or save it again from Word.")
    margins = []
    for part, tree in found:
        if part in NOTES:
            blocks += [Block(NOTES[part], block.text) for block in reader.blocks(tree)]
        elif part in ("header", "footer"):
            margins += [block for block in reader.blocks(tree) if block.text and block.kind != PICTURE]
    yield assemble(name, with_margins(blocks, margins))


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._pictures = 0
        self._plain_lines = 0  # those not in bold, so far

    def blocks(self, container: Element) -> Iterator[Block]:
        runs: list[Element] = []
        for child in container:
            if child.tag == "p":
                own = list(runs_in(child))
                runs += own
                # A deleted paragraph mark joins two paragraphs.
                if child.find("pPr/rPr/del") is None and child.find("pPr/rPr/moveFrom") is None:
                    yield from self._paragraph(child, runs)
                    runs = []
                yield from self._drawings(child)
            elif child.tag == "tbl" and child.xpath("tr/tc[2]") and child.find(".//tbl") is None:
                yield from self._table(child)
            elif child.tag == "altChunk":
                yield self._picture("an embedded file")
            else:  # tables that only lay the page out
                yield from self.blocks(child)
        if runs:
            yield from self._paragraph(container, runs)

    def _paragraph(self, paragraph: Element, runs: list[Element]) -> Iterator[Block]:
        line = read_runs(runs, self._styles, value(paragraph.find("pPr/pStyle")))
        label = self._numbering.label(paragraph)
        if line.text:
            self._plain_lines += not line.is_bold
            yield _block(line.text, self._kind(paragraph), label, is_bold=line.is_bold)
        yield from line.unread

    def _kind(self, paragraph: Element) -> str:
        for style in self._styles.lineage(paragraph):
            name = (value(style.find("name")) or "").lower()
            if kind := next((kind for pattern, kind in STYLE_KINDS.items() if re.match(pattern, name)), ""):
                return kind
        return "" if self._styles.get(paragraph, "pPr/outlineLvl") in (None, "9") else "heading"

    def _drawings(self, paragraph: Element) -> Iterator[Block]:
        for part in paragraph.iter("txbxContent", "blip", "imagedata", "chart", "relIds"):
            if next(part.iterancestors("p")) is not paragraph:
                continue
            if part.tag == "txbxContent":
                yield from self.blocks(part)
                continue
            frame = next(part.iterancestors("drawing", "pict", "object"), part)
            if frame.tag == "object" or _width(frame) >= MIN_PICTURE_WIDTH:
                yield self._picture(frame.xpath("string(.//docPr/@descr)"))

    def _picture(self, description: str) -> Block:
        self._pictures += 1
        return picture_block(self._pictures, description)

    def _table(self, table: Element) -> Iterator[Block]:
        rows = []
        unread: list[Block] = []
        above: dict[int, GridCell] = {}
        for row in table.iter("tr"):
            skipped = whole_number(value(row.find("trPr/gridBefore")), 0)
            cells = [GridCell("", skipped)] if skipped > 0 else []
            column, starting = skipped, {}
            for element in row.iter("tc"):
                cell = self._cell(element, unread)
                across = cell.across
                # Word leaves a merged cell's later parts empty.
                if _continues(element, "vMerge") and column in above and not cell.text:
                    cell = above[column]
                    cell.down += 1
                elif _continues(element, "hMerge") and cells and not cell.text:
                    cells[-1].across += cell.across
                else:
                    cells.append(cell)
                starting[column] = cell
                column += across
            rows.append(cells)
            above = starting
        header_rows = takewhile(lambda row: is_on(row.find("trPr/tblHeader")), table.iter("tr"))
        yield table_block(rows, len(list(header_rows)))
        yield from unread

    def _cell(self, element: Element, unread: list[Block]) -> GridCell:
        plain_lines = self._plain_lines
        blocks = list(self.blocks(element))
        unread += [block for block in blocks if block.kind in UNREAD_KINDS]
        text = cell_text(block for block in blocks if block.kind not in UNREAD_KINDS)
        across = whole_number(value(element.find("tcPr/gridSpan")), 1)
        return GridCell(text, across, stands_out=self._plain_lines == plain_lines)


def _block(text: str, kind: str, label: str, *, is_bold: bool) -> Block:
    if label in (BULLET, TICKED, UNTICKED):
        kind = kind or "item"
    if label and label != BULLET:
        text = f"{label} {text}"
        if kind in ("", "item") and label not in (TICKED, UNTICKED):
            is_heading = is_bold and could_be_heading(text) and "\n" not in text
            return Block("heading" if is_heading else "paragraph", text)
    if not kind or (kind == "item" and is_bold and could_be_heading(text)) or (kind == "heading" and len(text) > 200):
        return text_block(text, bold=is_bold and "\n" not in text)
    return Block(kind, text.replace("\n", " "))


def _width(frame: Element) -> float:
    if (extent := frame.find(".//extent")) is not None:
        return whole_number(extent.get("cx"), 0) / EMU_PER_POINT
    width = POINTS_WIDE.search(frame.xpath("string(.//shape/@style)"))
    return int(width[1]) if width else MIN_PICTURE_WIDTH


def _continues(cell: Element, merge: str) -> bool:
    return value(cell.find(f"tcPr/{merge}")) in ("on", "continue")
