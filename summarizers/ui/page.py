"""The page: paste, compare, read."""

import streamlit as st
from markupsafe import Markup

from summarizers.export.markup import asset
from summarizers.export.wording import DISCLAIMER, listed
from summarizers.server import access
from summarizers.study import keys
from summarizers.ui import chat, corpus, lessons, single, study

VIEWS = {"One text": single.show, "Many documents": corpus.show, "Rating studies": study.show, "Lessons": lessons.show}
STYLE, SCRIPT = f"<style>{asset('ui/page.css')}</style>", f"<script>{asset('ui/page.js')}</script>"
MASTHEAD = Markup('<header class="masthead"><h1>Second Opinion</h1><p><span>{}</span>\n{}</p></header>')
STAYS = "Medical summaries, side by side. Your text stays on the computer that runs this page."


def hide_error(error: Exception) -> bool:
    """An exception's message may quote the user's text."""
    kept = "" if chat.destinations() else " Your text has not left this computer."
    st.error(f"The page could not be drawn ({type(error).__name__}).{kept}")
    return True


def show() -> None:
    st.set_page_config("Second Opinion", layout="wide")
    st.html(STYLE)
    if (key := st.query_params.get(keys.RATER)) is not None:  # a rater is shown nothing else
        from summarizers.ui.study.rating import show_queue

        show_queue(key)
        return
    st.html(SCRIPT, unsafe_allow_javascript=True)
    places = chat.destinations()
    st.html(MASTHEAD.format(f"A chat model here sends text to {listed(places)}." if places else STAYS, DISCLAIMER))
    if access.raters_only and not access.admits(access.visitors_pass()):
        st.info("This server is for a rating study. Open the link that you were sent.")
        return
    # Every tab is drawn on every run: Streamlit forgets the state of a widget that is not.
    for tab, view in zip(st.tabs(list(VIEWS), key="view"), VIEWS.values(), strict=True):
        with tab:
            view()
