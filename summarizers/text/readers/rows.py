"""Rows of any table -> records: which column holds what."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from summarizers.errors import InputError
from summarizers.text.document import LeftOut
from summarizers.text.headings import CLINICAL, kind_of
from summarizers.text.readers import header, limits
from summarizers.text.readers.cells import EMPTY, Cell, cleaned
from summarizers.text.readers.header import SAMPLE_ROWS, column_key
from summarizers.text.readers.records import Columns, ColumnsNeeded, Record, Skipped
from summarizers.text.source_text import SourceText

Row = dict[str, Cell]


class RowTable(NamedTuple):
    rows: Iterator[Row]
    left_out: tuple[LeftOut, ...] = ()  # said with each of its records


def named_rows(grid: Iterable[Sequence[Cell]], columns: Columns, *, ragged: bool = False) -> Iterator[Row]:
    """Cells under their header's names. Unless `ragged`, a cell past the header means that a row was split wrongly."""
    filled = ((number, cells) for number, cells in _numbered(grid) if is_filled(cells))
    top = list(islice(filled, SAMPLE_ROWS))
    if not top:
        return
    texts = [[cell.stored for cell in cells] for _, cells in top]
    start = header.find_header(texts, columns)
    blank: Row = {}
    for position, text in enumerate(texts[start], 1):
        name = " ".join(text.split()) or f"column {position}"
        blank[f"{name} ({position})" if name in blank else name] = EMPTY
    for number, cells in chain(top[start + 1 :], filled):
        if not ragged and is_filled(cells[len(blank) :]):
            raise InputError(f"Row {number} has more cells than the header. Put quotes round text with a separator.")
        if cells != top[start][1]:  # exports that were joined repeat their header
            yield blank | dict(zip(blank, cells, strict=False))


def is_filled(cells: Iterable[Cell]) -> bool:
    return any(cell != EMPTY for cell in cells)


def _numbered(rows: Iterable[Sequence[Cell]]) -> Iterator[tuple[int, Sequence[Cell]]]:
    for number, row in enumerate(rows, 1):
        limits.check(number, limits.MAX_ROWS, "rows")
        yield number, row


def column_names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in islice(rows, SAMPLE_ROWS) for name in row))


def plain_rows(table: RowTable) -> Iterator[dict[str, str]]:
    for number, row in enumerate(table.rows, 1):
        unseen = [cell for cell in row.values() if cell.left_out]
        if unseen and not any(cell.text for cell in row.values()):
            raise InputError(f"Row {number}: {unseen[0].why_empty()}")
        shown = {name: clean if (clean := cleaned(cell)).text else cell for name, cell in row.items()}
        yield {name: SourceText(c.text, left_out=(*table.left_out, *c.left_out)) for name, c in shown.items()}


def to_records(name: str, table: RowTable, columns: Columns) -> Iterator[Record | Skipped]:
    sample = list(islice(table.rows, SAMPLE_ROWS))
    if not sample:
        return
    source = _source_key(sample, columns)
    taken = {source, *map(column_key, columns.others)}
    references = [key for key in header.REFERENCE_NAMES if key not in taken]
    references = [column_key(columns.reference)] if columns.reference else references
    is_web_of_science = {"AB", "UT"} <= sample[0].keys()  # where ID holds keywords
    ids = [column_key(columns.id)] if columns.id else ["ut"] if is_web_of_science else header.ID_NAMES
    titles = [key for key in header.TITLE_NAMES if key not in taken]
    key_of = cache(column_key)
    for number, row in enumerate(chain(sample, table.rows), 1):
        cells = {key_of(column): cell for column, cell in row.items()}
        record_id = cells.get(_first(cells, ids), EMPTY).stored.strip() or f"{name}:{number}"
        text = cleaned(cells.get(source, EMPTY))
        if not text.text.strip():
            yield Skipped(record_id, text.why_empty())
            continue
        reference_key = next((key for key in references if key in cells), None)
        reference = EMPTY if reference_key is None else cleaned(cells[reference_key])
        title = cleaned(cells.get(title_key := _first(cells, titles), EMPTY))
        others = {other: cleaned(cells.get(key_of(other), EMPTY)) for other in columns.others}
        unread = [part for cell in (text, reference, title, *others.values()) for part in cell.left_out]
        used = {*taken, *ids, *titles, reference_key}
        if passed_over := [n for n, cell in row.items() if key_of(n) not in used and _says_more(n, cell)]:
            unread.append(LeftOut("other columns", ", ".join(passed_over)))  # by name: they may identify the patient
        names = {key_of(column): column for column in row}
        filled = {"source": (source, text), "reference": (reference_key or "", reference), "title": (title_key, title)}
        yield Record(
            record_id,
            text.text,
            reference=reference.text.strip() or None,
            title=title.text.strip() or None,
            others={other: cell.text.strip() for other, cell in others.items() if cell.text.strip()},
            left_out=(*unread, *table.left_out),
            reference_is_abstract=reference_key in header.ABSTRACT_NAMES,
            reference_is_chosen=bool(columns.reference and title.text.strip()),
            columns={role: names[key] for role, (key, cell) in filled.items() if cell.text.strip()},
        )


def _says_more(name: str, cell: Cell) -> bool:
    is_clinical = kind_of(name) in CLINICAL or name.lower() in ("drug", "dose", "status")
    return bool(cell.text) and (is_clinical or cell.text.count(" ") >= 5)


def _first(cells: Row, keys: Iterable[str]) -> str:
    """The first that has a value, or else a key that no column has."""
    return next((key for key in keys if key in cells and cells[key].stored.strip()), " ")


def _source_key(sample: list[Row], columns: Columns) -> str:
    names = column_names(sample)
    listed = ", ".join(" ".join(name.split())[:40] for name in names[:20])
    lengths = dict.fromkeys(map(column_key, names), 0)
    for row in sample:
        for name, cell in row.items():
            lengths[column_key(name)] += len(cell.text)
    chosen = [name for name in (columns.source, columns.reference, columns.id, *columns.others) if name]
    for name in chosen:
        if column_key(name) not in lengths:
            raise ColumnsNeeded(f"It has no column {name!r}. Its columns are: {listed}.", names)
    if columns.source:
        return column_key(columns.source)
    # In a literature export "Source" is the database or the journal.
    taken = {*map(column_key, chosen), *(["source"] if "sourcetitle" in lengths else [])}
    candidates = [key for key in header.SOURCE_NAMES if key in lengths and key not in taken]
    if not candidates:
        raise ColumnsNeeded(f'No column is named "source" or "text". Choose the text column from: {listed}.', names)
    # A far longer candidate wins over a likelier name.
    longest = max(lengths[key] for key in candidates)
    return next(key for key in candidates if 4 * lengths[key] >= longest)
