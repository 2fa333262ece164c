"""CSV and TSV, with commas, semicolons, tabs or bars."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import SAMPLE_ROWS, Row, header_score, named_rows

SEPARATORS = ",\t;|"
FENCE = re.compile(r"```(csv|tsv)?")  # round a table copied from a chat


def rows(stream: BinaryIO, columns: Columns) -> Iterator[Row]:
    csv.field_size_limit(limits.MAX_CHARACTERS)
    lines = dropwhile(lambda line: line.startswith(("# ", "sep=")), decoding.lines(stream))
    top = list(islice(lines, SAMPLE_ROWS))
    # csv.Sniffer is misled by prose; the header is not.
    separator = max(SEPARATORS, key=lambda separator: _fit(top, separator, columns))
    return named_rows(_grid(chain(top, lines), separator), columns)


def _fit(top: list[str], separator: str, columns: Columns) -> tuple[int, int]:
    """How many known names a line splits into, then how many rows share the first split row's width."""
    grid: list[list[str]] = []
    with suppress(csv.Error):
        grid.extend(csv.reader(top, delimiter=separator, skipinitialspace=True))
    widths = [len(cells) for cells in grid if len(cells) > 1]
    known = max((header_score(cells, columns) for cells in grid), default=0)
    return known, widths.count(widths[0]) if widths else 0


def _grid(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    # Strict, or one unclosed quote would swallow the rows after it.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        yield from ([] if len(cells) == 1 and FENCE.fullmatch(cells[0]) else cells for cells in reader)
    except csv.Error as error:
        if "field limit" in str(error):
            limits.check_text(limits.MAX_CHARACTERS + 1)
        raise InputError(f"A quotation mark is unclosed or misplaced at or before line {reader.line_num}.") from None
