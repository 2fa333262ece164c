"""One method's column: its summary, its marks and what the check found."""

from collections.abc import Iterable
from html import escape

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Replacement, Result
from summarizers.export.markup import counted, marked, percent
from summarizers.facts.verdict import Flag, Verdict
from summarizers.methods.summary import Statement

MOST_EVIDENCE = 2


def column_body(comparison: Comparison, result: Result, running: bool) -> str:
    if result.error:
        return f'<p class="status bad" role="alert">Failed. {escape(result.error)}</p>'
    statements, assessment = result.summary.statements, result.assessment
    verdicts = (assessment and assessment.verdicts) or [None] * len(statements)
    notes = assessment.notes if assessment else ()
    items = "".join(
        _statement(comparison, result, statement, verdict, [note for note in notes if note.sentence == index])
        for index, (statement, verdict) in enumerate(zip(statements, verdicts, strict=True))
    )
    remarks = [note.reason for note in notes if note.sentence is None]
    omitted = _list(remarks, "note")
    return (
        f'<p class="facts">{_facts(result)}</p>{_status(result, running)}{_repairs(result)}'
        + _background(comparison, result)
        + (_fold(f"Leaves out {counted(len(remarks), 'key point')}", omitted, "caution") if remarks else "")
        + f'<ol class="statements">{items}</ol>{_list(filter(None, [result.summary.note]), "note")}'
    )


def _facts(result: Result) -> str:
    size, use = [counted(result.words, "word")], []
    if result.family != "added":
        size.append(f"{max(result.seconds, 0.01):.2f} s")
        use.append(f"read {percent(result.summary.share_read)}")
    if result.assessment:
        use.append(f"{percent(result.assessment.measures.copied)} copied")
    return " ".join(f"<span>{escape(' · '.join(facts))}</span>" for facts in (size, use))


def _status(result: Result, running: bool) -> str:
    assessment = result.assessment
    if not assessment:
        return f'<p class="status">{"Checking…" if running else "Not checked"}</p>'
    if assessment.check_error:
        return f'<p class="status bad">Not checked. {escape(assessment.check_error)}</p>'
    if assessment.failed:
        return f'<p class="status bad">⚠ {counted(len(assessment.failed), "doubtful sentence")}</p>'
    return f'<p class="status">No problem found{" in its sentences" * bool(assessment.notes)}</p>'


def _statement(
    comparison: Comparison, result: Result, statement: Statement, verdict: Verdict | None, notes: list[Flag]
) -> str:
    flags = verdict.flags if verdict else ()
    cited = [index for flag in flags for index in flag.evidence]
    sources = list(dict.fromkeys([*cited, *(statement.sources or (verdict.evidence if verdict else ()))]))
    novel = comparison.assessor.source.novel_spans(statement.text) if result.family != "extractive" else []
    text = marked(statement.text, {"novel": novel, "doubt": [flag.span for flag in flags if flag.span]})
    tag = "source sentence" if statement.quoted else "rewritten" if statement.replaces else ""
    quotes = [comparison.document.sentences[index].quoted for index in sources[:MOST_EVIDENCE]]
    evidence = "".join(f"<q>{escape(quote)}</q>" for quote in quotes)
    found = "Word for word in the source" if quotes == [statement.text] else "In the source"
    return (
        f'<li tabindex="0" class="{"flagged" * bool(flags)}" data-sources="{" ".join(map(str, sources))}">'
        f'<span class="text">{text}</span>'
        + (f' <span class="tag">{tag}</span>' if tag else "")
        + _list((flag.reason for flag in flags), "reason")
        + _list((note.reason for note in notes), "note")
        + f'<span class="evidence" role="tooltip"><b>{found}</b>'
        + f"{evidence or 'No sentence resembles this.'}</span></li>"
    )


def _background(comparison: Comparison, result: Result) -> str:
    if not (used := result.summary.background):
        return ""
    if used.keywords:
        return _fold("Keywords it used", _list([", ".join(used.keywords)], "note"))
    content = _list((comparison.document.sentences[index].quoted for index in used.content), "change")
    pairs = _list([f"{term} → {concept}" for term, concept in used.pairs] or ["None was found."], "note")
    return _fold("Knowledge it used", f"<p><b>Important content</b></p>{content}<p><b>Term → concept</b></p>{pairs}")


def _repairs(result: Result) -> str:
    if not result.replacements or not result.summary.raw:
        return ""
    raw = " ".join(statement.text for statement in result.summary.raw)
    changes = "".join(map(_replacement, result.replacements))
    whole = f"<p><b>The model's whole text, before repair</b><br>{escape(raw)}</p>"
    return _fold(f"{counted(len(result.replacements), 'sentence')} replaced", changes + whole)


def _replacement(replacement: Replacement) -> str:
    raw = marked(replacement.raw, {"doubt": [flag.span for flag in replacement.flags if flag.span]})
    now = escape(replacement.by.text) if replacement.by else "Left out."
    reasons = _list((flag.reason for flag in replacement.flags), "reason")
    return f'<div class="change"><p><b>The model wrote</b><br>{raw}</p>{reasons}<p><b>Now</b><br>{now}</p></div>'


def _fold(title: str, content: str, kind: str = "") -> str:
    return f'<details class="{kind}"><summary>{title}</summary>{content}</details>'


def _list(lines: Iterable[str], kind: str) -> str:
    return "".join(f'<p class="{kind}">{escape(line)}</p>' for line in lines)
