"""`streamlit run app.py` starts the page, as `second-opinion serve` does."""

import streamlit as st

from summarizers.ui import privacy, server, waiting
from summarizers.ui.page import show

privacy.enforce()
app = st.App(show, routes=[waiting.route()], lifespan=server.lifespan, on_script_error=privacy.hide_error)
