"""Starting a visitor's job and waiting for it: the place in line, progress, Stop, and the refusal of a full queue."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from summarizers import progress
from summarizers.engine.jobs import JOBS, PATIENCE, Busy, Job
from summarizers.progress import Priority, Step
from summarizers.server.patches import current_visitor
from summarizers.ui import escaped_text

Value = TypeVar("Value")
MOMENT = 0.1  # seconds that a run of the page waits for quick work, to save a second run
_STYLE = """
span { display: block; font-size: .875rem; white-space: nowrap; overflow: hidden; text-overflow: ellipsis }
progress { display: block; width: 100%; height: .45rem; margin-top: .3rem; appearance: none; border: 0;
  border-radius: 1rem; overflow: hidden; background: var(--st-secondary-background-color) }
::-webkit-progress-bar { background: none }
::-webkit-progress-value { background: var(--st-primary-color) }
::-moz-progress-bar { background: var(--st-primary-color) }"""
_SCRIPT = (Path(__file__).parent / "waiting.js").read_text("utf-8")
_HTML = '<span role="status"></span><progress aria-label="Progress" value="0"></progress>'


@dataclass(frozen=True)
class _View:
    label: str | None = None
    whole: Callable[[], Step] | None = None


_views: WeakKeyDictionary[Job, _View] = WeakKeyDictionary()


def start(key: str, steps: Iterator[object], patience: float = PATIENCE) -> Job | None:
    """Run the steps in place of this visitor's earlier job of that key. If there is no room, say so and give None."""
    jobs = st.session_state.setdefault("jobs", {})
    if key in jobs:
        jobs.pop(key).cancel()
    try:
        jobs[key] = job = Job(steps, current_visitor(), patience)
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
    """For a job that is not done. Calls `live` now and after each step, and reruns the page when the job ends.

    `label` stands in for the job's own words. `whole` tells how far a job of many parts has come.
    """
    _views[job] = _View(label, whole)
    bar = st.components.v2.component("waiting", html=_HTML, css=_STYLE, js=_SCRIPT)

    @st.fragment
    def watch() -> None:
        if job.done:
            st.rerun()
        data = {"token": job.token, "steps": job.steps_done if live else None, "status": _status(job)}
        with st.container(horizontal=True, vertical_alignment="center", height=56, border=False):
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


def _status(job: Job) -> dict[str, object]:
    place, view = job.place, _views.get(job, _View())
    step = Step(f"Waiting for your turn: number {place} in line", 0) if place else job.step
    label, share = step.label if place else view.label or step.label, step.share
    if view.whole:
        whole = view.whole()
        label, share = f"{whole.label} · {label}", whole.share
    return {
        "label": "Stopping…" if job.cancelled else label,
        "share": share or 0,
        "steps": job.steps_done,
        # Milliseconds. The more who ask, the less often; and after the first columns, the models need the cores.
        "pause": 1000 if place > 1 else min(60 * len(JOBS.jobs) + (20 if job.steps_done < 2 else 200), 1000),
    }


async def _answer(request: Request) -> JSONResponse:
    """The token is known only to the job's visitor."""
    job = JOBS.jobs.get(request.path_params["token"])
    return JSONResponse(_status(job) if job else {"done": True})


def route() -> Route:
    base = st.get_option("server.baseUrlPath").strip("/")
    return Route(f"/{base}".rstrip("/") + "/jobs/{token}", _answer)
