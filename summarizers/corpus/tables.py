"""A corpus summary as tables of formatted cells, which the page draws as HTML and the command line as text."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from summarizers.corpus.outcome import label
from summarizers.corpus.tally import CEILING, doubtful, failed
from summarizers.export.left_out import brief, corpus_notice, parts_of
from summarizers.export.markup import macros
from summarizers.export.palette import looks
from summarizers.export.records import Json
from summarizers.export.table import Table
from summarizers.export.wording import NONE, points, printable
from summarizers.metrics.scores import METRICS
from summarizers.metrics.significance import shown_p

Cells = dict[str, Callable[[Json], str]]  # by column
_html = macros("corpus/documents.html", doubtful=doubtful, failed=failed, label=label, METRICS=METRICS)


def scored_by(summary: Json) -> list[str]:
    """The metrics on which any method has a score."""
    return [name for name in METRICS if any(method.get(name) is not None for method in summary["methods"].values())]


def scores_table(summary: Json, metric: str) -> Table:
    scores: Cells = {METRICS[name].title: partial(_with_interval, metric=name) for name in scored_by(summary)}
    partly = 0 < summary["with_reference"] < summary["documents"]
    columns: Cells = {
        "Documents": lambda m: f"{m['documents']:,}" + (f" ({m['failures']:,} failed)" if m["failures"] else ""),
        **({"With a reference": lambda m: f"{m['scored']:,}"} if partly else {}),
        **scores,
        "Words": lambda m: _amount(m["words"], 0),
        "Seconds": lambda m: _amount(m["seconds"], 2),
        "Memory, MB": lambda m: _amount(m["megabytes"], 0),
    }
    caption = "Means per document, and peak memory."
    if summary["with_reference"]:
        caption += " ROUGE is F1 out of 100, with a 95% interval where there are enough documents."
    return _by_method(summary, metric, caption, columns)


def facts_table(summary: Json, metric: str) -> Table:
    def share(name: str) -> Callable[[Json], str]:
        return lambda method: _shown(method[name], ".1%")

    repair: Cells = {
        "Doubtful before repair": share("raw_doubtful"),
        "Replaced": share("replaced"),
    }
    if any(method.get(f"raw_{metric}") is not None for method in summary["methods"].values()):
        repair[f"{METRICS[metric].title} before repair"] = lambda method: points(method[f"raw_{metric}"])
    repaired = any(method["replaced"] is not None for method in summary["methods"].values())
    has_points = any(method.get("key_points_kept") is not None for method in summary["methods"].values())
    columns = {
        "Doubtful sentences": share("doubtful"),
        **({"Key points kept": share("key_points_kept")} if has_points else {}),
        **(repair if repaired else {}),
        "Concept precision": share("concept_precision"),
        "Concept recall": share("concept_recall"),
    }
    caption = "Doubtful: flagged by the fact check." + (" Before repair: as the model wrote it." if repaired else "")
    caption += " Key points: the mean share, over the documents that have any." if has_points else ""
    caption += " Precision: a summary's medical concepts that the source has. Recall: the source's that it kept."
    return _by_method(summary, metric, caption, columns)


def pairs_table(summary: Json, metric: str) -> Table:
    sign, gap = ("+", "difference") if METRICS[metric].direction > 0 else ("", "lower by")
    rows = [
        [
            " over ".join(summary["methods"][pair[side]]["title"] for side in ("ahead", "behind")),
            f"{pair['documents']:,}",
            f"{sign}{METRICS[metric].shown(pair['difference'])}{_interval(metric, pair['low'], pair['high'])}",
            NONE if pair["p_holm"] is None else shown_p(pair["p_holm"]),
            "Too few documents" if pair["p_holm"] is None else "Unlikely" if pair["real"] else "Could be",
        ]
        for pair in sorted(summary["pairs"], key=lambda pair: _rank(summary["methods"][pair["ahead"]], metric))
        if pair["metric"] == metric
    ]
    caption = "Each pair on the documents that both finished. p is Holm-corrected for all pairs; the intervals are not."
    return Table(caption, ["Pair", "Documents", f"{METRICS[metric].title} {gap}", "p", "Chance?"], rows)


def positions_table(summary: Json) -> Table:
    rows = [[method["title"], *method["positions"]] for method in summary["methods"].values() if method["positions"]]
    tenths = ["", "Start", *map(str, range(2, 10)), "End"]
    return Table("Where each method draws from, in tenths of the document", tenths, rows, "shaded")


def documents_html(summary: Json, outcomes: Sequence[Json], metric: str) -> str:
    by_number, repeats = {each["number"]: each for each in outcomes}, {r["number"]: r["of"] for r in summary["repeats"]}
    return _html.documents(summary, by_number, repeats, metric, looks(list(summary["methods"])))


def left_out_html(summary: Json, outcomes: Sequence[Json]) -> str:
    return _html.unread(corpus_notice(summary["left_out"]), [(each, brief(parts_of(each))) for each in outcomes])


def to_text(summary: Json, metric: str) -> str:
    tables = [make(summary, metric) for make in (scores_table, facts_table, pairs_table)]
    said = summary["findings"][metric]
    if unread := str(corpus_notice(summary["left_out"])):
        said = [*said, f"{unread} See left_out in the results."]
    parts = ["\n".join(said), *(table.aligned() for table in tables if table.rows)]
    return printable("\n\n".join(parts)).replace("\u00a0", " ")


def _by_method(summary: Json, metric: str, caption: str, columns: Cells) -> Table:
    """Best first, and the ceiling last."""
    ranked = sorted(summary["methods"].items(), key=lambda item: (item[0] == CEILING, _rank(item[1], metric)))
    rows = [
        [f"{m['title']} (ceiling)" if name == CEILING else m["title"], *(cell(m) for cell in columns.values())]
        for name, m in ranked
    ]
    return Table(caption, ["Method", *columns], rows)


def _rank(method: Json, metric: str) -> float:
    return inf if method[metric] is None else -METRICS[metric].direction * method[metric]


def _with_interval(method: Json, metric: str) -> str:
    if method[metric] is None:
        return NONE
    return METRICS[metric].shown(method[metric]) + _interval(metric, method[f"{metric}_low"], method[f"{metric}_high"])


def _interval(metric: str, low: float | None, high: float) -> str:
    return "" if low is None else f" [{METRICS[metric].shown(low)},\u00a0{METRICS[metric].shown(high)}]"


def _amount(value: float | None, decimals: int) -> str:
    least = 10**-decimals
    return f"<{least}" if value is not None and value < least else _shown(value, f",.{decimals}f")


def _shown(value: float | None, style: str) -> str:
    return NONE if value is None else format(value, style)
