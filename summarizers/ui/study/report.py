"""A study's results, which stay hidden until asked for: the organiser may be a rater too."""

from functools import partial
from typing import TYPE_CHECKING

import streamlit as st

from summarizers.study import store
from summarizers.study.model import Study
from summarizers.ui import escaped_text
from summarizers.ui.study import downloads

if TYPE_CHECKING:
    from summarizers.export.table import Table

Report = tuple[list[str], dict[str, list["Table"]]]


def show(number: int) -> None:
    reports: dict[int, Report] = st.session_state.setdefault("study_report", {})
    bar = st.container(horizontal=True, vertical_alignment="center")
    bar.subheader("Results", anchor=False, width="stretch")
    buttons = bar.container(horizontal=True, width="content")
    label = "Update" if number in reports else "Unblind and show results"
    if bar.button(label, key="study-unblind"):
        with st.spinner("Working out the results"):
            st.session_state.study_report = {number: _work_out(number)}
        st.rerun()
    if number not in reports:
        st.caption("Results name the methods. If you are a rater too, finish rating first.")
        return
    from summarizers.study.exports import FORMATS, html
    from summarizers.ui.results_view import show_html

    (extent, *cautions), sections = reports[number]
    escaped_text.plain(extent)
    if not sections:
        return
    with buttons:
        for extension in FORMATS:
            downloads.button(extension.upper(), number, extension, partial(_file, extension))
    if cautions:
        escaped_text.message(" ".join(cautions), "warning")
    for tab, (title, tables) in zip(st.tabs(list(sections)), sections.items(), strict=True):
        with tab:
            show_html(html.section(tables), key=f"study-{title}")


def _work_out(number: int) -> Report:
    from summarizers.study.results import Results
    from summarizers.study.tables import overview, sections

    results = Results(store.load(number))
    return overview(results), sections(results) if results.ratings else {}


def _file(extension: str, study: Study) -> bytes:
    from summarizers.study.exports import FORMATS
    from summarizers.study.results import Results

    return FORMATS[extension](Results(study))
