"""A comparison as text for a terminal."""

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Result
from summarizers.export.left_out import brief, notice
from summarizers.export.wording import counted, points, printable, rouge_name


def to_text(comparison: Comparison) -> str:
    head, unread = f"# {comparison.id}", comparison.document.unread
    if said := brief(unread):
        head += f"\n{'!' if notice(unread).warning else '*'} {said}"
    for point in comparison.key_points:
        head += "" if point.sentences else f"\n* Your point “{point.label}” has no match in the source."
    return printable("\n\n".join([head, *map(_result, comparison.results)]) + "\n")


def _result(result: Result) -> str:
    if result.error:
        return f"## {result.title}\nFailed: {result.error}"
    summary, assessment = result.summary, result.assessment
    facts = [f"{result.words} words"]
    if result.family != "added":
        facts += [f"{result.seconds:.2f} s", f"read {summary.share_read:.0%}"]
    if assessment and (total := len(assessment.key_points)):
        facts.append(f"keeps {total - len(assessment.missed)} of {counted(total, 'key point')}")
    facts += [f"{rouge_name(variant)} {points(score.f1)}" for variant, score in result.rouge.items()]
    if assessment and assessment.bertscore:
        facts.append(f"BERTScore {points(assessment.bertscore.f1)}")
    if assessment and assessment.reading_grade is not None:
        facts.append(f"reading grade {assessment.reading_grade:z.1f}")
    lines = [f"## {result.title} ({', '.join(facts)})"]
    lines += [f"{s.text} [quoted from the source]" if s.quoted else s.text for s in summary.statements]
    lines += [f"! Sentence {index + 1}, {flag.verdict}: {flag.reason}" for index, flag in result.flags]
    lines += [f"* Replaced: {replacement.raw}" for replacement in result.replacements]
    if assessment:
        lines += [f"* {note.reason}" for note in assessment.notes]
        lines += [f"! Not checked: {assessment.check_error}"] if assessment.check_error else []
    return "\n".join([*lines, f"* {summary.note}"] if summary.note else lines)
