"""Shows a corpus's documents in the board's style, and reports a click on one."""

import streamlit as st

from summarizers.corpus import documents
from summarizers.export import results_view

_SCRIPT = """
export default function ({ parentElement, data, setTriggerValue }) {
  const board = parentElement.querySelector(".board");
  if (board.shown !== data.html) board.innerHTML = board.shown = data.html;
  board.onclick = ({ target }) => target.dataset.document && setTriggerValue("opened", Number(target.dataset.document));
}"""
_component = st.components.v2.component(
    "documents", html='<div class="board"></div>', css=results_view.STYLE + documents.STYLE, js=_SCRIPT
)


def show_documents(html: str, key: str) -> int | None:
    """The number of the document that has just been clicked, if any."""
    return _component(data={"html": html}, key=key, on_opened_change=lambda: None).opened
