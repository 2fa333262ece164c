"""Results as rows for a spreadsheet, in which text stays text."""

import codecs
import csv
import io
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, zip_longest

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from summarizers.export.left_out import brief, parts_of
from summarizers.export.records import Json
from summarizers.metrics.rouge import VARIANTS, Score

Cell = str | float | None
Row = dict[str, Cell]
FORMULA_STARTS = ("=", "+", "-", "@")
MOST_ROWS, MOST_CHARACTERS = 1_048_576, 32_767  # Excel's limits; it counts an emoji as two characters
CONTINUED = " [continued in the next row]"


def result_rows(document: Json) -> Iterator[Row]:
    """One row a method, from a comparison's JSON. Every row has the same columns."""
    left_out = brief(parts_of(document))
    for result in document["summaries"]:
        raw, concepts = result["raw"] or {}, result.get("concepts") or {}
        wanted = result.get("reference_concepts") or {}
        yield {
            "id": document["id"],
            **{
                name: result[name]
                for name in ("method", "title", "text", "words", "seconds", "megabytes", "share_read")
            },
            **{
                f"{variant}_{part}": result["rouge"].get(variant, {}).get(part)
                for variant in VARIANTS
                for part in Score._fields
            },
            **{name: result.get("measures", {}).get(name) for name in ("copied", "novel_bigrams", "redundancy")},
            **{f"concept_{part}": concepts.get(part) for part in ("precision", "recall")},
            **{f"reference_concept_{part}": wanted.get(part) for part in ("precision", "recall")},
            "key_points_kept": (result.get("key_points") or {}).get("share_kept"),
            "flags": _reasons(result["flags"]) if result.get("checked", True) else "Not checked",
            "notes": _reasons(result.get("notes", [])),
            "sentences_replaced": len(result["replaced"]) if raw else None,
            "raw_text": raw.get("text"),
            "raw_flags": _reasons(raw.get("flags", [])),
            **{f"raw_{variant}_f1": raw.get("rouge", {}).get(variant, {}).get("f1") for variant in VARIANTS},
            "error": result["error"] or result.get("check_error"),
            "left_out": left_out,
            **{f"bertscore_{part}": (result.get("bertscore") or {}).get(part) for part in Score._fields},
            "reading_grade": result.get("reading_grade"),
            "summary_note": result.get("note"),
            **{f"chat_{part}": (result.get("chat") or {}).get(part) for part in ("model", "prompt")},
        }


def _reasons(flags: list[Json]) -> str:
    return "\n".join(
        flag["reason"] if flag["sentence"] is None else f"Sentence {flag['sentence'] + 1}: {flag['reason']}"
        for flag in flags
    )


def to_csv(rows: Iterable[Row]) -> bytes:
    return b"".join(csv_lines(rows))


def csv_lines(rows: Iterable[Row]) -> Iterator[bytes]:
    """UTF-8 with the mark that Excel needs. A cell that a spreadsheet would run gets a leading apostrophe."""
    yield codecs.BOM_UTF8
    for cells in _grid(rows):
        line = io.StringIO()
        csv.writer(line, quoting=csv.QUOTE_NONNUMERIC).writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell for cell in cells
        )
        yield line.getvalue().encode("utf-8", "backslashreplace")


def to_xlsx(sheets: Mapping[str, Iterable[Row]]) -> bytes:
    output = io.BytesIO()
    # Otherwise each sheet would pass through a temporary file.
    with Workbook(output, {"in_memory": True, "use_zip64": True}) as book:
        for name, lines in chain.from_iterable(_pages(*sheet) for sheet in sheets.items()):
            _fill(book.add_worksheet(name), lines)
    return output.getvalue()


def _pages(name: str, rows: Iterable[Row]) -> Iterator[tuple[str, Iterable[Sequence[Cell]]]]:
    """A sheet, then as many more as its rows need."""
    lines = (line for cells in _grid(rows) for line in zip_longest(*map(_pieces, cells)))
    header = list(islice(lines, 1))
    yield name, chain(header, islice(lines, MOST_ROWS - 1))
    for number, first in zip(count(2), lines):
        yield f"{name} {number}", chain(header, [first], islice(lines, MOST_ROWS - 2))


def _pieces(cell: Cell) -> Sequence[Cell]:
    """XlsxWriter would cut a long cell short, and fail on half of an emoji or on NaN."""
    if cell is None or (not isinstance(cell, str) and math.isfinite(cell)):
        return [cell]
    text = str(cell).encode(errors="backslashreplace").decode()
    if len(text.encode("utf-16-le")) <= 2 * MOST_CHARACTERS:
        return [text]
    size = (MOST_CHARACTERS - len(CONTINUED)) // 2
    *pieces, last = (text[start : start + size] for start in range(0, len(text), size))
    return [*(piece + CONTINUED for piece in pieces), last]


def _fill(sheet: Worksheet, lines: Iterable[Sequence[Cell]]) -> None:
    sheet.freeze_panes(1, 0)
    for row, cells in enumerate(lines):
        if not row:
            sheet.set_column(0, len(cells) - 1, 19)
        for column, cell in enumerate(cells):
            if cell not in (None, ""):  # `write` would take some text for a formula or a link
                (sheet.write_string if isinstance(cell, str) else sheet.write)(row, column, cell)


def _grid(rows: Iterable[Row]) -> Iterator[list[Cell]]:
    """The first row's names, then every row's cells."""
    for number, row in enumerate(rows):
        if not number:
            yield list(row)
        yield list(row.values())
