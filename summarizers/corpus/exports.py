"""A corpus comparison as CSV and XLSX."""

from collections.abc import Iterable, Iterator
from itertools import chain

from summarizers.engine.signature import flattened
from summarizers.export import sheets
from summarizers.export.left_out import ROUTINE, by_kind, parts_of
from summarizers.export.records import Json
from summarizers.export.sheets import Row, result_rows
from summarizers.export.wording import shortened
from summarizers.metrics.scores import METRICS

LONGEST_ROUTINE = 500  # characters; whole lists of references would swamp the workbook
# A skipped record has the same columns as any other, with its reason as the error.
_NO_RESULT = dict.fromkeys(("method", "title", "text", "words", "seconds", "megabytes", "share_read", "raw"))


def document_rows(summary: Json, outcomes: Iterable[Json]) -> Iterator[Row]:
    """One row for each document and method, and one for each record that was skipped or not reached."""
    repeats = {repeat["number"]: repeat["of"] for repeat in summary["repeats"]}
    for outcome in chain(outcomes, summary["unreached"]):
        if "summaries" not in outcome:
            reason = f"Skipped. {outcome['skipped']}" if "skipped" in outcome else f"Not run. {summary['stopped']}"
            outcome = outcome | {"summaries": [_NO_RESULT | {"rouge": {}, "flags": [], "error": reason}]}
        about = {"document_title": outcome.get("document_title"), "repeat_of": repeats.get(outcome["number"])}
        yield from ({"number": outcome["number"], **row, **about} for row in result_rows(outcome))


def left_out_rows(outcomes: Iterable[Json]) -> Iterator[Row]:
    for outcome in outcomes:
        for kind, text in by_kind(parts_of(outcome)).items():
            shown = shortened(text, LONGEST_ROUTINE) if kind in ROUTINE else text
            yield {"number": outcome["number"], "id": outcome["id"], "kind": kind, "text": shown}


def csv_lines(summary: Json, outcomes: Iterable[Json]) -> Iterator[bytes]:
    """A CSV has no second sheet, and its rows get sorted and filtered, so each carries the signature."""
    signature = "|".join(f"{name}:{value}" for name, value in flattened(summary["signature"]))
    return sheets.csv_lines(row | {"signature": signature} for row in document_rows(summary, outcomes))


def to_xlsx(summary: Json, outcomes: Iterable[Json]) -> bytes:
    """Goes through `outcomes` twice."""
    book: dict[str, Iterable[Row]] = {
        "Methods": [
            {"method": name, **{key: value for key, value in figures.items() if key not in ("positions", "worst")}}
            | ({"stopped": summary["stopped"]} if summary["stopped"] else {})
            for name, figures in summary["methods"].items()
        ],
        "Findings": [
            {"metric": METRICS[metric].title, "finding": " ".join(said)} for metric, said in summary["findings"].items()
        ],
        "Differences": summary["pairs"],
        "Summaries": document_rows(summary, outcomes),
        "Left out": left_out_rows(outcomes),
        "Signature": [{"name": name, "value": value} for name, value in flattened(summary["signature"])],
    }
    return sheets.to_xlsx(book)
