"""A table's cells, merged or not -> one line a row, which is true when it is quoted alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from summarizers.text.headings import CAPTION, FIELD, group_of, kind_of
from summarizers.text.paperwork import is_field_name
from summarizers.text.readers import limits
from summarizers.text.readers.blocks import Block, could_be_heading
from summarizers.text.readers.symbols import BLANK, TICKED, UNTICKED

MAX_SPAN = 64  # Word's most columns; on the web, colspan="999" only means all of them
MAX_BAND_CHARACTERS = 80
BOXES = (TICKED, UNTICKED)


@dataclass(eq=False, slots=True)
class GridCell:
    text: str
    across: int = 1
    down: int = 1
    stands_out: bool = False  # bold, or marked as a header


Places = list[GridCell]  # a merged cell is in each place that it covers


def table_block(rows: Sequence[Sequence[GridCell]], header_rows: int = 0) -> Block:
    return Block("table", "\n".join(f"- {text}" for text in row_texts(rows, header_rows)))


def row_texts(rows: Sequence[Sequence[GridCell]], header_rows: int = 0) -> Iterator[str]:
    """`rows` hold each cell once, where it starts. `header_rows` is how many the format itself calls headers."""
    placed = list(_placed(rows))
    header_rows = sum(map(_has_text, rows[:header_rows]))
    grid = [row for row, own in zip(placed, rows, strict=True) if _has_text(own)]
    size = 0
    for line in _lines(grid, header_rows):
        size += len(line)
        limits.check_text(size)
        yield line


def _has_text(cells: Sequence[GridCell]) -> bool:
    return any(cell.text for cell in cells)


def _placed(rows: Sequence[Sequence[GridCell]]) -> Iterator[Places]:
    hanging: dict[int, tuple[GridCell, int]] = {}  # by column: a cell from above, and the row that it stops short of
    size = 0
    for number, cells in enumerate(rows):
        row: Places = []
        for cell in cells:
            while len(row) in hanging:
                row.append(hanging[len(row)][0])
            cell.text = " ".join(cell.text.split())
            for _ in range(min(max(cell.across, 1), MAX_SPAN)):
                if cell.down > 1:
                    hanging[len(row)] = cell, number + cell.down
                row.append(cell)
        row += [
            hanging[at][0] if at in hanging else GridCell("") for at in range(len(row), max(hanging, default=-1) + 1)
        ]
        hanging = {column: entry for column, entry in hanging.items() if entry[1] > number + 1}
        size += len(row)
        limits.check(size, limits.MAX_CHARACTERS, "cells in one table")
        yield row


def _distinct(row: Places) -> Places:
    return list(dict.fromkeys(row))


def _is_band(row: Places) -> bool:
    """One cell across the table."""
    return len(row) > 1 and row[0] is row[1] and not any(cell.text for cell in _distinct(row)[1:])


def _lines(grid: list[Places], header_rows: int) -> Iterator[str]:
    start = next((index for index, row in enumerate(grid) if not _is_band(row)), len(grid))
    end = start + _header_depth(grid[start:], header_rows - start)
    header = grid[start:end]
    names = _names(header)
    repeats = [[cell.text for cell in row] for row in header]
    body = grid[:start] + [row for row in grid[end:] if [cell.text for cell in row] not in repeats]
    # Where the first row heads a group, so do the others; elsewhere such a row may be a remark on the one above.
    is_grouped = (start < len(body) and _is_band(body[start])) or (start > 0 and not header)
    group = ""
    unused = dict.fromkeys(filter(None, names))
    for index, (row, following) in enumerate(zip(body, [*body[1:], None], strict=False)):
        text = row[0].text
        if not _is_band(row):
            yield group + (line := _row_text(row, names, header[-1] if header else []))
            unused = {name: None for name in unused if name not in line}
        elif (is_grouped or index < start or row[0].stands_out or text.endswith(":")) and _heads(text, following):
            group = f"{text.rstrip(':')}: "
        else:
            group = group if text.endswith(".") else ""  # a remark leaves its group open; in doubt it is closed
            yield text
    if unused:
        yield "; ".join(labelled(name, BLANK) for name in unused)


def _heads(text: str, following: Places | None) -> bool:
    is_label = len(text) <= MAX_BAND_CHARACTERS and could_be_heading(text) and not CAPTION.match(text)
    return is_label and following is not None and not _is_band(following) and not any(box in text for box in BOXES)


def _header_depth(grid: list[Places], declared: int) -> int:
    if len(grid) < 2:
        return 0
    if declared <= 0 and not _is_header(grid):
        return 0
    depth = 1
    while depth < min(len(grid) - 1, 6) and not _is_band(grid[depth]):
        if depth >= declared and not _divides(grid[depth - 1], grid[depth]):
            break
        depth += 1
    return depth


def _is_header(grid: list[Places]) -> bool:
    first = _distinct(grid[0])
    texts = [cell.text for cell in first]
    if any(text in BOXES for text in texts) or len(grid[0]) < len(_distinct(grid[1])):
        return False
    if all(cell.stands_out for cell in first if cell.text):
        return True
    named = sum(bool(FIELD.fullmatch(text) or kind_of(text) == "drugs" or group_of(text)) for text in texts)
    over_boxes = sum(bool(name.text) and cell.text in BOXES for name, cell in zip(grid[0], grid[1], strict=False))
    has_tiers = any(cell.down > 1 for cell in first) and not any(character.isdigit() for character in "".join(texts))
    return named > 1 or over_boxes > 1 or ((has_tiers or not texts[0]) and _divides(grid[0], grid[1]))


def _divides(upper: Places, lower: Places) -> bool:
    """The lower row names the columns under a wide header, and has nothing of its own under the others."""
    pairs = groupby(zip(upper, lower, strict=False), key=lambda pair: pair[0])
    under = {above: _distinct([below for _, below in group if below is not above]) for above, group in pairs}
    split = [cell for cells in under.values() if len(cells) > 1 for cell in cells]
    if split and all(cell.stands_out for cell in lower if cell.text):
        return True
    has_own = any(above.text and len(cells) == 1 and cells[0].text for above, cells in under.items())
    return bool(split) and not has_own and not any(cell.text[:1].isdigit() or cell.text in BOXES for cell in split)


def _names(header: list[Places]) -> list[str]:
    columns = range(max(map(len, header), default=0))
    tiers = (dict.fromkeys(row[column].text.rstrip(":") for row in header if column < len(row)) for column in columns)
    return [" ".join(filter(None, tier)) for tier in tiers]


def _row_text(row: Places, names: list[str], header: Places) -> str:
    cells = _distinct(row)
    if not names or len(cells) > len(names):
        return _unnamed([cell.text for cell in cells if cell.text])
    # Word also spans columns merely to let one row's borders miss the next's.
    owners = row
    if len(cells) == len(heads := _distinct(header)) < len(header):
        matching = dict(zip(heads, cells, strict=True))
        owners = [matching[head] for head in header]
    over: dict[GridCell, dict[str, None]] = {cell: {} for cell in cells if cell.text}
    for cell, name in zip(owners, names, strict=False):
        if cell.text and name:
            over[cell][name] = None
    is_choice = sum(cell.text in BOXES for cell in cells) > 1
    columns = groupby(over, key=lambda cell: " / ".join(over[cell]))
    return "; ".join(_named(name, _listed([cell.text for cell in group]), is_choice) for name, group in columns)


def _named(name: str, text: str, is_choice: bool) -> str:
    if not name:
        return text
    return f"{text} {name}" if is_choice and text in BOXES else labelled(name, text)


def labelled(label: str, text: str) -> str:
    return f"{label} {text}" if label.endswith("?") else f"{label.rstrip(':')}: {text}"


def _unnamed(texts: list[str]) -> str:
    if len(texts) == 2 and texts[0] not in BOXES and ": " not in texts[0]:
        return labelled(*texts)
    if (
        len(texts) in (4, 6)
        and any(kind_of(name) or is_field_name(name) for name in texts[::2])
        and all(map(_could_be_label, texts[::2]))
    ):
        return "; ".join(map(labelled, texts[::2], texts[1::2]))  # a form, with two or three fields to a row
    return _listed(texts)


def _could_be_label(text: str) -> bool:
    return len(text.split()) <= 3 and text[0].isupper() and not any(map(str.isdigit, text))


def _listed(texts: list[str]) -> str:
    # A box in a cell of its own belongs to the next cell, unless the row ends with one.
    trails = bool(texts) and texts[-1] in BOXES
    line = re.sub(r"(?<=[:?]);|;(?= \()", "", "; ".join(texts))
    return re.sub(f"; (?=[{TICKED}{UNTICKED}](?:;|$))" if trails else f"(?<=[{TICKED}{UNTICKED}]); ", " ", line)
