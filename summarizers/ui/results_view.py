"""The component that shows our own escaped HTML, with its links between summary and source."""

from pathlib import Path

import streamlit as st

from summarizers.export import results_view

_SCRIPT = results_view.SCRIPT + (Path(__file__).parent / "board.js").read_text("utf-8")
show_board = st.components.v2.component("board", css=results_view.STYLE, js=_SCRIPT)


def show_html(markup: str, key: str) -> None:
    show_board(data={"frame": markup, "slots": {}}, key=key)
