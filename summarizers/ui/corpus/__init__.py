"""Many documents: the files, the choices, and the start of their comparison.

The inputs are a `Collection` and the settings. A `Run` holds those that it was started with, and says if they differ.
"""

from collections.abc import Sequence

import streamlit as st

from summarizers.corpus.collection import LIMIT, MOST_RECORDS, Collection
from summarizers.engine.settings import Settings
from summarizers.text.readers import Record, Skipped
from summarizers.ui import escaped_text, unsaved, waiting
from summarizers.ui.choices import choose_settings, too_short
from summarizers.ui.corpus import files, review

PATIENCE = 3600  # seconds that a run waits for a lost connection: as long as its visitor's session is kept


def show() -> None:
    state = st.session_state
    _choose()
    if "corpus_run" in state and state.corpus_job.done:
        from summarizers.ui.corpus import results

        results.show(state.corpus_run, state.corpus_job)


@st.fragment
def _choose() -> None:
    state = st.session_state
    collection = state.setdefault("corpus_collection", Collection())
    file_side, choice_side = st.columns([3, 2], gap="large")
    with choice_side:
        settings = choose_settings("corpus")
    with file_side:
        listing = collection.listing(files.choose_files(collection, settings.task), settings.task)
        if listing.more:
            advice = "The rest are not included: `second-opinion evaluate` takes any number."
            st.warning(f"The page takes the first {LIMIT}, from at most {MOST_RECORDS:,} records. {advice}")
        if listing.items:
            review.show(collection, listing, settings.task)
    entries = [item.entry for item in listing.items]
    ready = any(isinstance(entry, Record) for entry in entries) and not too_short(settings)
    with choice_side:
        if st.button("Run on all documents", type="primary", width="stretch", disabled=not ready):
            _start(entries, settings)
        if (run := state.get("corpus_run")) and not state.corpus_job.done:  # beside the button, so it is in view
            waiting.show(state.corpus_job, "corpus", stop="Stop and keep what is done", whole=lambda: run.pace.step)
    if run and not run.is_of(entries, settings):
        which = "The results below are" if state.corpus_job.done else "The run in progress is"
        escaped_text.message(f"{which} of earlier documents or choices, not of those above. Run again.", "warning")
    if run or collection.uploads:
        unsaved.mark()


def _start(entries: Sequence[Record | Skipped], settings: Settings) -> None:
    """An unfinished run of the same inputs goes on, and tries again what failed."""
    from summarizers.corpus.in_memory import Run

    state, run = st.session_state, Run(entries, settings)
    if not settings.methods and not run.added:
        escaped_text.message("Choose at least one method.")
        return
    if (earlier := state.get("corpus_run")) and earlier.is_of(entries, settings) and not earlier.finished:
        if not state.corpus_job.done:
            return
        run = earlier
    if job := waiting.start("corpus", run.steps(), PATIENCE):
        state.corpus_run, state.corpus_job = run, job
        st.rerun()
