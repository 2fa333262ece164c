"""A comparison's measures and concepts as HTML tables."""

from collections.abc import Sequence
from dataclasses import astuple
from html import escape

from summarizers.engine.comparison import Comparison
from summarizers.export.markup import counted, framed, percent, shaded_table, table
from summarizers.metrics.overlap import overlap
from summarizers.metrics.rouge import VARIANTS

MOST_IN_VIEW = 6


def rouge_name(variant: str) -> str:
    return f"ROUGE-{variant.removeprefix('rouge')}"


def rouge_table(comparison: Comparison) -> str:
    rows = [
        [result.title, *(" / ".join(f"{100 * part:.1f}" for part in result.rouge[variant]) for variant in VARIANTS)]
        for result in comparison.results
        if result.rouge
    ]
    return table("Precision / recall / F1 against the reference", ["Method", *map(rouge_name, VARIANTS)], rows)


def measures_table(comparison: Comparison) -> str:
    header = ["Method", "Share of source", "Copied", "Novel words", "Novel pairs", "Novel triples", "Redundancy"]
    rows = [[r.title, *map(percent, astuple(r.assessment.measures))] for r in comparison.results if r.assessment]
    caption = (
        "Measures that need no reference. Copied: words in runs of three or more from the source. "
        "Novel: not in the source. Redundancy: runs of three words that repeat."
    )
    return table(caption, header, rows)


def overlap_table(comparison: Comparison) -> str:
    results = [result for result in comparison.results if result.text]
    if len(results) < 2:
        return ""
    rows = [(a.name, [None if a is b else overlap(a.text, b.text) for b in results]) for a in results]
    return shaded_table("Overlap between methods: shared word pairs", ["", *(name for name, _ in rows)], rows)


def concepts_table(comparison: Comparison) -> str:
    rows = []
    for result in comparison.results:
        if result.assessment and (found := result.assessment.concepts):
            shares = (escape(percent(share)) for share in (found.precision, found.recall))
            lists = map(_concept_list, (found.kept, found.missed, found.added))
            rows.append((result.title, "".join(f"<td>{cell}</td>" for cell in (*shares, *lists))))
    caption = (
        "Precision: the share of a summary's concepts that the source has. "
        "Recall: the share of the source's that it kept. A concept counts even where it is denied (“no fever”)."
    )
    return framed(caption, ["Method", "Precision", "Recall", "Kept", "Missed", "Added"], rows, "words")


def _concept_list(names: Sequence[str]) -> str:
    listed = escape("; ".join(names)) or "–"  # a name may hold commas: "Diabetes Mellitus, Type 2"
    if len(names) <= MOST_IN_VIEW:
        return listed
    return f"<details><summary>{counted(len(names), 'concept')}</summary>{listed}</details>"


def terms_table(comparison: Comparison) -> str:
    if not any(result.assessment and result.assessment.concepts for result in comparison.results):
        return ""
    pairs = {m.term.lower(): (m.term, m.concept, m.kind) for m in comparison.mentions}
    return table(
        "Terms in the source, and the concepts that they name", ["Term", "Concept", "Kind"], pairs.values(), "words"
    )
