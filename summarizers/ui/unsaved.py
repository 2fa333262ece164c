"""Nothing is stored, so a reload would lose it all. While a mark is on the page, page.js has the browser ask first."""

import streamlit as st


def mark() -> None:
    st.html("<span data-unsaved></span>")
