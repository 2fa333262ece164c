"""Unblinds a study's answers."""

from collections.abc import Iterator
from typing import NamedTuple

from summarizers.study.form import NO_BEST, form_in, question_field
from summarizers.study.model import Candidate, Study, Turn
from summarizers.study.rubric import BEST, COMMENT, TAG


class Rating(NamedTuple):
    """One answer about one summary, however many methods wrote it. A comment is about no one summary."""

    rater: str
    case: int
    letter: str | None
    candidate: Candidate | None
    question: str
    value: float | None  # the option's score; for BEST, 1 if it was chosen and 0 if not
    answer: str
    sentence: int | None = None
    saved: str | None = None

    @property
    def methods(self) -> tuple[str, ...]:
        return self.candidate.methods if self.candidate else ()


def unblind(study: Study) -> list[Rating]:
    return [
        rating._replace(saved=turn.saved)
        for rater in study.raters
        for turn in sorted(rater.queue, key=lambda turn: turn.case)
        if turn.answers
        for rating in _ratings(study, rater.name, turn)
    ]


def _ratings(study: Study, rater: str, turn: Turn) -> Iterator[Rating]:
    case, answers = study.cases[turn.case], turn.answers
    form = form_in(study, turn)
    about = {
        letter: (rater, turn.case, letter, case.candidates[number])
        for letter, number in zip(form.summaries, turn.order, strict=True)
    }
    for place, (letter, summary) in enumerate(about.items(), 1):
        for number, question in enumerate(form.rubric.questions):
            if value := int(answers.get(question_field(letter, number), 0)):
                yield Rating(
                    *summary, question.name, study.plan.scores(question)[value - 1], question.options[value - 1]
                )
        if (best := answers.get("best")) is not None:
            answer = {place: "Chosen", NO_BEST: "No clear best"}.get(int(best), "Not chosen")
            yield Rating(*summary, BEST, int(best == place), answer)
    if tagged := sorted(answers.keys() - form.required.keys() - {"comment"}):
        for letter, sentence, tag in map(form.tags.__getitem__, tagged):
            yield Rating(*about[letter], TAG, None, tag, sentence)
    if comment := answers.get("comment"):
        yield Rating(rater, turn.case, None, None, COMMENT, None, str(comment))
