"""A comparison's results, drawn as they arrive. Nothing here starts or stops a model, except the Stop button."""

import json
from pathlib import Path

import streamlit as st

from summarizers.comparison import Comparison
from summarizers.export import board, charts, sheets, wording
from summarizers.export.records import to_json
from summarizers.export.report import to_html
from summarizers.export.tables import concepts_table, measures_table, terms_table
from summarizers.jobs import Job
from summarizers.ui import safe

POLL_SECONDS = 0.25
PLOT_OPTIONS = {"displayModeBar": False}
_SCRIPT = board.SCRIPT + (Path(__file__).parent / "board.js").read_text("utf-8")
_board = st.components.v2.component("board", css=board.STYLE, js=_SCRIPT)


def show(comparison: Comparison, job: Job | None, key: str) -> None:
    running = bool(job and not job.done)

    @st.fragment(run_every=POLL_SECONDS if running else None)
    def live() -> None:
        if running and job and job.done:
            st.rerun()
        with st.container(horizontal=True, vertical_alignment="center", height=56, border=False):
            if running and job:
                st.progress(job.step.share or 0.0, job.step.label)
                st.button("Stop", on_click=job.cancel, key=f"{key}-stop")
            else:
                _downloads(comparison, key)
        _board(data=board.draw(comparison, running), key=f"{key}-board")

    live()
    if job and job.error:
        safe.message(job.error)
    if not running and any(result.assessment for result in comparison.results):
        _details(comparison, key)


def _downloads(comparison: Comparison, key: str) -> None:
    st.subheader("Summaries", anchor=False, width="stretch")
    for label, extension, make in (
        ("JSON", "json", lambda: json.dumps(to_json(comparison), ensure_ascii=False, indent=1)),
        ("CSV", "csv", lambda: sheets.to_csv(sheets.result_rows(to_json(comparison)))),
        ("HTML report", "html", lambda: to_html(comparison)),
    ):
        # Streamlit keeps a download in memory under a hash of its content, until its visitor leaves.
        st.download_button(label, make, f"second-opinion.{extension}", on_click="ignore", key=f"{key}-{extension}")


@st.fragment
def _details(comparison: Comparison, key: str) -> None:
    scores, concepts, reliability = st.tabs(["Scores", "Medical concepts", "How far to trust the check"])
    with scores:
        if comparison.reference:
            part = st.segmented_control(
                "ROUGE against the reference", charts.PARTS, default="F1", required=True, key=f"{key}-part"
            )
            st.plotly_chart(charts.rouge_chart(comparison, part), config=PLOT_OPTIONS, key=f"{key}-rouge")
            st.caption(wording.ABOUT_ROUGE)
        else:
            st.info(wording.NO_ROUGE)
        _table(measures_table(comparison), f"{key}-measures")
        if figure := charts.overlap_chart(comparison):
            st.plotly_chart(figure, config=PLOT_OPTIONS, key=f"{key}-overlap")
    with concepts:
        _table(concepts_table(comparison) + terms_table(comparison), f"{key}-concepts")
    with reliability:
        _table(wording.reliability(), f"{key}-reliability")


def _table(html: str, key: str) -> None:
    _board(data={"frame": html, "slots": {}}, key=key)
