"""A comparison's measures and concepts as HTML tables."""

from dataclasses import astuple

from summarizers.comparison import Comparison
from summarizers.export.markup import percent, table
from summarizers.facts.review import Reviewer
from summarizers.metrics.rouge import VARIANTS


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
    header = ["Method", "Length of source", "Copied", "Novel words", "Novel pairs", "Novel triples", "Redundancy"]
    rows = [[r.title, *map(percent, astuple(r.assessment.measures))] for r in comparison.results if r.assessment]
    return table(
        "Measures that need no reference. Novel: not in the source. Redundancy: repeated triples.", header, rows
    )


def concepts_table(comparison: Comparison) -> str:
    rows = [
        [
            result.title,
            percent(found.precision),
            percent(found.recall),
            *(", ".join(names) or "–" for names in (found.kept, found.missed, found.added)),
        ]
        for result in comparison.results
        if result.assessment and (found := result.assessment.concepts)
    ]
    header = ["Method", "Precision", "Recall", "Kept", "Missed", "Added"]
    return table("Each summary's concepts against the source's", header, rows, "words")


def terms_table(comparison: Comparison) -> str:
    if not any(result.assessment and result.assessment.concepts for result in comparison.results):
        return ""
    pairs = {m.term.lower(): (m.term, m.concept, m.kind) for m in comparison.request.shared(Reviewer).mentions}
    return table(
        "Terms in the source, and the concepts that they name", ["Term", "Concept", "Kind"], pairs.values(), "words"
    )
