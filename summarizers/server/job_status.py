"""The route at which a browser asks how far its job has come, which costs far less than a run of the page."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from summarizers.engine.jobs import JOBS, Job
from summarizers.progress import Step
from summarizers.server.access import base_path

# Words that stand in for a job's own, and what tells how far a job of many parts has come.
labels: WeakKeyDictionary[Job, tuple[str | None, Callable[[], Step] | None]] = WeakKeyDictionary()


def status(job: Job) -> dict[str, object]:
    place, (stand_in, whole) = job.place, labels.get(job, (None, None))
    step = Step(f"Waiting for your turn: number {place} in line", 0) if place else job.step
    label, share = step.label if place else stand_in or step.label, step.share
    if overall := whole and whole():
        label, share = f"{overall.label} · {label}", overall.share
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
    return JSONResponse(status(job) if job else {"done": True})


def route() -> Route:
    return Route(base_path() + "/jobs/{token}", _answer)
