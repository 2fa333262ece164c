"""The rating form, for a rater's queue and for one blind round.

The browser sends each answer at once, and repeats it until the server says that it is kept.
"""

import secrets
from dataclasses import asdict
from typing import TYPE_CHECKING

import streamlit as st

from summarizers.engine.jobs import Job
from summarizers.errors import UserError
from summarizers.export.markup import asset
from summarizers.study import queue
from summarizers.ui import escaped_text, waiting
from summarizers.ui.view_cache import cached

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison
    from summarizers.study.blind_round import BlindRound

STYLE = '<style>body [data-testid="stMainBlockContainer"] { padding: .9rem 1.2rem 0 }</style>'
_SCRIPT = asset("ui/study/layout.js") + asset("ui/study/form.js")
_component = st.components.v2.component("rating", css=str(asset("ui/study/form.css")), js=str(_SCRIPT))


@st.fragment  # a fragment's runs wait for each other, where the page's would overlap
def show_queue(key: str) -> None:
    state = st.session_state
    st.html(STYLE)
    if state.get("rater_key") != key:
        try:
            page = queue.resume(key)
        except UserError as error:
            escaped_text.message(str(error))
            return
        state.rater_key = key
        state.sitting = queue.Sitting(
            page, lambda sent: queue.save(key, sent.position, sent.changes, sent.then, sent.comment_seen)
        )
    _form(state.sitting, "rating", stored=True)


def rated_blind(comparison: "Comparison", job: Job) -> bool:
    """Shows the blind form, and says whether the methods may now be named."""
    from summarizers.study.blind_round import BlindRound
    from summarizers.ui.results_view import show_html

    if not job.done:
        waiting.show(job, "blind", label="Writing the summaries. They appear together, without their names.")
        return False
    if not any(result.text for result in comparison.results):
        return True
    current, key = cached(comparison, "blind", lambda: (BlindRound(comparison), f"blind-{secrets.token_hex(4)}"))
    if current.revealed:
        show_html(current.unblinded(), key="blind-ratings")
    else:
        _rate(current, key)
    return current.revealed


@st.fragment
def _rate(current: "BlindRound", key: str) -> None:
    if current.revealed:
        st.rerun()
    _form(current.sitting, key, stored=False)


def _form(sitting: queue.Sitting, key: str, stored: bool) -> None:
    reply = {"page": asdict(sitting.page), "replyTo": sitting.reply_to, "problem": sitting.problem}

    def receive() -> None:
        if sent := st.session_state.get(key):  # a message that was sent again can arrive after its form has gone
            sitting.receive(sent.get("message"))

    _component(data={"key": key, "stored": stored, **reply}, key=key, on_message_change=receive)
