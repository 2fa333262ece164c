"""The lessons' tab. Nothing is imported or run until a lesson is chosen."""

import streamlit as st

from summarizers.ui import waiting

TITLES = {
    "kinds": "Extractive against abstractive",
    "rouge": "What ROUGE cannot see",
    "stock": "How stock settings make BART invent",
    "truncation": "What truncation loses",
}


@st.fragment
def show() -> None:
    name = st.pills("Choose a lesson", TITLES, format_func=TITLES.__getitem__, wrap=True, key="lesson")
    st.caption("A lesson runs the real models on an invented sample, once for everyone on this server.")
    if not name:
        return
    from summarizers.explain.lessons import LESSONS
    from summarizers.export.explain.lessons import draw_outcome, draw_setting
    from summarizers.ui.explain import show_explained

    lesson = LESSONS[name]
    show_explained(draw_setting(name), "lesson-setting")
    if outcome := lesson.outcome or waiting.compute("lesson-run", name, lesson.run, "plain"):
        show_explained(draw_outcome(name, outcome), "lesson-outcome")
