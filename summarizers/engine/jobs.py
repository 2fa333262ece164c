"""Runs work off the page's thread, so that touching a widget or losing the connection never interrupts a model."""

import itertools
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from summarizers import progress
from summarizers.engine.scheduler import Ticket, lanes
from summarizers.errors import UserError, describe
from summarizers.progress import Effort, Step

MOST_JOBS, MOST_A_VISITOR = 100, 5
PATIENCE = 30.0
LOOK_SECONDS = 0.25  # how often waiting work looks at its visitor and its lane


class Busy(UserError):
    """The queue has no room."""


@dataclass(frozen=True)
class Visitor:
    id: str
    present: Callable[[], bool] = lambda: True


class Queue:
    def __init__(self, most: int = MOST_JOBS) -> None:
        self.lanes, self.numbers = lanes(), itertools.count()
        self.jobs: dict[str, Job] = {}  # those that have not ended, by token
        self.changed = threading.Condition()  # guards the lanes too
        self._most = most

    def admit(self, job: "Job") -> None:
        with self.changed:
            wanted = [each for each in self.jobs.values() if not each.cancelled]
            if sum(each.visitor.id == job.visitor.id for each in wanted) >= MOST_A_VISITOR:
                raise Busy(f"You have {MOST_A_VISITOR} pieces of work running. Let one finish, or stop it.")
            if len(wanted) >= self._most:
                if not (left := [each for each in wanted if not each.visitor.present()]):
                    raise Busy("The server's queue is full. Nothing you entered is lost: try again in a minute.")
                min(left, key=lambda each: each.patience).cancel()
            self.jobs[job.token] = job


QUEUE = Queue()


class Job:
    """Work on a thread of its own, which waits for its turn wherever it reports progress, and between its steps.

    While its visitor is away it rests, and after `patience` seconds of that it is cancelled. Raises `Busy`.
    """

    def __init__(
        self, steps: Iterator[object], visitor: Visitor | None = None, patience: float = PATIENCE, queue: Queue = QUEUE
    ) -> None:
        self.token = secrets.token_urlsafe(16)
        self.visitor, self.patience = visitor or Visitor(self.token), patience
        self.step = Step("Starting")
        self.steps_done = 0
        self.done = self.cancelled = False
        self.error: str | None = None
        self.waited = 0.0
        self._queue, self._ticket = queue, Ticket(next(queue.numbers))
        self._effort: Effort | None = None
        queue.admit(self)
        threading.Thread(target=self._run, args=[steps], name="job", daemon=True).start()

    @property
    def place(self) -> int:
        """How many are ahead of it in its line."""
        with self._queue.changed:
            return self._ticket.place

    def cancel(self) -> None:
        with self._queue.changed:
            self.cancelled = True
            self._queue.changed.notify_all()

    def wait(self, seconds: float, steps: float = float("inf")) -> bool:
        """Until it has ended or made that many steps. False if the time ran out first."""
        with self._queue.changed:
            return self._queue.changed.wait_for(lambda: self.done or self.steps_done >= steps, seconds)

    def take(self, effort: Effort | None) -> Effort | None:
        with self._queue.changed:
            before = self._effort
            self._charge(between_batches=True)
            if effort != before:
                self._leave()
                self._effort = effort
            self._await_turn()
            return before

    def _run(self, steps: Iterator[object]) -> None:
        progress.turns.set(self)
        try:
            with progress.listening(self._hear):
                self.take(None)
                for _ in steps:
                    with self._queue.changed:
                        self.steps_done += 1
                        self._queue.changed.notify_all()
                    self.take(self._effort)
        except progress.Cancelled:
            pass
        except Exception as error:
            self.error = describe(error)
        finally:
            with self._queue.changed:
                self._leave()
                del self._queue.jobs[self.token]
                self.done = True
                self._queue.changed.notify_all()

    def _hear(self, step: Step) -> None:
        self.step = step if step.label else self.step
        with self._queue.changed:
            if self.cancelled:
                raise progress.Cancelled
            if self._effort:  # out of line it may hold a lock that others need, so it must not rest
                self._charge(between_batches=bool(step.label))
                self._await_turn()

    def _charge(self, between_batches: bool) -> None:
        if self._effort and (lane := self._queue.lanes[self._effort]).running is self._ticket:
            lane.charge(between_batches)
            if lane.running is not self._ticket:
                self._queue.changed.notify_all()

    def _leave(self) -> None:
        if self._effort and self._ticket.line:
            self._queue.lanes[self._effort].leave(self._ticket)
            self._queue.changed.notify_all()

    def _await_turn(self) -> None:
        started = seen = time.perf_counter()
        while self._effort and not self.cancelled:
            lane = self._queue.lanes[self._effort]
            if self.visitor.present():
                seen = time.perf_counter()
                if not self._ticket.line:
                    lane.join(self._ticket, self._effort)
                lane.pass_over_silent()
                if lane.running is self._ticket:
                    break
            else:
                self._leave()
                self.cancelled = time.perf_counter() - seen > self.patience
            self._queue.changed.wait(LOOK_SECONDS)
        self.waited += time.perf_counter() - started
        if self.cancelled:
            raise progress.Cancelled
