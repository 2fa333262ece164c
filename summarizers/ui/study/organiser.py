"""The organiser's view of the stored studies. Only `ui.study.show` calls it, once it has seen the key."""

from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from summarizers.errors import UserError
from summarizers.server import access
from summarizers.server.launch import LOOPBACK
from summarizers.study import archive, keys, store
from summarizers.study.model import Plan
from summarizers.ui import escaped_text
from summarizers.ui.study import downloads, report, set_up


def show() -> None:
    plans = store.plans()
    if plans:
        _choose(plans)
    # A new key closes both forms once they have been used.
    forms = st.container(key=f"study-forms-{max(plans, default=0)}")
    with forms.expander("New study", expanded=not plans):
        _add(set_up.create)
    with forms.expander("Import a study"):
        _add(set_up.restore)


def _add(form: Callable[[], int | None]) -> None:
    try:
        if number := form():
            st.session_state.study_added = number
            st.rerun()
    except UserError as error:
        escaped_text.message(str(error))


def _choose(plans: dict[int, Plan]) -> None:
    state = st.session_state
    if "study_added" in state:
        state.study = state.pop("study_added")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.selectbox("Study", plans, format_func=lambda n: f"{n}. {plans[n].name}", key="study")
        hint = "Its text, summaries and answers in one file, for a backup or another computer"
        downloads.button("Export the study", number, "json", archive.to_archive, hint)
        with st.popover("Delete", key=f"study-delete-{number}"):
            st.write("This removes the study's text and every answer, and its links stop working.")
            if st.button("Delete for good", type="primary", key=f"study-confirm-{number}"):
                store.delete(number)
                state.pop("study_report", None)
                st.rerun()
    if left_out := plans[number].left_out:
        with st.expander(f"Left out of this study: {len(left_out)}"):
            escaped_text.plain("\n".join(left_out))
    _raters(number)
    report.show(number)
    st.divider()


def _raters(number: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Raters", anchor=False, width="stretch")
        with st.popover("Address in the links"):
            own = st.context.url or ""
            typed = st.text_input("Where raters reach this server", placeholder=own, key="study-address")
        st.button("Refresh", key="study-refresh")
    try:
        address = keys.origin(typed.strip() or own)
    except UserError as error:
        escaped_text.message(str(error))
        return
    local = " These links work on this computer only." if urlsplit(address).hostname in LOOPBACK else ""
    unblinding = " Raters can also open the comparison page: `second-opinion serve --raters-only` closes it to them."
    st.caption(f"Send each rater their own link.{local}{'' if access.raters_only else unblinding}")
    for rater in store.progress(number):
        name, progress, link = st.columns([2, 2, 6], vertical_alignment="center")
        with name:
            escaped_text.plain(rater.name)
        progress.progress(rater.done / rater.total, f"{rater.done} of {rater.total} finished")
        link.code(keys.link(address, keys.RATER, rater.key, access.base_path()), language=None)
