"""All that a rater's browser is given of one document, and the answers that it may send back."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from string import ascii_uppercase as LETTERS

from summarizers.errors import InputError
from summarizers.study.model import Answers, Case, Study, Turn
from summarizers.study.rubric import Rubric
from summarizers.text.intake import MOST_SUMMARY_WORDS, within_limit

Changes = Mapping[str, int | str | None]  # None takes an answer back
NO_BEST = 0


def question_field(letter: str, question: int) -> str:
    return f"{letter}.q{question}"


def tag_field(letter: str, sentence: int, tag: int) -> str:
    return f"{letter}.s{sentence}.t{tag}"


@dataclass(frozen=True)
class Form:
    source: str
    summaries: dict[str, tuple[str, ...]]  # sentences by letter
    rubric: Rubric
    answers: Answers
    numbered: tuple[bool, ...]  # for each question, whether the form writes a number on its options

    @classmethod
    def of(cls, case: Case, turn: Turn, rubric: Rubric) -> "Form":
        summaries = {letter: case.candidates[n].sentences for letter, n in zip(LETTERS, turn.order, strict=False)}
        numbered = tuple(question.kind == "scale" and not question.own_numbers for question in rubric.questions)
        asked = replace(rubric, best=rubric.best and len(summaries) > 1)
        return cls(case.source, summaries, asked, turn.answers, numbered)

    @property
    def required(self) -> dict[str, range]:
        """The values that each field takes. `best` counts the letters from 1."""
        fields = {
            question_field(letter, number): range(1, len(question.options) + 1)
            for letter in self.summaries
            for number, question in enumerate(self.rubric.questions)
        }
        return fields | ({"best": range(NO_BEST, len(self.summaries) + 1)} if self.rubric.best else {})

    @property
    def tags(self) -> dict[str, tuple[str, int, str]]:
        """The letter, sentence and tag that each optional field stands for."""
        return {
            tag_field(letter, sentence, number): (letter, sentence, tag)
            for letter, sentences in self.summaries.items()
            for sentence in range(len(sentences))
            for number, tag in enumerate(self.rubric.tags)
        }

    @property
    def complete(self) -> bool:
        return self.required.keys() <= self.answers.keys()

    def changed(self, changes: Changes) -> "Form":
        allowed, answers = self.required, dict(self.answers)
        if changes.keys() - allowed.keys():
            allowed |= dict.fromkeys(self.tags, range(1, 2))
        for name, value in changes.items():
            if value is None:
                answers.pop(name, None)
            elif name == "comment" and self.rubric.comment and isinstance(value, str):
                answers[name] = within_limit(value, MOST_SUMMARY_WORDS, "The comment")
            elif type(value) is int and value in allowed.get(name, ()):
                answers[name] = value
            else:
                raise InputError("An answer does not fit the study's questions.")
        return replace(self, answers=answers)


def form_in(study: Study, turn: Turn) -> Form:
    return Form.of(study.cases[turn.case], turn, study.plan.rubric)
