"""Starting a visitor's job and waiting for it: the place in line, progress, Stop, and the refusal of a full queue."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from summarizers import progress
from summarizers.engine.jobs import PATIENCE, Busy, Job
from summarizers.progress import Priority, Step
from summarizers.server import job_status, patches
from summarizers.ui import escaped_text

Value = TypeVar("Value")
MOMENT = 0.1  # seconds that a run of the page waits for quick work, to save a second run
_STYLE = """
span { display: block; font-size: .875rem; line-height: 1.3; white-space: nowrap;
  overflow: hidden; text-overflow: ellipsis }
progress { display: block; width: 100%; height: .45rem; margin-top: .3rem; appearance: none; border: 0;
  border-radius: 1rem; overflow: hidden; background: var(--st-secondary-background-color) }
::-webkit-progress-bar { background: none }
::-webkit-progress-value { background: var(--st-primary-color) }
::-moz-progress-bar { background: var(--st-primary-color) }"""
_SCRIPT = (Path(__file__).parent / "waiting.js").read_text("utf-8")
_HTML = '<span role="status"></span><progress aria-label="Progress" value="0"></progress>'


def start(key: str, steps: Iterator[object], patience: float = PATIENCE) -> Job | None:
    """Run the steps in place of this visitor's earlier job of that key. If there is no room, say so and give None."""
    jobs = st.session_state.setdefault("jobs", {})
    if key in jobs:
        jobs.pop(key).cancel()
    try:
        jobs[key] = job = Job(steps, patches.current_visitor(), patience)
    except Busy as refusal:
        escaped_text.message(str(refusal), "warning")
        return None
    return job


def show(
    job: Job,
    key: str,
    *,
    live: Callable[[], object] | None = None,
    stop: str = "Stop",
    label: str | None = None,
    whole: Callable[[], Step] | None = None,
) -> None:
    """For a job that is not done. Calls `live` now and after each step, and reruns the page when the job ends."""
    job_status.labels[job] = label, whole
    bar = st.components.v2.component("waiting", html=_HTML, css=_STYLE, js=_SCRIPT)

    @st.fragment
    def watch() -> None:
        if job.done:
            st.rerun()
        data = {"token": job.token, "steps": job.steps_done if live else None, "status": job_status.status(job)}
        with st.container(horizontal=True, vertical_alignment="center", key=f"{key}-tools"):
            bar(data=data, key=f"{key}-waiting", on_news_change=lambda: None)
            st.button(stop, on_click=job.cancel, key=f"{key}-stop")
        if live:
            live()

    watch()


@dataclass
class _Computed:
    subject: object
    job: Job | None = None
    value: Any = None


def compute(key: str, subject: object, work: Callable[[], Value], priority: Priority = "light") -> Value | None:
    """The value of `work`, made once for each subject. Until there is one, shows why not and gives None."""
    name = f"computed-{key}"
    if (computed := st.session_state.get(name)) is None or computed.subject != subject:
        st.session_state[name] = computed = _Computed(subject)

        def steps() -> Iterator[None]:
            progress.report("Working")
            progress.turn(priority)
            computed.value = work()
            yield

        computed.job = start(name, steps())
        if computed.job:
            computed.job.wait(MOMENT)
    job = computed.job
    if job and not job.done:
        show(job, key)
    elif job and job.steps_done:
        return computed.value
    else:
        if job:
            escaped_text.message(job.error or "Stopped.", "error" if job.error else "info")
        st.button("Try again", key=f"{key}-again", on_click=st.session_state.pop, args=[name, None])
    return None
