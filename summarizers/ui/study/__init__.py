"""Rating studies on the page. A key is always needed, because behind a proxy every visitor looks local."""

from typing import TYPE_CHECKING

import streamlit as st

from summarizers.errors import UserError
from summarizers.study import keys
from summarizers.ui import escaped_text

if TYPE_CHECKING:
    from summarizers.engine.comparison import Comparison
    from summarizers.engine.jobs import Job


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


def show_rater() -> bool:
    """Whether the visitor came by a rater's link, and so must be shown nothing else."""
    if (key := st.query_params.get(keys.RATER)) is None:
        return False
    from summarizers.ui.study import rater

    rater.show(key)
    return True


def rated_blind(comparison: "Comparison", job: "Job") -> bool:
    """Shows the blind form, and says whether the methods may now be named."""
    from summarizers.ui.study import blind

    return blind.show(comparison, job)
