"""Turns a finished comparison into a stored study, or brings in an exported one.

What was entered stays for the visit, whatever is compared meanwhile. The same entries never make a second study.
"""

from collections.abc import Callable, Sequence
from textwrap import shorten
from typing import TYPE_CHECKING, NamedTuple

import streamlit as st

from summarizers.export.wording import counted
from summarizers.study import archive, store
from summarizers.study.model import Study, Wording
from summarizers.study.rubric import Rubric, rater_names
from summarizers.text.readers import Skipped
from summarizers.ui import escaped_text
from summarizers.ui.study.rubric_editor import edit_rubric, kept

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison

WORDINGS: dict[Wording, str] = {"repaired": "After repair by the fact check", "raw": "Raw, as the model wrote them"}


class Finished(NamedTuple):
    job: str
    documents: Sequence["Comparison | Skipped"]
    texts: int = 1  # without repeats

    @property
    def compared(self) -> list["Comparison"]:
        return [each for each in self.documents if not isinstance(each, Skipped)]


class Draft(NamedTuple):
    job: str  # that made the summaries
    name: str
    raters: tuple[str, ...]
    rubric: Rubric
    without: tuple[str, ...]
    wording: Wording


def create() -> int | None:
    """The number of the study that has just been asked for, if any."""
    if not (runs := _finished()):
        st.info("First run a comparison under “One text” or “Many documents”. Its summaries become the study.")
        return None
    from summarizers.study.create import create_study

    left, right = st.columns(2, gap="large")
    with left:
        name = st.text_input("Name of the study", placeholder="Raters do not see it", **kept("name")).strip()
        raters = rater_names(st.text_area("Raters, one a line or with commas", **kept("raters")))
        if raters:
            escaped_text.plain(f"{counted(len(raters), 'rater')}: {' · '.join(raters)}")
    with right:
        run = _chosen(runs)
        without, wording = _unchosen(run), _wording(run)
    with st.expander("Rubric: what raters are asked"):
        rubric = edit_rubric()
    escaped_text.message(
        "Creating a study stores its documents, summaries and answers on this computer until you delete it. "
        "Raters read the full text of each document.",
        "info",
    )
    if not st.button("Create the study", type="primary"):
        return None
    draft = Draft(run.job, name, raters, rubric(), without, wording)
    return _once(draft, lambda: create_study(name, run.documents, raters, rubric(), without=without, wording=wording))


def restore() -> int | None:
    file = st.file_uploader("An exported study", "json", key="study-file")
    st.caption("It is stored on this computer as a new study, with new links. No other study is changed.")
    if not st.button("Import", disabled=not file) or not file:
        return None
    file.seek(0)
    return _once(file.file_id, lambda: archive.from_archive(file))


def _once(inputs: Draft | str, make: Callable[[], Study]) -> int:
    # A plain dict: Streamlit may end a run wherever it touches the session's state, and forget a study just stored.
    made: dict[Draft | str, int] = st.session_state.setdefault("study_made", {})
    if made.get(inputs) not in store.plans():
        made[inputs] = store.add(make())
    return made[inputs]


def _finished() -> dict[str, Finished]:
    state, runs = st.session_state, {}
    if "corpus_job" in state and state.corpus_job.done:
        corpus = state.corpus_run
        runs["Many documents"] = Finished(state.corpus_job.token, corpus.documents(), corpus.tally.documents)
    if "comparison" in state and state.job.done:
        runs["One text"] = Finished(state.job.token, [state.comparison])
    return {view: run for view, run in runs.items() if run.compared}


def _chosen(runs: dict[str, Finished]) -> Finished:
    """A lone run was never chosen, so it does not keep its place when a corpus joins it."""
    labels = {view: f"{view} ({run.texts})" for view, run in runs.items()}
    run = runs[
        st.radio("Documents", runs, format_func=labels.__getitem__, horizontal=True, **kept(f"view-{len(runs)}"))
    ]
    # The boxes of its own tab may hold another text by now.
    opening = shorten(run.compared[0].document.text[:400], 80, placeholder="…")
    escaped_text.plain(f"As last compared. {'The first' if run.texts > 1 else 'It'} starts “{opening}”")
    return run


def _unchosen(run: Finished) -> tuple[str, ...]:
    """A summary that was taken off the list stays off it when other methods are compared."""
    from summarizers.study.create import offered

    titles = {method: title for comparison in run.compared for method, title in offered(comparison).items()}
    dropped: set[str] = st.session_state.setdefault("study_dropped", set())
    usual = [method for method in titles if method not in dropped]
    chosen = st.multiselect(
        "Summaries to rate", titles, usual, titles.__getitem__, f"study-rated-{hash(tuple(titles))}"
    )
    dropped.update(titles)
    dropped.difference_update(chosen)
    return tuple(method for method in titles if method in dropped)


def _wording(run: Finished) -> Wording:
    if not any(result.summary.raw is not None for comparison in run.compared for result in comparison.results):
        return "repaired"
    return st.radio("Abstractive summaries", WORDINGS, format_func=WORDINGS.__getitem__, **kept("wording"))
