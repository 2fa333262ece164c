"""`streamlit run app.py` starts the page, as `second-opinion serve` does."""

import streamlit as st
from starlette.middleware import Middleware

from summarizers.server import access, job_status, launch, patches
from summarizers.ui.page import hide_error, show

patches.apply()
app = st.App(
    show,
    routes=[job_status.route()],
    middleware=[Middleware(access.SignIn)],
    lifespan=launch.lifespan,
    on_script_error=hide_error,
)
