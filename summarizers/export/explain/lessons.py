"""A lesson's outcome as HTML."""

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from html import escape
from typing import Any

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.explain.lessons import LESSONS
from summarizers.explain.lessons.blind_spots import REFERENCE, Attempt
from summarizers.explain.lessons.lesson import Outcome
from summarizers.explain.lessons.stock import Run, Trial
from summarizers.export import results_view
from summarizers.export.explain.parts import legend
from summarizers.export.explain.reading import reading_strip
from summarizers.export.explain.rouge import lit
from summarizers.export.markup import counted, percent
from summarizers.text.samples import samples

MOST_EDITS = 4
_PIECE = re.compile(r"\s*(?:\w+|\S)")


def draw_setting(name: str) -> str:
    return f'<p class="about">{escape(LESSONS[name].setting)}</p>'


def draw_outcome(name: str, outcome: Outcome[Any]) -> str:
    findings = "".join(f"<li>{escape(finding)}</li>" for finding in outcome.findings)
    said = (
        f'<div class="findings"><h3>What this run found</h3><ul>{findings}</ul>'
        f"<p><b>To discuss:</b> {escape(LESSONS[name].ask)}</p></div>"
    )
    before, after = _EXHIBITS[name](outcome.exhibit)
    sample = samples()[LESSONS[name].sample]
    source = (
        f"<details><summary>The sample. {escape(sample.label)}</summary>"
        f'<div class="source" tabindex="0">{escape(sample.text)}</div></details>'
    )
    return f'<div class="lesson">{before}{said}{after or source}</div>'


def _board(comparison: Comparison) -> str:
    return results_view.to_static(results_view.draw(comparison))


def _edited(source: str, written: str) -> str:
    before, after = _PIECE.findall(source), _PIECE.findall(written)
    old_keys, new_keys = ([piece.strip().lower() for piece in text] for text in (before, after))
    matcher = SequenceMatcher(None, old_keys, new_keys)
    pieces = []
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        cut, new = escape("".join(before[start:end])), escape("".join(after[new_start:new_end]))
        pieces.append(new if change == "equal" else f"<del>{cut}</del>" * bool(cut) + f"<ins>{new}</ins>" * bool(new))
    return "".join(pieces)


def _edits(comparison: Comparison) -> tuple[str, str]:
    sentences = comparison.document.sentences
    pairs = [
        (" ".join(sentences[index].quoted for index in sorted(statement.sources)), statement.text)
        for statement in comparison["bart"].summary.statements
    ]
    edits = [f"<p>{_edited(source, written)}</p>" for source, written in pairs if source != written]
    key = legend(("<del>dropped</del>", ""), ("<ins>added</ins>", ""))
    shown = (
        f'<div class="edits"><h4>What BART did to some source sentences</h4>{key}{"".join(edits[:MOST_EDITS])}</div>'
    )
    return shown * bool(edits), _board(comparison)


def _strips(comparison: Comparison) -> tuple[str, str]:
    strips = "".join(
        reading_strip(comparison.document, result.summary, f"What BART read {how}", {})
        for result, how in zip(comparison.results, ("with truncation", "with selection"), strict=True)
    )
    return strips, _board(comparison)


def _checked(result: Result) -> str:
    reasons = list(dict.fromkeys(flag.reason for _, flag in result.flags))
    if not result.assessment or not reasons:
        return '<p class="status">No problem found</p>'
    doubted = counted(len(result.assessment.failed), "doubtful sentence")
    return f'<p class="status bad">⚠ {doubted}</p><p class="reason">{escape(reasons[0])}</p>'


def _attempts(attempts: list[Attempt]) -> tuple[str, str]:
    variants = ("rouge1", "rouge2", "rougeL")
    rows = "".join(
        f'<tr><th scope="row">{escape(attempt.result.name)}</th>'
        f'<td class="lit-text">{lit(attempt.matches, "rouge1", 0, pickable=False)}</td>'
        + "".join(f'<td class="score">{attempt.f1(variant):.0f}</td>' for variant in variants)
        + f"<td>{_checked(attempt.result)}</td></tr>"
        for attempt in attempts
    )
    names = ("Summary", "Its words that the reference has", "ROUGE-1", "ROUGE-2", "ROUGE-L", "Fact check")
    head = "".join(f'<th scope="col">{name}</th>' for name in names)
    return (
        f'<p class="given"><b>Reference</b> {escape(REFERENCE)}</p>'
        f'<div class="attempts" tabindex="0"><table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>'
    ), ""


def _run(run: Run) -> str:
    pieces = []
    for step in run.steps:
        if step.wanted is None:
            pieces.append(escape(step.text))
        else:
            odds = f"wanted {percent(step.wanted_probability)}, written {percent(step.probability)}"
            forbidden = f'<del title="{odds}">{escape(step.wanted.strip() or "STOP")}</del>'
            space = " " * step.text.startswith(" ")
            pieces.append(f'{space}<span class="overruled">{forbidden}<ins>{escape(step.text.strip())}</ins></span>')
    return f'<div class="run"><h4>{run.rules}</h4><p class="output">{"".join(pieces)}</p>{_checked(run.result)}</div>'


def _trials(trials: list[Trial]) -> tuple[str, str]:
    key = legend(("<del>forbidden</del>", "what BART wanted, above"), ("<ins>forced</ins>", "what it wrote instead"))
    return key + "".join(
        f'<p class="given"><b>Source</b> {escape(trial.source)}</p>'
        f'<div class="runs">{_run(trial.free)}{_run(trial.ruled)}</div>'
        for trial in trials
    ), ""


# What stands before the findings, and what after.
_EXHIBITS: dict[str, Callable[[Any], tuple[str, str]]] = {
    "kinds": _edits,
    "rouge": _attempts,
    "stock": _trials,
    "truncation": _strips,
}
