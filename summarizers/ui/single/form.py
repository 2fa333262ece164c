"""The one-text screen's boxes. They show the desk's inputs, and tell it what the user enters."""

import io
from functools import partial
from itertools import islice
from typing import Any

import streamlit as st

from summarizers.errors import InputError
from summarizers.export import left_out
from summarizers.methods.summary import Task
from summarizers.text.readers import EXTENSIONS, Columns, LeftOut, Record, Skipped, list_sheets, read
from summarizers.text.samples import samples
from summarizers.text.source_text import SourceText
from summarizers.ui import escaped_text
from summarizers.ui.fields import bound, catch_up, put
from summarizers.ui.single.inputs import BOXES, Box, Desk, Inputs, first_sample


def current_desk() -> Desk:
    """With all that the user has entered so far."""
    state = st.session_state
    if "desk" not in state:
        state.desk = Desk(Inputs().opening_sample(first_sample("summary"), "summary"))
        _fill()
    catch_up("sample", _sample_chosen)
    return _desk_with_typing()


def _desk_with_typing() -> Desk:
    """Typing can arrive together with the click that ended it, and then must count first."""
    for box in BOXES:
        catch_up(box, partial(_typed, box))
    return st.session_state.desk


def turn_to(task: Task) -> None:
    desk = st.session_state.desk
    desk.inputs, desk.task = desk.inputs.suiting(task), task
    _fill()


def _fill() -> None:
    desk = st.session_state.desk
    put("sample", desk.inputs.sample)
    for box, value in desk.inputs.boxes(desk.task).items():
        put(box, str(value))


def show(desk: Desk, file_problem: str | None) -> None:
    state = st.session_state
    sample = bound("sample", _sample_chosen)
    state.setdefault(sample["key"], state.sample)  # with an index, the choice could not be cleared
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox(
            "Sample (all are invented)",
            samples(),
            format_func=lambda name: samples()[name].label,
            index=None,
            placeholder="Your own text",
            **sample,
        )
        with st.popover("Open a file", key="file-panel", on_change="rerun"):
            st.file_uploader("A document", EXTENSIONS, key="file", on_change=_load_file)
            st.caption("PDF, Word, text, a web page, or a table or PubMed export with one record.")
            if state.file and len(sheets := state.get("sheets", ())) > 1:
                key = f"sheet-{state.file.file_id}"
                st.selectbox("Sheet", sheets, None, placeholder="Automatic", key=key, on_change=_load_file)
    # Whatever comes and goes has a place of its own, or the boxes after it would be made anew, and lose the focus.
    with st.container():
        if file_problem:
            escaped_text.message(file_problem)
        if desk.earlier:
            label, icon = "Bring back what you typed", ":material/undo:"
            st.button(label, icon=icon, type="tertiary", on_click=lambda: _desk_with_typing().bring_back())
    st.text_area("Text", state.text, 290, placeholder="Paste English medical text", **_bound("text"))
    with st.container():
        _show_left_out(SourceText.of(desk.inputs.boxes(desk.task)["text"]).left_out)
    label = f"Reference summary{_given('reference')}, or a summary from elsewhere{_given('added')}"
    with st.expander(label, key="extras"):
        st.text_area("Reference summary, for ROUGE", state.reference, **_bound("reference"))
        label = "A colleague's or a chatbot's summary, to be scored and checked like the rest"
        st.text_area(label, state.added, **_bound("added"))
    if desk.task == "summary":
        with st.expander(f"Points that must be mentioned{_given('required')}", key="points"):
            example = "penicillin allergy\nwarfarin stopped"
            st.text_area("Your own key points, one a line", state.required, placeholder=example, **_bound("required"))


def _given(box: Box) -> str:
    return " (given)" if st.session_state[box].strip() else ""


def _bound(box: Box) -> dict[str, Any]:
    return bound(box, partial(_typed, box))


def _show_left_out(parts: tuple[LeftOut, ...]) -> None:
    if said := str(left_out.notice(parts)):
        with st.expander(said):  # the names of kinds are our own, so they hold no Markdown
            st.caption("This is in the file but not in the text above. Paste back anything that belongs.")
            with st.container(height=200, border=False):
                escaped_text.plain(left_out.listed(parts))


def _typed(box: Box) -> None:
    desk = st.session_state.desk
    desk.inputs = desk.inputs.typing(box, st.session_state[box], desk.task)


def _sample_chosen() -> None:
    state, desk = st.session_state, _desk_with_typing()
    if state.sample and not (sample := samples()[state.sample]).suits(state["single-task"]):
        state["single-task"] = sample.task
    desk.change_to(desk.inputs.opening_sample(state.sample, state["single-task"]))


def _load_file() -> None:
    state, desk = st.session_state, _desk_with_typing()
    if not state.file:
        return
    name, data, state.sheets, state.problem = state.file.name, state.file.getvalue(), [], None
    try:
        state.sheets = list_sheets(name, io.BytesIO(data))
        columns = Columns(sheet=state.get(f"sheet-{state.file.file_id}"))
        match list(islice(read(name, io.BytesIO(data), columns), 2)):
            case [Record() as record]:
                desk.change_to(desk.inputs.opening(record, desk.task))
            case [Skipped(reason=reason)]:
                raise InputError(f"{name}: {reason}")
            case _:
                raise InputError(f"{name} holds several documents. Open it under “Many documents”.")
    except InputError as error:
        state.problem = "file", str(error)
    state["file-panel"] = len(state.sheets) > 1
