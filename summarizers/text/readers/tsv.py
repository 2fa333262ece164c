"""Tab-separated rows. Excel puts quotes round some cells; most programs never do, so a quote may be only a quote."""

import re
from collections.abc import Iterator

from summarizers.errors import InputError
from summarizers.text.readers import limits

QUOTED = re.compile(r' *"([^"]*+(?:""[^"]*+)*+)" *(?![^\t\n])')
BARE = re.compile(r"[^\t\n]*")
REST_OF_LINE = re.compile(r".*")
ID = re.compile(r"(?=.*\d)[\w./:#-]{1,40}")


def rows(text: str, width: int) -> Iterator[list[str]]:
    """`width` is the header's, or 0 while that is unknown."""
    position = 0
    while position < len(text):
        start = position
        cells: list[str] = []
        while not cells or text[position - 1 : position] == "\t":
            quoted = QUOTED.match(text, position)
            if quoted and (len(cells) >= width or _is_one_cell(quoted, cells, width)):
                cells.append(quoted[1].replace('""', '"'))
                position = quoted.end() + 1
            else:
                cells.append(_at(BARE, text, position))
                position += len(cells[-1]) + 1
            limits.check_text(position - start)
        if width > 1 and cells[-1].startswith('"') and not quoted and cells[-1].count('"') % 2:
            below = _at(REST_OF_LINE, text, position)
            if below.strip() and "\t" not in below:  # the cell goes on, and is never closed
                raise misplaced_quote(text.count("\n", 0, position))
        yield cells


def id_shape(cell: str) -> str:
    """P-017 gives "a-0", and a cell that is not like an id gives nothing."""
    cell = cell.strip()
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d]+", "a", cell)) if len(cell) <= 40 and ID.fullmatch(cell) else ""


def misplaced_quote(line: int) -> InputError:
    return InputError(f"A quotation mark is unclosed or misplaced at or before line {line}.")


def _is_one_cell(quoted: re.Match[str], before: list[str], width: int) -> bool:
    """As against two stray quotes with other cells, or other patients, between them."""
    if "\t" not in quoted[1] or '""' in quoted[1]:
        return True
    span = "\t" * len(before) + quoted[0] + _at(REST_OF_LINE, quoted.string, quoted.end())
    lines = [line.split("\t") for line in span.split("\n") if line.strip()]
    shape = id_shape(before[0]) if before else ""
    with_id = [bool(shape) and id_shape(cells[0]) == shape for cells in lines[1:]]
    if with_id and all(with_id):
        return False
    if shape and with_id and not any(with_id):  # such as lab rows inside a note
        return True
    if all(len(cells) == width for cells in lines):
        return False
    if not any(with_id) and any(not 1 < len(cells) <= width for cells in lines):
        return True
    line = quoted.string.count("\n", 0, quoted.start()) + 1
    raise InputError(f"The quotation mark on line {line} may open a cell or be part of it. Save it as CSV or XLSX.")


def _at(pattern: re.Pattern[str], text: str, position: int) -> str:
    match = pattern.match(text, position)
    return match[0] if match else ""
