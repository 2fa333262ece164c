"""Rating studies on the page. A key is always needed, because behind a proxy every visitor looks local."""

import streamlit as st

from summarizers.errors import UserError
from summarizers.server import access
from summarizers.ui import escaped_text


@st.fragment
def show() -> None:
    if not access.admits(access.visitors_pass()):
        st.info(
            "Rating studies open with the organiser's link. The one that the server prints works once; "
            "`second-opinion study key` prints one that lasts. If you are a rater, open the link that you were sent."
        )
        return
    from summarizers.ui.study import organiser

    try:
        organiser.show()
    except UserError as error:
        escaped_text.message(str(error))
