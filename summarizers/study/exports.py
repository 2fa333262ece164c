"""A study's unblinded results as CSV, XLSX, HTML and text."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial

from summarizers.export import sheets
from summarizers.export.markup import asset, macros
from summarizers.export.sheets import Row
from summarizers.export.wording import printable
from summarizers.metrics.reading_grade import reading_grade
from summarizers.metrics.rouge import VARIANTS
from summarizers.study import tables
from summarizers.study.model import Study, parts_of_document
from summarizers.study.results import Results

html = macros("study/report.html", STYLE=asset("export/results_view.css"))


def rating_rows(results: Results) -> Iterator[Row]:
    """One row an answer and method. A summary that several methods wrote gives each of them a row."""
    unread = cache(partial(_unread, results.study))
    for rating in results.ratings:
        sentences = rating.candidate.sentences if rating.candidate else ()
        for method in rating.methods or (None,):
            yield {
                "document": rating.case + 1,
                "id": results.study.cases[rating.case].name,
                "rater": rating.rater,
                "method": method,
                "shown_as": rating.letter,
                "same_as": ", ".join(other for other in rating.methods if other != method),
                "question": rating.question,
                "value": rating.value,
                "answer": rating.answer,
                "sentence": None if rating.sentence is None else sentences[rating.sentence],
                "saved": rating.saved,
                "left_out": unread(rating.case),
            }


def _unread(study: Study, case: int) -> str:
    opening = parts_of_document(case + 1, study.cases[case].name)
    return next((line.removeprefix(opening) for line in study.plan.left_out if line.startswith(opening)), "")


def summary_rows(study: Study) -> Iterator[Row]:
    for number, case in enumerate(study.cases, 1):
        for candidate in case.candidates:
            for entry in candidate.entries:
                yield {
                    "document": number,
                    "id": case.name,
                    "method": entry.method,
                    "text": entry.text,
                    "text_as_shown": " ".join(candidate.sentences),
                    **{f"{variant}_f1": entry.rouge.get(variant) for variant in VARIANTS},
                    "share_flagged": entry.flagged,
                    "bertscore_f1": entry.rouge.get("bertscore"),
                    "reading_grade": reading_grade(entry.text),
                }


def to_csv(results: Results) -> bytes:
    return sheets.to_csv(rating_rows(results))


def to_xlsx(results: Results) -> bytes:
    computed: dict[str, Iterable] = {
        "Means": results.means(),
        "Counts": results.counts(),
        "Differences": results.differences(),
        "Agreement": results.agreement(),
        "Automatic scores": results.tracking(),
        "Fact check": results.detection(),
    }
    plan = results.study.plan
    design = [("Study", plan.name), *(("Note", line) for line in tables.overview(results))]
    return sheets.to_xlsx(
        {"Ratings": rating_rows(results), "Summaries": summary_rows(results.study)}
        | {name: (row._asdict() for row in rows) for name, rows in computed.items()}
        | {"Design": ({"setting": name, "value": value} for name, value in (*design, *tables.design(plan)))}
    )


def to_html(results: Results) -> bytes:
    return html.report(results.study.plan.name, tables.overview(results), tables.sections(results)).encode()


def to_text(results: Results) -> str:
    narrow = [t.aligned() for found in tables.sections(results).values() for t in found if t.kind == "numbers"]
    plan = results.study.plan
    parts = [plan.name, "\n".join([*tables.overview(results), *(f"Left out {reason}" for reason in plan.left_out)])]
    comments = [f"{each.rater} on {results.study.cases[each.case].name}: {each.answer}" for each in results.comments()]
    return printable("\n\n".join([*parts, *narrow, *comments] if results.ratings else parts))


FORMATS: dict[str, Callable[[Results], bytes]] = {"csv": to_csv, "xlsx": to_xlsx, "html": to_html}
