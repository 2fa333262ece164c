"""The page: paste, compare, read."""

import streamlit as st

from summarizers.export.wording import DISCLAIMER
from summarizers.study import keys
from summarizers.ui import corpus, lessons, single, study

VIEWS = {"One text": single.show, "Many documents": corpus.show, "Rating studies": study.show, "Lessons": lessons.show}
STYLE = """<style>
[data-testid="stMainBlockContainer"] { padding: 2.4rem clamp(1rem, 3vw, 3rem) 4rem; max-width: 1680px }
[data-testid="stHeader"] { background: none; pointer-events: none }
[data-testid="stHeader"] button { pointer-events: auto }
[data-testid="stHeaderActionElements"], [data-testid="stStatusWidget"] { display: none }
/* While a tab is fetched or changes its height, the page must not jump. */
[class*="-details-"] [role="tabpanel"] { min-height: 54rem }
/* A hidden view keeps its layout, which for a long text takes a fifth of a second to make again. */
@supports (content-visibility: hidden) {
  .st-key-view > div > [data-st-inactive] { display: block; content-visibility: hidden; padding: 0 }
}
[data-testid="stElementContainer"]:has(script) { display: none }
[data-stale="true"] { opacity: 1 !important }
</style>"""
# A caret that is left behind in a hidden view makes Chromium walk all of that view's text.
SCRIPT = """<script>
for (const kind of ["click", "focusin"]) {
  addEventListener(kind, ({ target }) => target.closest?.("[role=tab]") && getSelection().removeAllRanges(), true);
}
</script>"""


def hide_error(error: Exception) -> bool:
    """An exception's message may quote the user's text."""
    st.error(f"The page could not be drawn ({type(error).__name__}). Your text has not left this computer.")
    return True


def show() -> None:
    st.set_page_config("Second Opinion", layout="wide")
    st.html(STYLE)
    if (key := st.query_params.get(keys.RATER)) is not None:  # a rater is shown nothing else
        from summarizers.ui.study.rating import show_queue

        show_queue(key)
        return
    st.html(SCRIPT, unsafe_allow_javascript=True)
    st.title("Second Opinion")
    st.caption(f"Medical summaries, side by side. Your text stays on the computer that runs this page. {DISCLAIMER}")
    # Every tab is drawn on every run: Streamlit forgets the state of a widget that is not.
    for tab, view in zip(st.tabs(list(VIEWS), key="view"), VIEWS.values(), strict=True):
        with tab:
            view()
