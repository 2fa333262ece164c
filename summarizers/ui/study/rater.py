"""What a rater's link opens: their queue, and nothing else."""

import streamlit as st

from summarizers.errors import UserError
from summarizers.study import queue
from summarizers.ui import escaped_text
from summarizers.ui.study import form

STYLE = '<style>body [data-testid="stMainBlockContainer"] { padding: .9rem 1.2rem 0 }</style>'


@st.fragment  # a fragment's runs wait for each other, where the page's would overlap
def show(key: str) -> None:
    state = st.session_state
    st.html(STYLE)
    if state.get("rater_key") != key:
        try:
            page = queue.resume(key)
        except UserError as error:
            escaped_text.message(str(error))
            return
        state.rater_key = key
        state.sitting = form.Sitting(page, lambda sent: queue.save(key, sent.position, sent.changes, sent.then))
    form.show(state.sitting, "rating", stored=True)
