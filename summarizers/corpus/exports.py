"""A corpus comparison as CSV and XLSX."""

from collections.abc import Iterable, Iterator

from summarizers.engine.signature import flattened
from summarizers.export import sheets
from summarizers.export.records import Json
from summarizers.export.sheets import Row, result_rows
from summarizers.export.wording import rouge_name

# A skipped record has the same columns as any other, with its reason as the error.
_NO_RESULT = dict.fromkeys(("method", "title", "text", "words", "seconds", "megabytes", "share_read", "raw"))


def document_rows(outcomes: Iterable[Json]) -> Iterator[Row]:
    """One row for each document and method, and one for each skipped record."""
    for outcome in outcomes:
        if "skipped" in outcome:
            blank = _NO_RESULT | {"rouge": {}, "flags": [], "error": f"Skipped. {outcome['skipped']}"}
            outcome = outcome | {"summaries": [blank]}
        yield from ({"number": outcome["number"], **row} for row in result_rows(outcome))


def csv_lines(summary: Json, outcomes: Iterable[Json]) -> Iterator[bytes]:
    """A CSV has no second sheet, and its rows get sorted and filtered, so each carries the signature."""
    signature = "|".join(f"{name}:{value}" for name, value in flattened(summary["signature"]))
    return sheets.csv_lines(row | {"signature": signature} for row in document_rows(outcomes))


def to_xlsx(summary: Json, outcomes: Iterable[Json]) -> bytes:
    book: dict[str, Iterable[Row]] = {
        "Methods": [
            {"method": name, **{key: value for key, value in figures.items() if key not in ("positions", "worst")}}
            for name, figures in summary["methods"].items()
        ],
        "Findings": [{"metric": rouge_name(v), "finding": " ".join(said)} for v, said in summary["findings"].items()],
        "Differences": summary["pairs"],
        "Summaries": document_rows(outcomes),
        "Signature": [{"name": name, "value": value} for name, value in flattened(summary["signature"])],
    }
    return sheets.to_xlsx(book)
