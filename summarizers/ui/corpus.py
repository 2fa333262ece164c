"""Many documents: the files, the choices, and the start of their comparison."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import streamlit as st

from summarizers.corpus.collection import LIMIT, within_limit
from summarizers.jobs import Job
from summarizers.settings import Settings
from summarizers.text.readers import Record, Skipped
from summarizers.ui import corpus_files, corpus_review, safe
from summarizers.ui.choices import choose_settings

if TYPE_CHECKING:
    from summarizers.comparison import Comparison


def show() -> None:
    state = st.session_state
    file_side, choice_side = st.columns([3, 2], gap="large")
    with choice_side:
        settings = choose_settings("corpus")
    with file_side:
        readings = corpus_files.choose_files()
        items, more = within_limit(readings, settings.task)
        if more:
            advice = "The rest are not included: `second-opinion evaluate` takes any number."
            st.warning(f"The page takes the first {LIMIT}. {advice}")
        if items:
            corpus_review.show(items, settings.task)
    entries = [item.corrected(settings.task) for item in items]
    ready = any(isinstance(entry, Record) for entry in entries) and not any(each.question for each in readings)
    if choice_side.button("Run on all documents", type="primary", width="stretch", disabled=not ready):
        _start(entries, settings)
    if "corpus_run" in state:
        from summarizers.ui import corpus_results

        run = state.corpus_run
        corpus_results.show(run, state.corpus_job, outdated=(run.entries, run.settings) != (entries, settings))


def finished() -> list["Comparison"]:
    """The documents of this visitor's latest run, once it has ended or been stopped."""
    state = st.session_state
    return state.corpus_comparisons if "corpus_job" in state and state.corpus_job.done else []


def _start(entries: Sequence[Record | Skipped], settings: Settings) -> None:
    from summarizers.corpus.in_memory import Run

    state, run = st.session_state, Run(entries, settings)
    if not settings.methods and not run.added:
        safe.message("Choose at least one method.")
        return
    if "corpus_job" in state:
        state.corpus_job.cancel()
    state.corpus_run, state.corpus_comparisons, state.corpus_job = run, run.comparisons, Job(run.steps())
