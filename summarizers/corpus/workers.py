"""Where the map over documents runs: in this process, or on a Dask cluster. Both give outcomes in input order."""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from summarizers import progress
from summarizers.corpus.outcome import Entry, evaluate, get_ready
from summarizers.engine.settings import Settings
from summarizers.errors import InputError, UserError
from summarizers.export.records import Json

IN_FLIGHT_A_THREAD = 4
WAIT_SECONDS = 60
# Dask serves pages on a port of its own even without a dashboard, unless they have no routes.
_NO_PAGES: dict[str, Any] = {"distributed.scheduler.http.routes": [], "distributed.worker.http.routes": []}


class InProcess:
    def get_ready(self, settings: Settings, added: bool) -> Json:
        return get_ready(settings, added)

    def map(self, entries: Iterable[tuple[int, Entry]], settings: Settings) -> Iterator[Json]:
        return (evaluate(number, entry, settings) for number, entry in entries)


class OnDask:
    def __init__(self, client: Any) -> None:
        self.client = client

    def get_ready(self, settings: Settings, added: bool) -> Json:
        """The workers' signature: it is their libraries, models and devices that make the results."""
        progress.report("Loading the models on the workers")
        futures = [
            self.client.submit(get_ready, settings, added, workers=[worker], pure=False)
            for worker in self.client.nthreads()
        ]
        first, *rest = self.client.gather(futures)
        if any(other != first for other in rest):
            raise InputError("The Dask workers differ in their libraries, models or devices.")
        return first

    def map(self, entries: Iterable[tuple[int, Entry]], settings: Settings) -> Iterator[Json]:
        most = IN_FLIGHT_A_THREAD * sum(self.client.nthreads().values())
        waiting: deque[Any] = deque()
        for number, entry in entries:
            waiting.append(self.client.submit(evaluate, number, entry, settings, pure=False))
            if len(waiting) >= most:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


@contextmanager
def workers(dask: str | None) -> Iterator[InProcess | OnDask]:
    """`dask` is a scheduler's address, or a number of processes to start on this machine."""
    if dask is None:
        yield InProcess()
        return
    if not (int(dask) if dask.isdecimal() else ":" in dask):
        raise InputError("--dask takes a number of workers, 1 or more, or an address such as tcp://host:8786.")
    try:
        from dask import config
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--dask needs Dask: pip install 'second-opinion[dask]'.") from None
    with ExitStack() as stack:
        stack.enter_context(config.set(_NO_PAGES))
        cluster = stack.enter_context(_local_cluster(int(dask))) if dask.isdecimal() else dask
        try:
            client = stack.enter_context(Client(cluster, set_as_default=False))
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except (OSError, ValueError):
            raise InputError(f"No Dask scheduler with workers answered at {dask}.") from None
        try:
            yield OnDask(client)
        except KilledWorker:
            raise UserError("A Dask worker kept dying, perhaps for lack of memory. Run again to resume.") from None


def _local_cluster(count: int) -> Any:
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=count,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=0,  # with a limit, a worker spills text to disk
        silence_logs=logging.CRITICAL,
    )
