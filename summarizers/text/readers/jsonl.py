"""JSON Lines, and JSON that holds one object or an array of them."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.records import Columns
from summarizers.text.readers.rows import Row


def rows(stream: BinaryIO, columns: Columns) -> Iterator[Row]:
    lines = decoding.lines(stream)
    for number, line in enumerate(lines, 1):
        limits.check(number, limits.MAX_ROWS, "rows")
        if line.strip() == "{" or line.lstrip().startswith("["):
            line = limits.joined(chain([line], lines))
        if line.strip():
            yield from _objects(line, number)


def _objects(text: str, line: int) -> Iterator[Row]:
    try:
        # Numbers stay as written, so that an id such as 1.10 survives.
        value = json.loads(text.rstrip(), parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"Line {line + error.lineno - 1} is not valid JSON ({error.msg}).") from None
    for entry in value if isinstance(value, list) else [value]:
        if not isinstance(entry, dict):
            raise InputError(f'Line {line} is not a JSON object such as {{"source": "..."}}.')
        yield {_text(key): _text(cell) for key, cell in entry.items()}


def _text(value: object) -> str:
    if isinstance(value, list):  # corpora often store a text as its sentences or paragraphs
        return "\n".join(map(_text, value))
    if value is None or isinstance(value, dict):
        return ""
    # An escape can leave half a surrogate pair, which no tokenizer or output takes.
    return str(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
