"""One text: its input, and the start of its comparison."""

import io
from dataclasses import replace
from itertools import islice

import streamlit as st

from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.export import left_out
from summarizers.methods.summary import Task
from summarizers.server import preload
from summarizers.text.readers import EXTENSIONS, Columns, LeftOut, Record, Skipped, list_sheets, read
from summarizers.text.samples import samples
from summarizers.text.source_text import SourceText
from summarizers.ui import escaped_text, waiting
from summarizers.ui.choices import choose_settings
from summarizers.ui.fields import bound, catch_up, put

ADDED_NAME = "Your summary"


def show() -> None:
    state = st.session_state
    _choose()
    if "comparison" in state:
        from summarizers.ui import results
        from summarizers.ui.study.rating import rated_blind

        if not state.blind or rated_blind(state.comparison, state.job):
            results.show(state.comparison, state.job, "single")
    preload.start("summarizers.ui.results", "summarizers.ui.study.rating")


@st.fragment  # so that typing and choosing do not redraw the results
def _choose() -> None:
    state = st.session_state
    if "loaded" not in state:
        _load_sample(_first_sample("summary"))
    catch_up("reference")
    catch_up("added")
    catch_up("required")
    catch_up("text", _text_changed)
    text_side, choice_side = st.columns([3, 2], gap="large")
    with choice_side:
        settings = choose_settings("single")
        with st.container(horizontal=True):
            start = st.button("Compare", type="primary", width="stretch")
            blind = st.button("Rate blind first", help="Judge the summaries before you see who wrote them")
    with text_side:
        _inputs(settings)
    if start or blind:
        _start(settings, blind)
    if problem := state.get("problem"):
        escaped_text.message(problem)
    if "comparison" in state and state.text != state.compared_text:
        escaped_text.message("These summaries are of an earlier text, not of the one above. Press Compare.", "warning")


def _inputs(settings: Settings) -> None:
    state = st.session_state
    if state.get("loaded_for") != settings.task:
        _fill(settings.task)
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
        with st.popover("Open a file"):
            st.file_uploader("A document", EXTENSIONS, key="file", on_change=_load_file)
            if state.file and len(sheets := state.get("sheets", ())) > 1:
                key = f"sheet-{state.file.file_id}"
                st.selectbox("Sheet", sheets, None, placeholder="Automatic", key=key, on_change=_load_file)
    st.text_area("Text", state.text, 215, placeholder="Paste English medical text", **bound("text", _text_changed))
    _show_left_out(SourceText.of(state.filled_text).left_out)
    given = " (given)" if state.reference.strip() else ""
    with st.expander(f"Reference summary{given}, or a summary from elsewhere", key="extras"):
        st.text_area("Reference summary, for ROUGE", state.reference, **bound("reference"))
        st.text_area(
            "A colleague's or a chatbot's summary, to be scored and checked like the rest",
            state.added,
            **bound("added"),
        )
    if settings.task == "summary":
        with st.expander(f"Points that must be mentioned{' (given)' if state.required.strip() else ''}", key="points"):
            example = "penicillin allergy\nwarfarin stopped"
            st.text_area("Your own key points, one a line", state.required, placeholder=example, **bound("required"))


def _show_left_out(parts: tuple[LeftOut, ...]) -> None:
    if said := str(left_out.notice(parts)):
        with st.expander(said):  # the names of kinds are our own, so they hold no Markdown
            st.caption("This is in the file but not in the text above. Paste back anything that belongs.")
            with st.container(height=200, border=False):
                escaped_text.plain(left_out.listed(parts))


def _load(record: Record) -> None:
    state = st.session_state
    state.loaded, state.loaded_for, state.problem = record, None, None
    state.filled_text = state.filled_reference = ""
    for name in ("text", "reference", "added", "required"):
        put(name, "")


def _fill(task: Task) -> None:
    """Put the loaded record's text and reference for this task into whichever boxes the user has not edited."""
    state = st.session_state
    unsuited = state.sample and not samples()[state.sample].suits(task)
    edited = (state.text, state.reference, state.added) != (state.filled_text, state.filled_reference, "")
    if unsuited and not edited and (other := _first_sample(task)):
        _load_sample(other)
        unsuited = False
    text, reference = state.loaded.for_task(task)
    if state.text == state.filled_text:
        state.filled_text = text
        put("text", text)
    if state.reference == state.filled_reference:
        state.filled_reference = "" if unsuited else reference or ""
        put("reference", state.filled_reference)
    state.loaded_for = task


def _first_sample(task: Task) -> str | None:
    return next((name for name, sample in samples().items() if sample.suits(task)), None)


def _load_sample(name: str | None) -> None:
    put("sample", name)
    if name:
        sample = samples()[name]
        _load(Record(name, sample.text, sample.reference, sample.title))
    else:
        _load(Record("text", ""))


def _sample_chosen() -> None:
    state = st.session_state
    _load_sample(state.sample)
    if state.sample and not (sample := samples()[state.sample]).suits(state["single-task"]):
        state["single-task"] = sample.task


def _load_file() -> None:
    state = st.session_state
    if not state.file:
        return
    name, data, state.sheets = state.file.name, state.file.getvalue(), []
    try:
        state.sheets = list_sheets(name, io.BytesIO(data))
        columns = Columns(sheet=state.get(f"sheet-{state.file.file_id}"))
        match list(islice(read(name, io.BytesIO(data), columns), 2)):
            case [Record() as record]:
                _load(record)
                put("sample", None)
            case [Skipped(reason=reason)]:
                raise InputError(f"{name}: {reason}")
            case _:
                raise InputError(f"{name} holds several documents. Open it under “Many documents”.")
    except InputError as error:
        state.problem = str(error)


def _text_changed() -> None:
    """A different text must not be scored against the sample's or file's reference; a corrected one still is."""
    state = st.session_state
    before, now = set(state.filled_text.split()), set(state.text.split())
    if len(before & now) < 0.6 * max(len(before), len(now)):
        state.loaded = Record("text", "")
        put("sample", None)
        if state.reference == state.filled_reference:
            put("reference", "")
        state.filled_text = state.filled_reference = ""


def _start(settings: Settings, blind: bool) -> None:
    from summarizers.engine.comparison import Comparison

    state = st.session_state
    text = SourceText.of(state.filled_text).edited(state.text)
    try:
        settings = replace(settings, must_mention=state.required if settings.task == "summary" else ())
        comparison = Comparison(text, settings, state.reference, {ADDED_NAME: state.added}, state.loaded.id)
    except InputError as error:
        state.problem = str(error)
        return
    state.problem = None
    if job := waiting.start("single", comparison.steps()):
        state.comparison, state.job, state.compared_text, state.blind = comparison, job, state.text, blind
        job.wait(waiting.MOMENT, steps=len(comparison.others) + sum(m.priority == "plain" for m in comparison.methods))
        st.rerun()
