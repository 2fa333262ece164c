"""Widgets whose value the page sets too. `st.session_state[name]` is the value.

A browser sends every widget's value with each click. If it has not yet heard that the page changed one, the old value
comes back as if the user had entered it. So a value that the page sets gets a new widget, and the old one is ignored.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st


def put(name: str, value: object) -> None:
    state = st.session_state
    if name not in state or state[name] != value:
        state[name], state[f"{name}-version"] = value, state.get(f"{name}-version", 0) + 1


def bound(name: str, then: Callable[[], None] = lambda: None) -> dict[str, Any]:
    """The widget's `key` and `on_change`."""
    return {"key": _key(name), "on_change": partial(catch_up, name, then)}


def catch_up(name: str, then: Callable[[], None] = lambda: None) -> None:
    """Take what the user entered. Call it in each run too: a quick second click can cut `on_change` short."""
    state = st.session_state
    if (entered := state.get(_key(name), state[name])) != state[name]:
        state[name] = entered
        then()


def _key(name: str) -> str:
    return f"{name}-{st.session_state[f'{name}-version']}"
