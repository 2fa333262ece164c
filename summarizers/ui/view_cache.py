"""What was drawn for a comparison, kept for its visitor as long as the comparison is."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st

from summarizers.engine.comparison import Comparison

Drawn = TypeVar("Drawn")


def kept(comparison: Comparison, name: Hashable, draw: Callable[[], Drawn]) -> Drawn:
    """For a comparison that has ended. None is not kept."""
    drawn: dict[Hashable, Any] = st.session_state.setdefault("drawn", WeakKeyDictionary()).setdefault(comparison, {})
    if drawn.get(name) is None:
        drawn[name] = draw()
    return drawn[name]
