"""A corpus run's progress, then its finding, tables, plots and exports."""

import json
from html import escape

import streamlit as st

from summarizers.corpus import charts, documents, sheet_rows, tables
from summarizers.corpus.in_memory import Run
from summarizers.corpus.summary import DEFAULT_METRIC
from summarizers.engine.comparison import Comparison
from summarizers.engine.jobs import Job
from summarizers.export import sheets, wording
from summarizers.export.charts import PLOT_OPTIONS
from summarizers.export.markup import table
from summarizers.export.tables import rouge_name
from summarizers.metrics.rouge import VARIANTS
from summarizers.ui import escaped_text, results, waiting
from summarizers.ui.corpus.documents import show_documents
from summarizers.ui.results_view import show_html


def show(run: Run, job: Job) -> None:
    st.divider()
    if not job.done:
        waiting.show(job, "corpus", stop="Stop and keep what is done", whole=lambda: run.pace.step)
        return
    if job.error:
        escaped_text.message(job.error)
    if run.summary["not_run"] and job.cancelled:
        kept = " The results are for those." * bool(run.outcomes)
        escaped_text.message(f"Stopped after {len(run.outcomes)} of {len(run.entries)} documents.{kept}", "warning")
    if run.outcomes:
        _report(run)


@st.fragment
def _report(run: Run) -> None:
    summary, scored = run.summary, bool(run.tally.with_reference)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Results", anchor=False, width="stretch")
        _downloads(run)
    finding = st.container()
    metric = DEFAULT_METRIC
    if scored:
        metric = st.segmented_control(
            "Rank by", VARIANTS, default=metric, required=True, format_func=rouge_name, key="corpus-metric"
        )
    answer, *caveats = summary["findings"][metric]
    finding.html(
        f'<p role="status" style="margin:0;max-width:62rem;font-size:1.2rem;font-weight:600">{escape(answer)}</p>'
        f'<p style="margin:.3rem 0 0;max-width:62rem;opacity:.8">{escape(" ".join(caveats))}</p>'
    )
    # All four are drawn, so that changing between them needs no run of the page.
    overview, differences, plots, by_document = st.tabs(
        ["Methods", "Differences", "Plots", "Documents and worst cases"], key="corpus-view"
    )
    with overview:
        shown = tables.scores_table(summary, metric), tables.facts_table(summary, metric)
        show_html("".join(table(*each) for each in shown), "corpus-methods")
        st.caption(wording.ABOUT_ROUGE if scored else wording.NO_ROUGE)
    with differences:
        if (pairs := tables.pairs_table(summary, metric)).rows:
            show_html(table(*pairs), "corpus-pairs")
        else:
            st.caption("Differences need two methods, and documents with a reference.")
    with plots:
        _plots(run, metric)
    with by_document:
        _documents(run, metric)


def _documents(run: Run, metric: str) -> None:
    worst = documents.worst_cases(run.summary, metric) if run.tally.with_reference else ""
    listed = documents.documents_table(run.summary, run.outcomes, metric)
    opened = show_documents(listed + worst, "corpus-documents")
    if opened in run.by_number:
        _side_by_side(opened, run.by_number[opened])


def _plots(run: Run, metric: str) -> None:
    if run.tally.with_reference:
        left, right = st.columns(2, gap="large")
        left.plotly_chart(charts.spread_chart(run.tally, metric), config=PLOT_OPTIONS, key="corpus-box")
        right.plotly_chart(charts.time_chart(run.summary, metric), config=PLOT_OPTIONS, key="corpus-time")
    show_html(charts.position_map(run.summary), "corpus-positions")


def _downloads(run: Run) -> None:
    summary, outcomes = run.summary, run.outcomes
    for extension, make in (
        ("xlsx", lambda: sheets.to_xlsx(sheet_rows.workbook(summary, outcomes))),
        ("csv", lambda: sheets.to_csv(sheet_rows.signed_rows(summary, outcomes))),
        ("json", lambda: json.dumps(summary | {"results": outcomes}, indent=1)),
    ):
        name = f"second-opinion-corpus.{extension}"
        st.download_button(extension.upper(), make, name, on_click="ignore", key=f"corpus-{extension}")


@st.dialog("Side by side", width="large")
def _side_by_side(number: int, comparison: Comparison) -> None:
    escaped_text.plain(f"{number}. {comparison.id}")
    if comparison.reference:
        with st.expander("Reference"):
            escaped_text.plain(comparison.reference)
    results.show(comparison, None, f"corpus-document-{number}")
