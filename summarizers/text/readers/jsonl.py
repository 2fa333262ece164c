"""JSON Lines, and JSON that holds one object or an array of them."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from summarizers.errors import InputError
from summarizers.text.document import LeftOut
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.cells import NESTED, Cell
from summarizers.text.readers.header import SOURCE_NAMES, column_key
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import RowTable

# Numbers stay as written, so that an id such as 1.10 survives.
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
NEXT_VALUE = re.compile(r"(?:[\s,\[\]\ufeff]|```\w*)*+(.)")  # past the fence round a copy from a chat


def table(stream: BinaryIO, columns: Columns) -> RowTable:
    entries = (entry for value in _objects(decoding.many_texts(stream)) for entry in _unwrapped(value, columns))
    return RowTable({decoding.whole_characters(key): _cell(value) for key, value in entry.items()} for entry in entries)


def _objects(text: str) -> Iterator[dict[str, Any]]:
    """One at a time, whether they stand a line each or in an array."""
    position = count = depth = 0
    while found := NEXT_VALUE.match(text, position):
        start = found.start(1)
        depth += text.count("[", position, start) - text.count("]", position, start)
        try:
            value, position = DECODER.raw_decode(text, start)
        except json.JSONDecodeError as error:
            where = f"Line {_line(text, start)}" if text[start + 1 : start + 2] != "\n" else f"Line {error.lineno}"
            raise InputError(f"{where} is not valid JSON ({error.msg}).") from None
        if not isinstance(value, dict):
            raise InputError(f'Line {_line(text, start)} is not a JSON object such as {{"source": "..."}}.')
        count += 1
        limits.check(count, limits.MAX_ROWS, "rows")
        limits.check_text(position - start)
        yield value
    if depth > text.count("]", position):
        raise InputError("Its JSON array is never closed: it seems to be cut short.")


def _line(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _unwrapped(entry: dict[str, Any], columns: Columns) -> list[dict[str, Any]]:
    """The rows of {"data": [...]}; any other object is a row itself."""
    tables = [v for v in entry.values() if v and isinstance(v, list) and all(isinstance(row, dict) for row in v)]
    names = [column_key(columns.source)] if columns.source else SOURCE_NAMES
    if len(tables) != 1 or any(column_key(key) in names for key in entry):
        return [entry]
    return tables[0]


def _cell(value: object) -> Cell:
    if isinstance(value, list):  # corpora often store a text as its sentences or paragraphs
        parts = [_cell(part) for part in value]
        return Cell("\n".join(part.text for part in parts), tuple(each for part in parts for each in part.left_out))
    if isinstance(value, dict):
        return Cell("", (LeftOut(NESTED, json.dumps(value)),))
    return Cell("" if value is None else decoding.whole_characters(str(value)))
