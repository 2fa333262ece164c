"""What was drawn for a comparison, kept for its visitor as long as the comparison is."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st

Drawn = TypeVar("Drawn")


def cached(comparison: object, name: Hashable, draw: Callable[[], Drawn]) -> Drawn:
    """For a comparison that has ended. None is not cached."""
    drawn: dict[Hashable, Any] = st.session_state.setdefault("drawn", WeakKeyDictionary()).setdefault(comparison, {})
    if drawn.get(name) is None:
        drawn[name] = draw()
    return drawn[name]
