"""A corpus run's finding, tables, plots and exports."""

import json

import streamlit as st
from markupsafe import Markup

from summarizers.corpus import charts, exports, tables
from summarizers.corpus.in_memory import Run
from summarizers.corpus.outcome import label
from summarizers.engine.comparison import Comparison
from summarizers.engine.jobs import Job
from summarizers.export import wording
from summarizers.export.charts import PLOT_OPTIONS
from summarizers.export.measures import BERTSCORE_HELP
from summarizers.export.records import Json
from summarizers.metrics.scores import DEFAULT_METRIC, METRICS
from summarizers.ui import escaped_text, results, waiting
from summarizers.ui.results_view import show_html

FINDING = Markup(
    '<p role="status" style="margin:0;max-width:62rem;font-size:1.2rem;font-weight:600">{}</p>'
    '<p style="margin:.3rem 0 0;max-width:62rem;opacity:.8">{}</p>'
)
# It runs once for each job, unless the visitor is typing. The height leaves room to scroll before the tables are drawn.
INTO_VIEW = Markup("""<style>.st-key-corpus-report {{ min-height: 92vh; outline: none; scroll-margin: 2.5rem }}</style>
<script>for (const report of document.querySelectorAll(".st-key-corpus-report")) {{
  if (window.corpusJobShown === "{0}" || document.activeElement.matches("textarea, input")) break;
  window.corpusJobShown = "{0}";
  report.tabIndex = -1;
  report.focus({{ preventScroll: true }});
  report.scrollIntoView();
}}</script>""")


def show(run: Run, job: Job) -> None:
    st.divider()
    with st.container(key="corpus-report"):
        if job.error:
            escaped_text.message(job.error)
        if stopped := run.summary["stopped"]:
            kept = " The results are for those." if run.outcomes else ""
            escaped_text.message(f"{stopped}{kept} Run again to go on with the rest.", "warning")
        if run.outcomes:
            _report(run)
    st.html(INTO_VIEW.format(job.token), unsafe_allow_javascript=True)


@st.fragment
def _report(run: Run) -> None:
    summary, scored = run.summary, bool(run.tally.with_reference)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Results", anchor=False, width="stretch")
        _downloads(run)
    finding = st.container()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        metric = _choose_metric(summary, scored)
        _offer_bertscore(run)
    answer, *caveats = summary["findings"][metric]
    finding.html(FINDING.format(answer, " ".join(line for line in caveats if line != summary["stopped"])))
    opened = show_html(tables.left_out_html(summary, run.outcomes), key="corpus-left-out")
    # All four are drawn, so that changing between them needs no run of the page.
    overview, differences, plots, by_document = st.tabs(
        ["Methods", "Differences", "Plots", "Documents and worst cases"], key="corpus-view"
    )
    with overview:
        show_html(tables.scores_table(summary, metric), tables.facts_table(summary, metric), key="corpus-methods")
        st.caption(wording.ABOUT_ROUGE if scored else wording.NO_ROUGE)
    with differences:
        if (pairs := tables.pairs_table(summary, metric)).rows:
            show_html(pairs, key="corpus-pairs")
        else:
            st.caption("Differences need two methods, and documents with a reference.")
    with plots:
        _plots(run, metric)
    with by_document:
        opened = show_html(tables.documents_html(summary, run.outcomes, metric), key="corpus-documents") or opened
    if opened in run.by_number:
        _side_by_side(opened, label(run.outcomes[opened - 1]), run.by_number[opened])


def _choose_metric(summary: Json, scored: bool) -> str:
    """Without references nothing is ranked unless asked for: the easiest summary to read is not the best."""
    if not (metrics := tables.scored_by(summary)):
        return DEFAULT_METRIC
    chosen = st.segmented_control(
        "Rank by",
        metrics,
        default=DEFAULT_METRIC if DEFAULT_METRIC in metrics else None,
        required=scored,
        format_func=lambda name: METRICS[name].title,
        key="corpus-metric",
    )
    return chosen if chosen and chosen in metrics else DEFAULT_METRIC


def _offer_bertscore(run: Run) -> None:
    if not (run.without_bertscore and st.button("Add BERTScore", help=BERTSCORE_HELP, key="corpus-bertscore")):
        return
    if job := waiting.start("corpus", run.bertscore_steps(), st.session_state.corpus_job.patience):
        st.session_state.corpus_job = job
        st.rerun()


def _plots(run: Run, metric: str) -> None:
    if metric in tables.scored_by(run.summary):
        left, right = st.columns(2, gap="large")
        left.plotly_chart(charts.spread_chart(run.tally, metric), config=PLOT_OPTIONS, key="corpus-box")
        right.plotly_chart(charts.time_chart(run.summary, metric), config=PLOT_OPTIONS, key="corpus-time")
    show_html(tables.positions_table(run.summary), key="corpus-positions")


def _downloads(run: Run) -> None:
    summary, outcomes = run.summary, list(run.outcomes)  # the run may go on
    for extension, make in (
        ("xlsx", lambda: exports.to_xlsx(summary, outcomes)),
        ("csv", lambda: b"".join(exports.csv_lines(summary, outcomes))),
        ("json", lambda: json.dumps(summary | {"results": outcomes}, indent=1)),
    ):
        name = f"second-opinion-corpus.{extension}"
        st.download_button(extension.upper(), make, name, on_click="ignore", key=f"corpus-{extension}")


@st.dialog("Side by side", width="large")
def _side_by_side(number: int, name: str, comparison: Comparison) -> None:
    escaped_text.plain(name)
    if comparison.reference:
        with st.expander("Reference"):
            escaped_text.plain(comparison.reference)
    results.show(comparison, None, f"corpus-document-{number}")
