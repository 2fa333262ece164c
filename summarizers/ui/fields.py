"""Widgets whose value the page sets too. `st.session_state[name]` is the value.

A browser sends every widget's value with each click. If it has not yet heard that the page changed one, the old value
comes back as if the user had entered it. So a value that the page sets gets a new widget, and the old one is ignored.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st


def put(name: str, value: object) -> None:
    state = st.session_state
    if name not in state or state[name] != value:
        state[name], state[f"{name}-version"] = value, state.get(f"{name}-version", 0) + 1


def bound(name: str, then: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The widget's `key` and `on_change`."""
    state = st.session_state
    version = state[f"{name}-version"]
    key = f"{name}-{version}"

    def entered() -> None:
        if state[f"{name}-version"] == version:
            state[name] = state[key]
            then()

    return {"key": key, "on_change": entered}
