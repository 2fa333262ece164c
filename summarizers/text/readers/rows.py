"""Rows of any table -> records: which line is the header, and which column holds what."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.records import Columns, ColumnsNeeded, Record, Skipped

Row = dict[str, str]

SAMPLE_ROWS = 30
# Names as `column_key` spells them, likeliest first.
ABSTRACT_NAMES = ("abstract", "abstracttext", "abstractnote", "ab")
SOURCE_NAMES = (
    *("source", "sourcetext", "text", "fulltext", "article", "articletext", "document", "body", "content", "src"),
    *("input", "inputtext", "dialogue", "transcript", "transcription", "note", "notetext", "clinicalnote", "report"),
    *("findings", "chq", "message", "question", *ABSTRACT_NAMES),
)
REFERENCE_NAMES = (
    *("reference", "referencesummary", "referencetext", "summary", "goldsummary", "gold", "target", "targettext"),
    *("tgt", "highlights", "impression", *ABSTRACT_NAMES),
)
TITLE_NAMES = ("title", "articletitle", "documenttitle", "primarytitle", "ti")
ID_NAMES = ("id", "docid", "documentid", "recordid", "articleid", "noteid", "encounterid", "pmid", "pmcid", "doi")
USUAL_NAMES = {*SOURCE_NAMES, *REFERENCE_NAMES, *TITLE_NAMES, *ID_NAMES, "claim"}


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name).casefold()


def header_score(cells: Sequence[str], columns: Columns) -> int:
    """How many cells are names that we or the user know; none in a row with a sentence in it."""
    if any(len(cell) > 150 or (cell.endswith(".") and cell.count(" ") > 1) for cell in cells):
        return 0
    keys = {column_key(cell) for cell in cells}
    return len(keys & USUAL_NAMES) + 2 * bool(columns.source and column_key(columns.source) in keys)


def find_header(top: Sequence[Sequence[str]], columns: Columns) -> int:
    """The first row about as wide as the table, unless a later one has more known names: titles may come first."""
    widths = [sum(bool(cell.strip()) for cell in cells) for cells in top]
    usual = max(set(widths), key=lambda width: (widths.count(width), width))
    first_wide = next(index for index, width in enumerate(widths) if width >= min(usual, 2))
    # Names in a row of another width, or below a row of prose, are data or export details.
    first_prose = next((i for i in range(first_wide, len(top)) if max(map(len, top[i])) > 200), len(top))
    candidates = [index for index in range(first_prose) if widths[index] >= usual - 1] or [first_wide]
    best = max(candidates, key=lambda index: (header_score(top[index], columns), widths[index] >= usual, -index))
    return best if header_score(top[best], columns) else first_wide


def named_rows(grid: Iterable[Sequence[str]], columns: Columns, *, ragged: bool = False) -> Iterator[Row]:
    """Cells under their header's names. Unless `ragged`, a cell past the header means that a row was split wrongly."""
    filled = ((number, cells) for number, cells in numbered(grid) if any(cell.strip() for cell in cells))
    top = list(islice(filled, SAMPLE_ROWS))
    if not top:
        return
    start = find_header([cells for _, cells in top], columns)
    names: list[str] = []
    for position, cell in enumerate(top[start][1], 1):
        name = " ".join(cell.split()) or f"column {position}"
        names.append(f"{name} ({position})" if name in names else name)
    for number, cells in chain(top[start + 1 :], filled):
        if not ragged and any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(f"Row {number} has more cells than the header. Put quotes round text with a separator.")
        yield dict.fromkeys(names, "") | {name: cell.strip() for name, cell in zip(names, cells, strict=False)}


def numbered(rows: Iterable[Sequence[str]]) -> Iterator[tuple[int, Sequence[str]]]:
    for number, row in enumerate(rows, 1):
        limits.check(number, limits.MAX_ROWS, "rows")
        yield number, row


def column_names(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(name for row in islice(rows, SAMPLE_ROWS) for name in row))


def to_records(name: str, rows: Iterator[Row], columns: Columns) -> Iterator[Record | Skipped]:
    sample = list(islice(rows, SAMPLE_ROWS))
    if not sample:
        return
    source = _source_key(sample, columns)
    taken = {source, *map(column_key, columns.others)}
    references = (
        [column_key(columns.reference)]
        if columns.reference
        else sorted(set(REFERENCE_NAMES) - taken, key=REFERENCE_NAMES.index)
    )
    ids = [column_key(columns.id)] if columns.id else ID_NAMES
    titles = [key for key in TITLE_NAMES if key not in taken]
    for number, row in enumerate(chain(sample, rows), 1):
        cells = {column_key(column): text for column, text in row.items()}
        record_id = _first(cells, ids) or f"{name}:{number}"
        if not cells.get(source, "").strip():
            yield Skipped(record_id, "The record has no text.")
            continue
        reference = next((key for key in references if key in cells), "")
        yield Record(
            record_id,
            cells[source],
            reference=_first(cells, [reference]) if reference else None,
            title=_first(cells, titles),
            others={other: text for other in columns.others if (text := _first(cells, [column_key(other)]))},
            reference_is_abstract=reference in ABSTRACT_NAMES,
        )


def _first(cells: Row, keys: Iterable[str]) -> str | None:
    return next((text for key in keys if (text := cells.get(key, "").strip())), None)


def _source_key(sample: list[Row], columns: Columns) -> str:
    names = column_names(sample)
    listed = ", ".join(" ".join(name.split())[:40] for name in names[:20])
    lengths = dict.fromkeys(map(column_key, names), 0)
    for row in sample:
        for name, text in row.items():
            lengths[column_key(name)] += len(text)
    chosen = [name for name in (columns.source, columns.reference, columns.id, *columns.others) if name]
    for name in chosen:
        if column_key(name) not in lengths:
            raise ColumnsNeeded(f"It has no column {name!r}. Its columns are: {listed}.", names)
    if columns.source:
        return column_key(columns.source)
    candidates = [key for key in SOURCE_NAMES if key in lengths and key not in map(column_key, chosen)]
    if not candidates:
        raise ColumnsNeeded(f'No column is named "source" or "text". Choose the text column from: {listed}.', names)
    # In a literature export "Source" is the journal: a far longer candidate wins over a likelier name.
    longest = max(lengths[key] for key in candidates)
    return next(key for key in candidates if 4 * lengths[key] >= longest)
