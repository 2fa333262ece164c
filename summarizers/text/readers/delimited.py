"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import decoding, header, limits, tsv
from summarizers.text.readers.cells import Cell
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import RowTable, named_rows

SEPARATORS = "\t,;|"
SAMPLE_CHARACTERS = 1_000_000
PREAMBLE = re.compile(r"(?:(?:# |sep=|```).*\n)*+")
FENCE = re.compile(r"```(csv|tsv)?")  # round a table copied from a chat
# These are matched against names as `column_key` spells them.
ROW_NAME = re.compile(r"(?:\w*id|mrn|#|(?:patient|pt|case|record|study)?(?:no\.?|nr\.?|number|#)|patient|case|name)")
CHART_NAME = re.compile(r"drug|medic|dose|test|result|value|unit|range|problem|plan|date|time|day|system|site|.*:$")
PROSE_WORDS = 6


@dataclass(frozen=True)
class Split:
    """The top of a table as one separator splits it."""

    separator: str
    above: list[list[str]]
    names: list[str]
    below: list[list[str]]

    def fit(self, columns: Columns) -> tuple[int, ...]:
        """The header decides, since prose is full of commas and misleads csv.Sniffer."""
        in_quotes = any(cell.count('"') % 2 for cells in (*self.above, self.names) for cell in cells)
        is_header = bool(self.names) and header.could_be_names(self.names) and not in_quotes
        splits, even = len(self.names) > 1, self.is_even()
        return is_header, splits and even, header.header_score(self.names, columns), splits, even, -len(self.above)

    def is_even(self) -> bool:
        return bool(self.below) and all(len(cells) == len(self.names) for cells in self.below)


def table(stream: BinaryIO, columns: Columns) -> RowTable:
    text = decoding.many_texts(stream)
    if preamble := PREAMBLE.match(text):
        text = text[preamble.end() :]
    best = max((_split(text, separator, columns) for separator in SEPARATORS), key=lambda split: split.fit(columns))
    grid = _unbroken(_grid(text, best.separator, len(best.names)))
    return RowTable(named_rows(([Cell(cell.strip()) for cell in cells] for cells in grid), columns))


def is_table(text: str, columns: Columns) -> bool:
    """Whether a text is one document a row, as against one note with rows of results or drugs in it."""
    first_line = text[:10_000].lstrip("\n").partition("\n")[0]
    return any(_is_table(_split(text, each, columns), columns) for each in "\t,;" if each in first_line)


def _is_table(split: Split, columns: Columns) -> bool:
    rows = [*split.above, split.names, *split.below]
    if not split.below or min(map(len, rows)) < 2 or not header.could_be_names(split.names):
        return False
    if split.separator != "\t" and (split.above or not split.is_even()):
        return False
    keys = [header.column_key(name) for name in split.names if name.strip()]
    if columns.source and header.column_key(columns.source) in keys:
        return True
    has_text = any(key in header.SOURCE_NAMES for key in keys)
    if has_text and (
        header.USUAL_NAMES.issuperset(keys) or not {*header.ID_NAMES, *header.TITLE_NAMES}.isdisjoint(keys)
    ):
        return True
    with_prose = sum(any(len(cell.split()) >= PROSE_WORDS for cell in cells) for cells in split.below)
    if split.separator != "\t" or 2 * with_prose <= len(split.below):
        return False
    if has_text and any(map(ROW_NAME.fullmatch, keys)):
        return True
    has_ids = all(tsv.id_shape(cells[0]) for cells in split.below) and not tsv.id_shape(split.names[0])
    return (has_text or has_ids) and not any(map(CHART_NAME.match, keys))


def _split(text: str, separator: str, columns: Columns) -> Split:
    top: list[list[str]] = []
    with suppress(InputError):
        filled = (cells for cells in _grid(text[:SAMPLE_CHARACTERS], separator) if any(map(str.strip, cells)))
        top.extend(islice(filled, header.SAMPLE_ROWS))
    if len(text) > SAMPLE_CHARACTERS and len(top) > 2:
        top.pop()  # it may be cut short
    if not top:
        return Split(separator, [], [], [])
    start = header.find_header(top, columns)
    return Split(separator, top[:start], top[start], top[start + 1 :])


def _grid(text: str, separator: str, width: int = 0) -> Iterator[list[str]]:
    rows = tsv.rows(text, width) if separator == "\t" else _csv_rows(text, separator)
    return ([] if len(cells) == 1 and FENCE.fullmatch(cells[0]) else cells for cells in rows)


def _csv_rows(text: str, separator: str) -> Iterator[list[str]]:
    csv.field_size_limit(limits.MAX_CHARACTERS)
    # Strict, or one unclosed quote would swallow the rows after it.
    reader = csv.reader(decoding.lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(_swallows_rows(cells[0], cell, separator) for cell in cells[1:] if "\n" in cell):
                raise tsv.misplaced_quote(reader.line_num)
            yield cells
    except csv.Error as error:
        if "field limit" in str(error):
            limits.check_text(limits.MAX_CHARACTERS + 1)
        raise tsv.misplaced_quote(reader.line_num) from None


def _swallows_rows(row_id: str, cell: str, separator: str) -> bool:
    """Two stray quotes pair up, and each line between them opens with an id like the row's and then a word."""
    shape = tsv.id_shape(row_id)
    lines = [line.partition(separator) for line in cell.split("\n")[1:] if line]
    return bool(shape and lines) and all(
        tsv.id_shape(first) == shape and rest[:1].isalpha() for first, _, rest in lines
    )


def _unbroken(grid: Iterable[list[str]]) -> Iterator[list[str]]:
    """Refuses text that runs over lines without quotes, which would be read up to its first line break."""
    shape, stray = "", 0
    for number, cells in enumerate(grid, 1):
        if len(cells) > 1:
            if stray and tsv.id_shape(cells[0]) == shape:
                raise InputError(f"Row {stray} has only one cell. Put quotes round text that runs over several lines.")
            shape = tsv.id_shape(cells[0]) or (shape if stray else "")
        elif shape and cells and cells[0].strip() and tsv.id_shape(cells[0]) != shape:
            stray = stray or number  # or a footer, if no row follows
        yield cells
