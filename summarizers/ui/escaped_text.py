"""Streamlit's alerts and labels render Markdown, so whatever a user typed or named is shown through these."""

from typing import Literal

import streamlit as st
from markupsafe import Markup

_TINTS = {"error": "#d5302e", "warning": "#c98500", "info": "#1f97a8"}


def message(text: str, kind: Literal["error", "warning", "info"] = "error") -> None:
    tint = _TINTS[kind]
    style = f"padding:.6rem .9rem;border-left:4px solid {tint};border-radius:.4rem;background:{tint}1f"
    role = "alert" if kind == "error" else "status"
    st.html(Markup('<div role="{}" style="{};overflow-wrap:anywhere">{}</div>').format(role, style, text))


def plain(text: str) -> None:
    st.html(Markup('<div style="white-space:pre-wrap;overflow-wrap:anywhere;font-size:.9rem">{}</div>').format(text))
