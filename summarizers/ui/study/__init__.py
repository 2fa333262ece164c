"""Rating studies on the page. A key is always needed, because behind a proxy every visitor looks local."""

import streamlit as st

from summarizers.errors import UserError
from summarizers.study import keys
from summarizers.ui import escaped_text


@st.fragment
def show() -> None:
    if not keys.is_organiser(st.query_params.get(keys.ORGANISER)):
        st.info(
            "Rating studies open with the organiser's link, which is printed when the server starts and by "
            "`second-opinion study key`. If you are a rater, open the link that you were sent."
        )
        return
    from summarizers.ui.study import organiser

    try:
        organiser.show()
    except UserError as error:
        escaped_text.message(str(error))
