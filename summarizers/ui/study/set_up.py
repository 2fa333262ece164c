"""Turns a finished comparison into a stored study, or brings in an exported one."""

from typing import TYPE_CHECKING

import streamlit as st

from summarizers.study import store
from summarizers.study.model import Wording
from summarizers.ui import corpus, escaped_text
from summarizers.ui.study.rubric_editor import edit_rubric

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison

WORDINGS: dict[Wording, str] = {"repaired": "After repair by the fact check", "raw": "Raw, as the model wrote them"}


def create() -> int | None:
    """The number of the study that has just been made, if any."""
    state = st.session_state
    single = [state.comparison] if "comparison" in state and state.job.done else []
    runs = {view: run for view, run in (("Many documents", corpus.finished()), ("One text", single)) if run}
    if not runs:
        st.info("First run a comparison under “One text” or “Many documents”. Its summaries become the study.")
        return None
    from summarizers.study.create import freeze, offered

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
    skipped = _skipped() if view == "Many documents" else []
    return store.add(
        freeze(name.strip(), runs[view], names, rubric(), without=without, wording=wording, left_out=skipped)
    )


def _wording(comparisons: list["Comparison"]) -> Wording:
    if not any(result.summary.raw is not None for comparison in comparisons for result in comparison.results):
        return "repaired"
    return st.radio("Abstractive summaries", WORDINGS, format_func=WORDINGS.__getitem__, key="study-wording")


def _skipped() -> list[str]:
    run = st.session_state.corpus_run
    skipped = [f"{outcome['id']}: {outcome['skipped']}" for outcome in run.outcomes if "skipped" in outcome]
    return skipped + [f"{entry.id}: The run was stopped before it." for entry in run.entries[len(run.outcomes) :]]


def restore() -> int | None:
    file = st.file_uploader("An exported study", "json", key="study-file")
    st.caption("It is stored on this computer as a new study, with new links. No other study is changed.")
    if not st.button("Import", disabled=not file) or not file:
        return None
    from summarizers.study.archive import from_archive

    file.seek(0)
    return store.add(from_archive(file))
