"""The tables under a comparison's summaries."""

from collections.abc import Sequence
from dataclasses import astuple

from markupsafe import Markup

from summarizers.engine.comparison import Comparison
from summarizers.export.table import Table
from summarizers.export.wording import NONE, counted, percent, points, rouge_name
from summarizers.facts.error_rates import error_rates
from summarizers.metrics.overlap import overlap
from summarizers.metrics.rouge import VARIANTS
from summarizers.metrics.scores import METRICS

MOST_IN_VIEW = 6
BERTSCORE_HELP = "A score that credits a paraphrase. It takes seconds a summary, and first downloads up to 1.4 GB."
GRADE = METRICS["reading_grade"]


def rouge_table(comparison: Comparison) -> Table:
    rows = [[r.title, *(" / ".join(map(points, r.rouge[v])) for v in VARIANTS)] for r in comparison.results if r.rouge]
    return Table("Precision / recall / F1 against the reference", ["Method", *map(rouge_name, VARIANTS)], rows)


def measures_table(comparison: Comparison) -> Table:
    header = ["Method", "Share of source", "Copied", "Novel words", "Novel pairs", "Novel triples", "Redundancy"]
    rows = [[r.title, *map(percent, astuple(r.assessment.measures))] for r in comparison.results if r.assessment]
    caption = (
        "Measures that need no reference. Copied: words in runs of three or more from the source. "
        "Novel: not in the source. Redundancy: runs of three words that repeat."
    )
    grades = [result.assessment.reading_grade for result in comparison.results if result.assessment]
    if comparison.request.one_line:
        return Table(caption, header, rows)
    rows = [[*row, NONE if grade is None else GRADE.shown(grade)] for row, grade in zip(rows, grades, strict=True)]
    return Table(f"{caption} {GRADE.about}", [*header, GRADE.title], rows)


def bertscore_table(comparison: Comparison) -> Table | None:
    scores = [(result.title, result.assessment.bertscore) for result in comparison.results if result.assessment]
    rows = [[title, *map(points, score)] for title, score in scores if score]
    return Table(METRICS["bertscore"].about, ["Method", "Precision", "Recall", "F1"], rows) if rows else None


def overlap_table(comparison: Comparison) -> Table | None:
    results = [result for result in comparison.results if result.text]
    rows = [[a.name, *(None if a is b else overlap(a.text, b.text) for b in results)] for a in results]
    header = ["", *(result.name for result in results)]
    return Table("Overlap between methods: shared word pairs", header, rows, "shaded") if len(rows) > 1 else None


def concepts_table(comparison: Comparison) -> Table:
    rows = [
        [result.title, percent(c.precision), percent(c.recall), *map(_concept_list, (c.kept, c.missed, c.added))]
        for result in comparison.results
        if result.assessment and (c := result.assessment.concepts)
    ]
    caption = (
        "Precision: the share of a summary's concepts that the source has. "
        "Recall: the share of the source's that it kept. A concept counts even where it is denied (“no fever”)."
    )
    return Table(caption, ["Method", "Precision", "Recall", "Kept", "Missed", "Added"], rows, "words")


def _concept_list(names: Sequence[str]) -> str:
    listed = "; ".join(names) or NONE  # a name may hold commas: "Diabetes Mellitus, Type 2"
    folded = Markup("<details><summary>{}</summary>{}</details>").format(counted(len(names), "concept"), listed)
    return folded if len(names) > MOST_IN_VIEW else listed


def terms_table(comparison: Comparison) -> Table | None:
    if not any(result.assessment and result.assessment.concepts for result in comparison.results):
        return None
    rows = {m.term.lower(): (m.term, m.concept, m.kind) for m in comparison.mentions}
    caption = "Terms in the source, and the concepts that they name"
    return Table(caption, ["Term", "Concept", "Kind"], list(rows.values()), "words")


def reliability_table(comparison: Comparison) -> Table:
    caption = (
        "“No problem found” is not proof. These are the check's measured error rates, first for texts like this one; "
        "expect it to do worse on real summaries than on the model-written cases."
    )
    header = ["Kind of text", "Wrong claims missed", "False alarms", "True claims called contradicted"]
    rows = [
        [r.texts, *map(percent, (r.misses, r.false_alarms, r.false_contradictions)), str(r.claims), r.origin]
        for r in error_rates(comparison.document.genre)
    ]
    return Table(caption, [*header, "Claims", "Origin"], rows)
