"""A study's downloads. A button outlives the run that drew it, so it asks for the organiser's pass when pressed."""

from collections.abc import Callable

import streamlit as st

from summarizers.errors import UserError
from summarizers.server import access
from summarizers.study import store
from summarizers.study.model import Study


def button(label: str, number: int, extension: str, make: Callable[[Study], bytes], hint: str | None = None) -> None:
    shown = access.visitors_pass()

    def content() -> bytes:
        if not access.admits(shown):
            raise UserError("A download was refused, because the organiser's key has been renewed.")
        return make(store.load(number))  # read anew, so that it lacks no answer given since

    # A press runs the view too, which closes it if the key has been renewed.
    st.download_button(label, content, f"second-opinion-study-{number}.{extension}", help=hint)
