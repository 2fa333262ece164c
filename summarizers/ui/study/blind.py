"""One person rates the current comparison before its methods are named. Nothing is stored."""

import secrets
from dataclasses import replace

import streamlit as st

from summarizers.engine.comparison import Comparison
from summarizers.engine.jobs import Job
from summarizers.export.markup import table
from summarizers.study.blinding import deal
from summarizers.study.create import case_of, offered
from summarizers.study.form import Form, question_field
from summarizers.study.model import REFERENCE
from summarizers.study.queue import Page
from summarizers.study.rubric import default_rubric
from summarizers.ui import waiting
from summarizers.ui.results_view import show_html
from summarizers.ui.study import form

WRITING = "Writing the summaries. They appear together, without their names."


class Round:
    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.key, self.revealed = comparison, f"blind-{secrets.token_hex(4)}", False
        self.titles = offered(comparison)
        # The reference is on the page already, so it could not be rated blind.
        self.case = case_of(comparison, [method for method in self.titles if method != REFERENCE])
        ((self.turn,),) = deal([self.case], 1)
        self.form = Form.of(self.case, self.turn, default_rubric())
        self.sitting = form.Sitting(Page("", 0, 1, 0, 0, self.form), self._keep)

    def _keep(self, message: form.Message) -> Page:
        self.form, self.revealed = self.form.changed(message.changes), message.then > 0
        return replace(self.sitting.page, form=self.form)

    def unblinded(self) -> str:
        answers, questions, rows = self.form.answers, self.form.rubric.questions, []
        for place, (letter, number) in enumerate(zip(self.form.summaries, self.turn.order, strict=True), 1):
            row = [letter + " (your best)" * (answers.get("best") == place)]
            row.append(", ".join(self.titles[method] for method in self.case.candidates[number].methods))
            for index, question in enumerate(questions):
                value = int(answers.get(question_field(letter, index), 0))
                row.append(
                    "–" if not value else str(value) if question.kind == "scale" else question.options[value - 1]
                )
            tags = [
                f"{tag} (sentence {n + 1})"
                for name, (at, n, tag) in self.form.tags.items()
                if at == letter and name in answers
            ]
            rows.append([*row, ", ".join(tags) or "–"])
        header = ["Summary", "Method", *(question.name for question in questions), "Errors"]
        return table(
            ": ".join(filter(None, ("Your blind ratings", str(answers.get("comment", ""))))), header, rows, "words"
        )


def show(comparison: Comparison, job: Job) -> bool:
    state = st.session_state
    if not job.done:
        waiting.show(job, "blind", label=WRITING)
        return False
    if not any(result.text for result in comparison.results):
        return True
    if "blind_round" not in state or state.blind_round.comparison is not comparison:
        state.blind_round = Round(comparison)
    current = state.blind_round
    if current.revealed:
        show_html(current.unblinded(), "blind-ratings")
    else:
        _rate(current)
    return current.revealed


@st.fragment
def _rate(current: Round) -> None:
    if current.revealed:
        st.rerun()
    form.show(current.sitting, current.key, stored=False)
