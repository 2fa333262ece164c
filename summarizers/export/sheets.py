"""Results as rows for a spreadsheet, in which text stays text."""

import csv
import io
from collections.abc import Iterable, Iterator

from summarizers.export.records import Json
from summarizers.metrics.rouge import VARIANTS, Score

Row = dict[str, str | float | None]
FORMULA_STARTS = ("=", "+", "-", "@")


def result_rows(document: Json) -> Iterator[Row]:
    """One row a method, from a comparison's JSON. Every row has the same columns."""
    for result in document["summaries"]:
        raw, concepts = result["raw"] or {}, result.get("concepts") or {}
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
    """UTF-8 with the mark that Excel needs. A cell that a spreadsheet would run gets a leading apostrophe."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    for number, row in enumerate(rows):
        if not number:
            writer.writerow(row)
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
            for cell in row.values()
        )
    return output.getvalue().encode("utf-8-sig")
