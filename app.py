"""`streamlit run app.py` starts the page, as `second-opinion serve` does."""

import streamlit as st

from summarizers.server import launch, privacy
from summarizers.ui import waiting
from summarizers.ui.page import show

privacy.enforce()
app = st.App(show, routes=[waiting.route()], lifespan=launch.lifespan, on_script_error=privacy.hide_error)
