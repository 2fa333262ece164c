"""Many documents: the files, the choices, and the start of their comparison."""

from collections.abc import Sequence

import streamlit as st

from summarizers.corpus.collection import LIMIT, within_limit
from summarizers.engine.settings import Settings
from summarizers.text.readers import Record, Skipped
from summarizers.ui import escaped_text, waiting
from summarizers.ui.choices import choose_settings
from summarizers.ui.corpus import files, review

PATIENCE = 3600  # seconds that a run waits for a lost connection: as long as its visitor's session is kept


def show() -> None:
    _choose()
    if "corpus_run" in st.session_state:
        from summarizers.ui.corpus import results

        results.show(st.session_state.corpus_run, st.session_state.corpus_job)


@st.fragment
def _choose() -> None:
    state = st.session_state
    file_side, choice_side = st.columns([3, 2], gap="large")
    with choice_side:
        settings = choose_settings("corpus")
    with file_side:
        contents = files.choose_files(settings.task)
        items, more = within_limit(contents, settings.task)
        if more:
            advice = "The rest are not included: `second-opinion evaluate` takes any number."
            st.warning(f"The page takes the first {LIMIT}. {advice}")
        if items:
            review.show(items, settings.task)
    entries = [item.corrected(settings.task) for item in items]
    ready = any(isinstance(entry, Record) for entry in entries) and not any(each.question for each in contents)
    if choice_side.button("Run on all documents", type="primary", width="stretch", disabled=not ready):
        _start(entries, settings)
    if "corpus_run" in state and (state.corpus_run.entries, state.corpus_run.settings) != (entries, settings):
        escaped_text.message("The documents or choices above have changed since this run.", "info")


def _start(entries: Sequence[Record | Skipped], settings: Settings) -> None:
    from summarizers.corpus.in_memory import Run

    state, run = st.session_state, Run(entries, settings)
    if not settings.methods and not run.added:
        escaped_text.message("Choose at least one method.")
        return
    if job := waiting.start("corpus", run.steps(), PATIENCE):
        state.corpus_run, state.corpus_job = run, job
        st.rerun()
