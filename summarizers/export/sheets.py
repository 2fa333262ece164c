"""Results as rows for a spreadsheet, in which text stays text."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from typing import BinaryIO

from summarizers.export.records import Json
from summarizers.export.workbook import Cell, write_workbook
from summarizers.metrics.rouge import VARIANTS, Score

Row = dict[str, Cell]
FORMULA_STARTS = ("=", "+", "-", "@")


def result_rows(document: Json) -> Iterator[Row]:
    """One row a method, from a comparison's JSON. Every row has the same columns."""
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
            "flags": _reasons(result["flags"]),
            "notes": _reasons(result.get("notes", [])),
            "sentences_replaced": len(result["replaced"]) if raw else None,
            "raw_text": raw.get("text"),
            "raw_flags": _reasons(raw.get("flags", [])),
            **{f"raw_{variant}_f1": raw.get("rouge", {}).get(variant, {}).get("f1") for variant in VARIANTS},
            "error": result["error"] or result.get("check_error"),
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
    write_xlsx(output, sheets)
    return output.getvalue()


def write_xlsx(output: BinaryIO, sheets: Mapping[str, Iterable[Row]]) -> None:
    write_workbook(output, {name: _grid(rows) for name, rows in sheets.items()})


def _grid(rows: Iterable[Row]) -> Iterator[list[Cell]]:
    """The first row's names, then every row's cells."""
    for number, row in enumerate(rows):
        if not number:
            yield list(row)
        yield list(row.values())
