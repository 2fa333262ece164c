"""Markdown's tables, quotes and links as plain sentences. Only a chatbot writes them, so they would give it away."""

import re
from collections.abc import Iterable, Iterator

_RULE = re.compile(r"(?:[-_*] ?){3,}|`{3}\w*")
_UNDER_HEADER = re.compile(r"\|? ?:?-+:? ?(?:\| ?:?-+:? ?)+\|?|\| ?:?-+:? ?\|")
_QUOTE = re.compile(r"^(?:> ?)+?(?=[^\W\d]|[*_\[\"'(•#|]|- |>=? ?\d|\d{1,2}[.)] |$)")  # "> 5 mmol/L" compares
# As typed, or as a pasted summary shows it: "the leaflet (https://...)".
_LINK = re.compile(r"(?:!?\[([^\[\]]{1,300})\]| )\((?:https?:|mailto:|www\.)(?:[^()\s]|\([^()\s]*\)){0,2000}\)")


def without_blocks(lines: Iterable[str]) -> Iterator[str]:
    """A table's row names each cell by its column, so that no cell loses its meaning."""
    rows = list(_whole_rows(_LINK.sub(r"\1", _QUOTE.sub("", line)) for line in lines))
    header: list[str] = []
    for line, following in zip(rows, [*rows[1:], ""], strict=False):
        if "|" in line and _UNDER_HEADER.fullmatch(following):
            header = _cells(line)
        elif (header and "|" in line) or (line.startswith("|") and line.endswith("|")):
            if not _UNDER_HEADER.fullmatch(line):
                yield _row(header, _cells(line))
        else:
            header = []
            if not _RULE.fullmatch(line):
                yield line


def _whole_rows(lines: Iterable[str]) -> Iterator[str]:
    """A summary comes a sentence a line, so a cell with two sentences has cut its row in two."""
    pieces: list[str] = []
    for line in lines:
        pieces.append(line)
        if not (pieces[0].startswith("|") and line.endswith((".", "!", "?"))):
            yield " ".join(pieces)
            pieces = []
    yield from pieces


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.removeprefix("|").removesuffix("|").split("|")]


def _row(header: list[str], cells: list[str]) -> str:
    names = header if len(header) == len(cells) else [""] * len(cells)
    named = (f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=True) if cell)
    return "; ".join(cell.removesuffix(".") for cell in named)
