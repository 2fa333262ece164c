"""A whole study as one JSON file, without the keys of its links."""

import json
from dataclasses import asdict
from typing import BinaryIO

from summarizers.errors import InputError
from summarizers.study.form import LETTERS, form_in
from summarizers.study.model import VERSION, Case, Study
from summarizers.study.rubric import check_set_up
from summarizers.text.readers import limits
from summarizers.validation import validate

FORMAT = "second-opinion-study"
MOST_BYTES = 500 * limits.MB


def to_archive(study: Study) -> bytes:
    return json.dumps({"format": FORMAT, "version": VERSION, "study": asdict(study)}).encode()


def from_archive(stream: BinaryIO) -> Study:
    content = stream.read(MOST_BYTES + 1)
    limits.check(len(content), MOST_BYTES, "bytes")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("The file is not a study exported from Second Opinion, or it is damaged.")
    if data.get("version") != VERSION:
        raise InputError("The study was exported by a later release of Second Opinion. Update this one.")
    study = validate(Study, data.get("study"), "study")
    _check(study)
    return study


def _check(study: Study) -> None:
    check_set_up(study.plan.name, [rater.name for rater in study.raters])
    if not study.cases or not all(_sound(case, set(study.plan.methods)) for case in study.cases):
        raise InputError("The study's summaries are missing, or do not fit its methods.")
    for rater in study.raters:
        if sorted(turn.case for turn in rater.queue) != list(range(len(study.cases))):
            raise InputError("A rater's queue does not fit the study's documents.")
        for turn in rater.queue:
            if sorted(turn.order) != list(range(len(study.cases[turn.case].candidates))):
                raise InputError("A rater's order of summaries does not fit the document.")
            form_in(study, turn).changed(turn.answers)


def _sound(case: Case, methods: set[str]) -> bool:
    entries = [entry for candidate in case.candidates for entry in candidate.entries]
    return (
        0 < len(case.candidates) <= len(LETTERS)
        and all(candidate.sentences and candidate.entries for candidate in case.candidates)
        and len({entry.method for entry in entries} & methods) == len(entries)
        and all(0 <= share <= 1 for entry in entries for share in (*entry.rouge.values(), entry.flagged or 0))
    )
