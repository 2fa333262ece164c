"""A corpus's documents and each method's worst cases, as HTML in which a document's name is a button."""

from collections.abc import Sequence
from html import escape

from summarizers.corpus.tables import NONE, points
from summarizers.corpus.tally import doubtful, failed
from summarizers.export.markup import chip, counted
from summarizers.export.palette import looks
from summarizers.export.records import Json
from summarizers.export.tables import rouge_name

STYLE = """
button[data-document] { padding: 0; border: 0; background: none; color: var(--st-primary-color); font: inherit;
  text-align: left; text-decoration: underline; text-underline-offset: .2em; overflow-wrap: anywhere; cursor: pointer }
.documents thead th { position: sticky; top: 0; background: var(--paper) }
.case { display: flex; justify-content: space-between; gap: .8rem; padding-top: .3rem; font-size: .92rem }
.case span { flex: none; font-variant-numeric: tabular-nums }
"""


def documents_table(summary: Json, outcomes: Sequence[Json], metric: str) -> str:
    methods = summary["methods"]
    head = "".join(f'<th scope="col">{escape(method["title"])}</th>' for method in methods.values())
    rows = []
    for outcome in outcomes:
        if "skipped" in outcome:
            name = f"{outcome['number']}. {escape(outcome['id'])}"
            cells = f'<td colspan="{len(methods)}" class="note">Skipped. {escape(outcome["skipped"])}</td>'
        else:
            results = {result["method"]: result for result in outcome["summaries"]}
            name = _opener(outcome)
            cells = "".join(f"<td>{_cell(outcome, results.get(method), metric)}</td>" for method in methods)
        rows.append(f'<tr><th scope="row">{name}</th>{cells}</tr>')
    shown = rouge_name(metric) if summary["with_reference"] else "each summary’s length"
    caption = f"{counted(len(rows), 'document')}, with {shown}"
    return (
        f'<div class="scrolls"><table class="numbers documents"><caption>{caption}; ⚠ '
        "counts doubtful sentences. Click a document to see its summaries side by side.</caption>"
        f'<thead><tr><th scope="col">Document</th>{head}</tr></thead><tbody>{"".join(rows)}</tbody></table></div>'
    )


def worst_cases(summary: Json, metric: str) -> str:
    look = looks(list(summary["methods"]))
    cards = "".join(
        f'<article style="--hue:{look[name].colour}"><h4>{chip(look[name])}{escape(method["title"])}</h4>'
        + "".join(f'<p class="case">{_opener(case)}<span>{points(case["score"])}</span></p>' for case in cases)
        + "</article>"
        for name, method in summary["methods"].items()
        if (cases := method["worst"][metric])
    )
    return f'<p class="key">Each method’s lowest {rouge_name(metric)}.</p><div class="columns">{cards}</div>'


def _opener(document: Json) -> str:
    return f'<button data-document="{document["number"]}">{document["number"]}. {escape(document["id"])}</button>'


def _cell(outcome: Json, result: Json | None, metric: str) -> str:
    if not result:
        return NONE
    if failed(outcome, result):
        return '<span class="bad">Failed</span>'
    warning = f'<span class="bad">⚠&nbsp;{doubtful(result)}</span>&ensp;' * bool(result["flags"])
    return warning + (points(result["rouge"][metric]["f1"]) if result["rouge"] else counted(result["words"], "word"))
