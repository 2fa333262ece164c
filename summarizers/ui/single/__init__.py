"""One text: its input, the start of its comparison, and the results."""

from dataclasses import replace
from functools import partial

import streamlit as st

from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.export.wording import listed
from summarizers.server import preload
from summarizers.text.budget import default_budget
from summarizers.text.intake import accept
from summarizers.ui import choices, escaped_text, unsaved, waiting
from summarizers.ui.single import bar, form
from summarizers.ui.single.inputs import NAMES, Desk, Order

ADDED_NAME = "Your summary"


def show() -> None:
    state = st.session_state
    _choose()
    if "comparison" in state:
        from summarizers.ui import results
        from summarizers.ui.study.rating import rated_blind

        if not state.blind or rated_blind(state.comparison, state.job):
            with st.container(key="single-revealed" if state.blind else "single-compared"):
                results.show(state.comparison, state.job, "single")
    preload.start("summarizers.ui.results", "summarizers.ui.study.rating")


@st.fragment  # so that typing and choosing do not redraw the results
def _choose() -> None:
    state, desk = st.session_state, form.current_desk()
    text_side, choice_side = st.container(key="single-input").columns([3, 2], gap="large")
    with choice_side:
        settings = choices.choose_settings("single", partial(_usual_length, desk))
        form.turn_to(settings.task)
        if (order := Order.of(desk.inputs, settings)) != state.get("order"):
            state.order, state.problem, state.asking = order, None, None
        _offer_start(desk, settings)
    place, problem = state.problem or ("", "")
    if place == "start":
        with choice_side:
            escaped_text.message(problem)
    with text_side:
        form.show(desk, problem if place == "file" else None)
    if "comparison" in state:
        bar.show(state.compared, order)
    if "comparison" in state or desk.inputs.work or desk.earlier:
        unsaved.mark()


def _usual_length(desk: Desk) -> int | None:
    try:
        return default_budget(accept(desk.inputs.boxes("summary")["text"]).words)
    except InputError:
        return None


def _offer_start(desk: Desk, settings: Settings) -> None:
    """Nothing that was typed for another text is used, or removed, without asking."""
    state = st.session_state
    with st.container(horizontal=True):
        plain = st.button("Compare", type="primary", width="stretch")
        blind = st.button("Rate blind first", help="Judge the summaries before you see who wrote them")
    if (plain or blind) and not choices.too_short(settings):
        state.asking = "blind" if blind else "plain"
    if not state.asking:
        return
    if strays := desk.inputs.strays(desk.task):
        them = "it" if strays in (["reference"], ["added"]) else "them"
        escaped_text.message(f"You typed {listed([NAMES[box] for box in strays])} for another text.", "warning")
        with st.container(horizontal=True):
            remove = st.button(f"Compare without {them}", width="stretch")
            keep = st.button(f"Use {them} with this text", width="stretch")
        if not (remove or keep):
            return
        desk.change_to(desk.inputs.keeping_strays(desk.task) if keep else desk.inputs.without_strays(desk.task))
        form.turn_to(desk.task)
    state.order, blind, state.asking = Order.of(desk.inputs, settings), state.asking == "blind", None
    _start(desk, state.order, blind)


def _start(desk: Desk, order: Order, blind: bool) -> None:
    from summarizers.engine.comparison import Comparison

    state, boxes = st.session_state, order.boxes
    try:
        settings, others = replace(order.settings, must_mention=boxes["required"]), {ADDED_NAME: boxes["added"]}
        comparison = Comparison(boxes["text"], settings, boxes["reference"], others, desk.inputs.record.id)
    except InputError as error:
        state.problem = "start", str(error)
        return
    state.problem = None
    if job := waiting.start("single", comparison.steps()):
        state.comparison, state.job, state.blind = comparison, job, blind
        state.compared = bar.Compared.of(comparison, desk.inputs, order)
        job.wait(waiting.MOMENT, steps=len(comparison.others) + sum(m.priority == "plain" for m in comparison.methods))
        st.rerun()
