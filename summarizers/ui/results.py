"""A comparison's results, drawn as they arrive. Nothing here starts or stops a model, except the Stop button."""

import json

import streamlit as st

from summarizers.comparison import Comparison
from summarizers.export import board, sheets
from summarizers.export.records import to_json
from summarizers.export.report import to_html
from summarizers.jobs import Job
from summarizers.ui import details, safe
from summarizers.ui.board import show_board

POLL_SECONDS = 0.25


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
        show_board(data=board.draw(comparison, running), key=f"{key}-board")

    live()
    if job and job.error:
        safe.message(job.error)
    if not running and any(result.assessment for result in comparison.results):
        details.show(comparison, key)


def _downloads(comparison: Comparison, key: str) -> None:
    st.subheader("Summaries", anchor=False, width="stretch")
    for label, extension, make in (
        ("JSON", "json", lambda: json.dumps(to_json(comparison), ensure_ascii=False, indent=1)),
        ("CSV", "csv", lambda: sheets.to_csv(sheets.result_rows(to_json(comparison)))),
        ("HTML report", "html", lambda: to_html(comparison)),
    ):
        # Streamlit keeps a download in memory under a hash of its content, until its visitor leaves.
        st.download_button(label, make, f"second-opinion.{extension}", on_click="ignore", key=f"{key}-{extension}")
