"""What lies under a finished comparison's summaries."""

import streamlit as st

from summarizers.comparison import Comparison
from summarizers.export import charts, wording
from summarizers.export.tables import concepts_table, measures_table, terms_table
from summarizers.ui.board import show_html


@st.fragment
def show(comparison: Comparison, key: str) -> None:
    scores, concepts, reliability = st.tabs(["Scores", "Medical concepts", "How far to trust the check"])
    with scores:
        if comparison.reference:
            part = st.segmented_control(
                "ROUGE against the reference", charts.PARTS, default="F1", required=True, key=f"{key}-part"
            )
            st.plotly_chart(charts.rouge_chart(comparison, part), config=charts.PLOT_OPTIONS, key=f"{key}-rouge")
            st.caption(wording.ABOUT_ROUGE)
        else:
            st.info(wording.NO_ROUGE)
        show_html(measures_table(comparison), f"{key}-measures")
        if figure := charts.overlap_chart(comparison):
            st.plotly_chart(figure, config=charts.PLOT_OPTIONS, key=f"{key}-overlap")
    with concepts:
        show_html(concepts_table(comparison) + terms_table(comparison), f"{key}-concepts")
    with reliability:
        show_html(wording.reliability(), f"{key}-reliability")
