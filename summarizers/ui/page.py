"""The page: paste, compare, read."""

import streamlit as st

from summarizers.export.wording import DISCLAIMER
from summarizers.ui import corpus, lessons, single, study

VIEWS = {"One text": single.show, "Many documents": corpus.show, "Rating studies": study.show, "Lessons": lessons.show}
STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 2.4rem clamp(1rem, 3vw, 3rem) 4rem; max-width: 1680px }
[data-testid="stHeader"] { background: none; pointer-events: none }
[data-testid="stHeader"] button { pointer-events: auto }
[data-testid="stHeaderActionElements"], [data-testid="stStatusWidget"] { display: none }
/* While a tab is fetched or changes its height, the page must not jump. */
[class*="-details-"] [role="tabpanel"] { min-height: 54rem }
[data-stale="true"] { opacity: 1 !important }
</style>"""


def show() -> None:
    st.set_page_config("Second Opinion", layout="wide")
    st.html(STYLE)
    if study.show_rater():
        return
    st.title("Second Opinion")
    st.caption(f"Summaries of medical text, side by side. Your text stays on this computer. {DISCLAIMER}")
    # Every tab is drawn on every run: Streamlit forgets the state of a widget that is not.
    for tab, view in zip(st.tabs(list(VIEWS), key="view"), VIEWS.values(), strict=True):
        with tab:
            view()
