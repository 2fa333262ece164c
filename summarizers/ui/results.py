"""A comparison's results, drawn as they arrive. Nothing here starts or stops a model, except the Stop button."""

import json

import streamlit as st

from summarizers.engine.comparison import Comparison
from summarizers.engine.jobs import Job
from summarizers.export import results_view, sheets
from summarizers.export.records import to_json
from summarizers.export.report import to_html
from summarizers.ui import details, escaped_text, waiting
from summarizers.ui.results_view import show_view
from summarizers.ui.view_cache import cached


def show(comparison: Comparison, job: Job | None, key: str) -> None:
    if job and not job.done:
        waiting.show(job, key, live=lambda: show_view(results_view.draw(comparison, running=True), f"{key}-results"))
        return
    with st.container():  # in the same place as while it ran, so that the view keeps its scrolling and focus
        with st.container(horizontal=True, horizontal_alignment="right", gap="xsmall", key=f"{key}-tools"):
            _downloads(comparison, key)
        show_view(cached(comparison, "view", lambda: results_view.draw(comparison)), f"{key}-results")
    if job and job.error:
        escaped_text.message(job.error)
    if any(result.assessment for result in comparison.results):
        details.show(comparison, key)


def _downloads(comparison: Comparison, key: str) -> None:
    for label, extension, make in (
        ("JSON", "json", lambda: json.dumps(to_json(comparison), ensure_ascii=False, indent=1)),
        ("CSV", "csv", lambda: sheets.to_csv(sheets.result_rows(to_json(comparison)))),
        ("HTML report", "html", lambda: to_html(comparison)),
    ):
        st.download_button(label, make, f"second-opinion.{extension}", on_click="ignore", key=f"{key}-{extension}")
