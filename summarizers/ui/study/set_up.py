"""Turns a finished comparison into a stored study, or brings in an exported one."""

from typing import TYPE_CHECKING

import streamlit as st

from summarizers.study import archive, store
from summarizers.study.model import Wording
from summarizers.text.readers import Skipped
from summarizers.ui import escaped_text
from summarizers.ui.study.rubric_editor import edit_rubric

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison

WORDINGS: dict[Wording, str] = {"repaired": "After repair by the fact check", "raw": "Raw, as the model wrote them"}


def create() -> int | None:
    """The number of the study that has just been made, if any."""
    state = st.session_state
    finished = {
        "Many documents": state.corpus_run.documents() if "corpus_job" in state and state.corpus_job.done else [],
        "One text": [state.comparison] if "comparison" in state and state.job.done else [],
    }
    compared = {view: [each for each in run if not isinstance(each, Skipped)] for view, run in finished.items()}
    if not (runs := {view: run for view, run in compared.items() if run}):
        st.info("First run a comparison under “One text” or “Many documents”. Its summaries become the study.")
        return None
    from summarizers.study.create import create_study, offered

    left, right = st.columns(2, gap="large")
    name = left.text_input("Name of the study", placeholder="Raters do not see it", key="study-name")
    raters = left.text_area("Raters, one a line", key="study-raters")
    view = right.radio(
        "Documents", runs, format_func=lambda view: f"{view} ({len(runs[view])})", horizontal=True, key="study-view"
    )
    titles = {method: title for comparison in runs[view] for method, title in offered(comparison).items()}
    chosen = right.multiselect("Summaries to rate", titles, list(titles), titles.__getitem__)
    with right:
        wording = _wording(runs[view])
    with st.expander("Rubric: what raters are asked"):
        rubric = edit_rubric()
    escaped_text.message(
        "Creating a study stores its documents, summaries and answers on this computer until you delete it. "
        "Raters read the full text of each document.",
        "info",
    )
    if not st.button("Create the study", type="primary"):
        return None
    names = [rater.strip() for rater in raters.splitlines() if rater.strip()]
    without = [method for method in titles if method not in chosen]
    return store.add(create_study(name.strip(), finished[view], names, rubric(), without=without, wording=wording))


def _wording(comparisons: list["Comparison"]) -> Wording:
    if not any(result.summary.raw is not None for comparison in comparisons for result in comparison.results):
        return "repaired"
    return st.radio("Abstractive summaries", WORDINGS, format_func=WORDINGS.__getitem__, key="study-wording")


def restore() -> int | None:
    file = st.file_uploader("An exported study", "json", key="study-file")
    st.caption("It is stored on this computer as a new study, with new links. No other study is changed.")
    if not st.button("Import", disabled=not file) or not file:
        return None
    file.seek(0)
    return store.add(archive.from_archive(file))
