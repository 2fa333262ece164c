"""What lies under a finished comparison's summaries. Only the open tab is drawn."""

import secrets
import weakref

import streamlit as st

from summarizers.engine.comparison import Comparison
from summarizers.export import charts, measures, wording
from summarizers.ui import explain, waiting
from summarizers.ui.results_view import show_html
from summarizers.ui.view_cache import cached


@st.fragment
def show(comparison: Comparison, key: str) -> None:
    views = {
        "Scores": _scores,
        "How it worked": explain.show_internals,
        **({"What ROUGE counted": explain.show_rouge} if comparison.reference else {}),
        "Medical concepts": _concepts,
        "How far to trust the check": _reliability,
    }
    # A new comparison gets new tabs, and so starts at the scores and computes no view.
    token = cached(comparison, "token", secrets.token_hex)
    tabs = st.tabs(list(views), key=f"{key}-details-{token}", on_change="rerun")
    for tab, view in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                view(comparison, key)


def _scores(comparison: Comparison, key: str) -> None:
    if comparison.reference:
        part = st.segmented_control(
            "ROUGE against the reference",
            charts.PARTS,
            default="F1",
            required=True,
            key=f"{key}-part",
            persist_state="session",
        )
        bars = cached(comparison, ("rouge", part), lambda: charts.rouge_chart(comparison, part))
        st.plotly_chart(bars, config=charts.PLOT_OPTIONS, key=f"{key}-rouge")
        st.caption(wording.ABOUT_ROUGE)
        _bertscore(comparison, f"{key}-bertscore")
    else:
        st.info(wording.NO_ROUGE)
    makers = measures.measures_table, measures.overlap_table
    show_html(*cached(comparison, "measures", lambda: [make(comparison) for make in makers]), key=f"{key}-measures")


def _bertscore(comparison: Comparison, key: str) -> None:
    """It takes seconds, and a large download, so it waits to be asked for."""
    asked = cached(comparison, "BERTScore was asked for", list[bool])
    if any(result.assessment and not result.assessment.bertscore for result in comparison.results):
        if not asked:
            st.button("Add BERTScore", help=measures.BERTSCORE_HELP, on_click=asked.append, args=[True], key=key)
            return
        if not waiting.compute(key, weakref.ref(comparison), lambda: bool(comparison.add_bertscore()), "heavy"):
            return
    show_html(measures.bertscore_table(comparison), key=f"{key}-table")


def _concepts(comparison: Comparison, key: str) -> None:
    show_html(measures.concepts_table(comparison), measures.terms_table(comparison), key=f"{key}-concepts")


def _reliability(comparison: Comparison, key: str) -> None:
    show_html(measures.reliability_table(comparison), key=f"{key}-reliability")
