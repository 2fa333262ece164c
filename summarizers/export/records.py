"""A comparison as plain data: the JSON of the command line and of the page's download."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from summarizers.engine.comparison import Comparison
from summarizers.engine.result import Assessment, Result
from summarizers.facts.points import KeyPoint, Retention
from summarizers.facts.verdict import Flag
from summarizers.methods.chat.author import Transcript
from summarizers.methods.summary import Background
from summarizers.metrics import bertscore
from summarizers.metrics.concepts import ConceptCoverage

Json = dict[str, Any]
NOT_FINISHED, NOT_CHECKED = "Stopped before it finished.", "Stopped before it was checked."


def to_json(comparison: Comparison) -> Json:
    document, request = comparison.document, comparison.request
    return {
        "id": comparison.id,
        "text": document.text,
        "sentences": [[sentence.start, sentence.end] for sentence in document.sentences],
        "genre": document.genre,
        "set_aside": [{"start": aside.start, "end": aside.end, "kind": aside.kind} for aside in document.asides],
        "roles": [{"sentence": n, "role": s.role} for n, s in enumerate(document.sentences) if s.role != "body"],
        "left_out": [asdict(part) for part in document.unread],
        "task": request.task,
        "budget": request.words,
        "reference": comparison.reference,
        "bertscore_model": bertscore.signature() if comparison.settings.bertscore and comparison.reference else None,
        "key_points": [_key_point(point) for point in comparison.key_points],
        "summaries": [_result(result) for result in _every_result(comparison)],
    }


def _every_result(comparison: Comparison) -> list[Result]:
    """A method that was stopped is listed too, with that as its error."""
    stopped = {m.name: Result(m.name, m.title, m.family, error=NOT_FINISHED) for m in comparison.methods}
    stopped |= {name: Result(name, name, "added", error=NOT_FINISHED) for name in comparison.others}
    return list((stopped | {result.method: result for result in comparison.results}).values())


def flag_json(flag: Flag, text: str | None = None) -> Json:
    words = text[slice(*flag.span)] if text and flag.span else None
    span = list(flag.span) if flag.span else None
    found = {"kind": flag.kind, "verdict": flag.verdict, "reason": flag.reason, "conflict": flag.conflict or None}
    return found | {"words": words, "span": span, "evidence": list(flag.evidence)}


def _result(result: Result) -> Json:
    summary = result.summary
    return {
        "method": result.method,
        "title": result.title,
        "family": result.family,
        "text": result.text,
        "words": result.words,
        "seconds": round(result.seconds, 6),
        "megabytes": round(result.megabytes, 1),
        "selected": list(summary.selected),
        "share_read": summary.share_read,
        "strategy": summary.strategy,
        "statements": [
            {"text": statement.text, "sources": list(statement.sources), "quoted": statement.quoted}
            for statement in summary.statements
        ],
        "background": _background(summary.background) if summary.background else None,
        "chat": _chat(result.chat) if result.chat else None,
        "note": summary.note,
        "error": result.error,
        **(_assessment(result.assessment) if result.assessment else _unassessed(result)),
        "raw": _raw(result.raw_assessment) if result.raw_assessment else None,
        "replaced": [
            {
                "raw": replacement.raw,
                "by": replacement.by.text if replacement.by else None,
                "quoted": bool(replacement.by and replacement.by.quoted),
                "flags": [flag_json(flag, replacement.raw) for flag in replacement.flags],
            }
            for replacement in result.replacements
        ],
    }


def _unassessed(result: Result) -> Json:
    return {"rouge": {}, "checked": False, "flags": [], "check_error": None if result.error else NOT_CHECKED}


def _background(used: Background) -> Json:
    return {"keywords": list(used.keywords), "content": list(used.content), "pairs": list(map(list, used.pairs))}


def _chat(transcript: Transcript) -> Json:
    replies = [{"purpose": each.purpose, **asdict(each.reply)} for each in transcript.exchanges]
    return {
        "model": transcript.model,
        "prompt": transcript.prompt,
        "sent_to": transcript.destination,
        "replies": replies,
    }


def _raw(assessment: Assessment) -> Json:
    return {"text": "\n".join(statement.text for statement in assessment.statements), **_assessment(assessment)}


def _assessment(assessment: Assessment) -> Json:
    return {
        "rouge": {variant: score._asdict() for variant, score in assessment.rouge.items()},
        "bertscore": assessment.bertscore._asdict() if assessment.bertscore else None,
        "reading_grade": assessment.reading_grade,
        "measures": asdict(assessment.measures),
        "checked": assessment.verdicts is not None,
        "flags": [
            {"sentence": index, **flag_json(flag, assessment.statements[index].text)}
            for index, verdict in assessment.failed
            for flag in verdict.flags
        ],
        "notes": [{"sentence": note.sentence, **flag_json(note)} for note in assessment.notes],
        "key_points": _retention(assessment.key_points),
        "check_error": assessment.check_error,
        "concepts": _concepts(assessment.concepts),
        "reference_concepts": _concepts(assessment.reference_concepts),
    }


def _key_point(point: KeyPoint) -> Json:
    return {"kind": point.kind, "label": point.label, "sentences": list(point.sentences)}


def _retention(retained: Sequence[Retention]) -> Json | None:
    """By the points' places in the document's `key_points`."""
    kept, missed = ([place for place, each in enumerate(retained) if each.kept == state] for state in (True, False))
    return {"share_kept": len(kept) / len(retained), "kept": kept, "missed": missed} if retained else None


def _concepts(coverage: ConceptCoverage | None) -> Json | None:
    if coverage is None:
        return None
    lists = {name: list(concepts) for name, concepts in asdict(coverage).items()}
    return {"precision": coverage.precision, "recall": coverage.recall, **lists}
