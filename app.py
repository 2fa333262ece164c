"""`streamlit run app.py` starts the page, as `second-opinion serve` does."""

import streamlit as st

from summarizers.server import launch, patches
from summarizers.ui import waiting
from summarizers.ui.page import hide_error, show

patches.apply()
app = st.App(show, routes=[waiting.route()], lifespan=launch.lifespan, on_script_error=hide_error)
