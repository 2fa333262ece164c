"""The page: paste, compare, read."""

import streamlit as st

from summarizers.export.markup import asset
from summarizers.export.wording import DISCLAIMER
from summarizers.server import access
from summarizers.study import keys
from summarizers.ui import corpus, lessons, single, study

VIEWS = {"One text": single.show, "Many documents": corpus.show, "Rating studies": study.show, "Lessons": lessons.show}
STYLE, SCRIPT = f"<style>{asset('ui/page.css')}</style>", f"<script>{asset('ui/page.js')}</script>"
MASTHEAD = f"""<header class="masthead"><h1>Second Opinion</h1>
<p><span>Medical summaries, side by side. Your text stays on the computer that runs this page.</span>
{DISCLAIMER}</p></header>"""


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
    st.html(MASTHEAD)
    if access.raters_only and not access.admits(access.visitors_pass()):
        st.info("This server is for a rating study. Open the link that you were sent.")
        return
    # Every tab is drawn on every run: Streamlit forgets the state of a widget that is not.
    for tab, view in zip(st.tabs(list(VIEWS), key="view"), VIEWS.values(), strict=True):
        with tab:
            view()
