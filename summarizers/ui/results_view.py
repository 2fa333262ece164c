"""The component that shows our own escaped HTML, with its links between summary and source."""

import streamlit as st
from markupsafe import Markup

from summarizers.export.markup import asset
from summarizers.export.results_view import SCRIPT, STYLE, ResultsView
from summarizers.export.table import Table

_component = st.components.v2.component("results_view", css=str(STYLE), js=str(SCRIPT + asset("ui/results_view.js")))


def show_view(view: ResultsView, key: str) -> int | None:
    """The number of the document whose button has just been clicked in it, if any."""
    return _component(data=view, key=key, on_opened_change=lambda: None).opened


def show_html(*parts: Table | str | None, key: str) -> int | None:
    """A string that is not `Markup` is shown as text."""
    return show_view({"frame": Markup().join(filter(None, parts)), "slots": {}}, key)
