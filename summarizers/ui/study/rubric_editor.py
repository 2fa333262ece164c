"""The default rubric, open to change."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from summarizers.study.rubric import Kind, Question, Rubric, default_rubric

KINDS: dict[Kind, str] = {"scale": "Scale, averaged", "harm": "Harm, counted", "choice": "Choice, counted"}
SEPARATOR = ";"


def kept(name: str) -> dict[str, Any]:
    """For a widget of the form, which is not drawn while a comparison runs."""
    return {"key": f"study-{name}", "persist_state": "session"}


def edit_rubric() -> Callable[[], Rubric]:
    """What makes the rubric as edited, or raises InputError."""
    usual, state = default_rubric(), st.session_state
    st.caption(
        "The default rubric has not been validated. Separate options with semicolons, in order: a scale ends with "
        "its best, a harm with its most serious. For numbers, write “0 to 10”. Clear a question's name to drop it."
    )
    rows = st.container()
    if st.button("Add a question"):
        state.study_extra_questions = state.get("study_extra_questions", 0) + 1
    blanks = [Question("", ("Poor", "Fair", "Good"))] * state.get("study_extra_questions", 0)
    with rows:
        edited = [_question(number, question) for number, question in enumerate((*usual.questions, *blanks))]
    tags = _listed(st.text_input("Error tags for a sentence", f"{SEPARATOR} ".join(usual.tags), **kept("tags")))
    best = st.checkbox("Ask for the best of each set", usual.best, **kept("best"))
    comment = st.checkbox("Offer a comment", usual.comment, **kept("comment"))
    return lambda: Rubric(tuple(Question(*fields) for fields in edited if fields[0]), tags, best, comment)


def _question(number: int, question: Question) -> tuple[Any, ...]:
    name, prompt, kind, options = st.columns([2, 3, 2, 6])
    labels: Any = "collapsed" if number else "visible"
    field = partial(_text, number=number, labels=labels)
    kinds = list(KINDS)
    return (
        field(name, "Question", question.name),
        _options(field(options, "Options", f"{SEPARATOR} ".join(question.options))),
        kind.selectbox(
            "Kind",
            kinds,
            kinds.index(question.kind),
            KINDS.__getitem__,
            label_visibility=labels,
            **kept(f"Kind-{number}"),
        ),
        field(prompt, "Prompt", question.prompt),
    )


def _text(column: Any, label: str, value: str, number: int, labels: str) -> str:
    return column.text_input(label, value, label_visibility=labels, **kept(f"{label}-{number}")).strip()


def _options(text: str) -> tuple[str, ...]:
    if ends := re.fullmatch(r"([-+]?\d{1,3}) ?(?:to|[-–]) ?([-+]?\d{1,3})", text.replace("−", "-")):
        low, high = sorted(map(int, ends.groups()))
        return tuple(map(str, range(low, high + 1)))
    return _listed(text)


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(SEPARATOR))))
