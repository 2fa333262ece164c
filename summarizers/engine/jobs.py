"""Runs work off the page's thread, so that touching a widget or losing the connection never interrupts a model."""

import itertools
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from summarizers import progress
from summarizers.engine.scheduler import Ticket, schedulers
from summarizers.errors import UserError, describe
from summarizers.progress import Priority, Step

MOST_JOBS, MOST_A_VISITOR = 100, 5
PATIENCE = 30.0
LOOK_SECONDS = 0.25  # how often waiting work looks at its visitor and its scheduler


class Busy(UserError):
    """The server has no room."""


@dataclass(frozen=True)
class Visitor:
    id: str
    present: Callable[[], bool] = lambda: True


class JobTable:
    """All of a server's jobs, and the schedulers that give them turns."""

    def __init__(self, most: int = MOST_JOBS) -> None:
        self.schedulers, self.numbers = schedulers(), itertools.count()
        self.jobs: dict[str, Job] = {}  # those that have not ended, by token
        self.changed = threading.Condition()  # guards the schedulers too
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


JOBS = JobTable()


class Job:
    """Work on a thread of its own, which waits for its turn wherever it reports progress, and between its steps.

    While its visitor is away it rests, and after `patience` seconds of that it is cancelled. Raises `Busy`.
    """

    def __init__(
        self,
        steps: Iterator[object],
        visitor: Visitor | None = None,
        patience: float = PATIENCE,
        table: JobTable = JOBS,
    ) -> None:
        self.token = secrets.token_urlsafe(16)
        self.visitor, self.patience = visitor or Visitor(self.token), patience
        self.step = Step("Starting")
        self.steps_done = 0
        self.done = self.cancelled = False
        self.error: str | None = None
        self.waited = 0.0
        self._table, self._ticket = table, Ticket(next(table.numbers))
        self._priority: Priority | None = None
        table.admit(self)
        threading.Thread(target=self._run, args=[steps], name="job", daemon=True).start()

    @property
    def place(self) -> int:
        """How many are ahead of it in its queue."""
        with self._table.changed:
            return self._ticket.place

    def cancel(self) -> None:
        with self._table.changed:
            self.cancelled = True
            self._table.changed.notify_all()

    def wait(self, seconds: float, steps: float = float("inf")) -> bool:
        """Until it has ended or made that many steps. False if the time ran out first."""
        with self._table.changed:
            return self._table.changed.wait_for(lambda: self.done or self.steps_done >= steps, seconds)

    def take(self, priority: Priority | None) -> Priority | None:
        with self._table.changed:
            before = self._priority
            self._charge(between_batches=True)
            if priority != before:
                self._leave()
                self._priority = priority
            self._await_turn()
            return before

    def _run(self, steps: Iterator[object]) -> None:
        progress.turns.set(self)
        try:
            with progress.listening(self._hear):
                self.take(None)
                for _ in steps:
                    with self._table.changed:
                        self.steps_done += 1
                        self._table.changed.notify_all()
                    self.take(self._priority)
        except progress.Cancelled:
            pass
        except Exception as error:
            self.error = describe(error)
        finally:
            with self._table.changed:
                self._leave()
                del self._table.jobs[self.token]
                self.done = True
                self._table.changed.notify_all()

    def _hear(self, step: Step) -> None:
        self.step = step if step.label else self.step
        with self._table.changed:
            if self.cancelled:
                raise progress.Cancelled
            if self._priority:  # without a turn it may hold a lock that others need, so it must not rest
                self._charge(between_batches=bool(step.label))
                self._await_turn()

    def _charge(self, between_batches: bool) -> None:
        if self._priority and (scheduler := self._table.schedulers[self._priority]).running is self._ticket:
            scheduler.charge(between_batches)
            if scheduler.running is not self._ticket:
                self._table.changed.notify_all()

    def _leave(self) -> None:
        if self._priority and self._ticket.queue:
            self._table.schedulers[self._priority].leave(self._ticket)
            self._table.changed.notify_all()

    def _await_turn(self) -> None:
        started = seen = time.perf_counter()
        while self._priority and not self.cancelled:
            scheduler = self._table.schedulers[self._priority]
            if self.visitor.present():
                seen = time.perf_counter()
                if not self._ticket.queue:
                    scheduler.join(self._ticket, self._priority)
                scheduler.pass_over_silent()
                if scheduler.running is self._ticket:
                    break
            else:
                self._leave()
                self.cancelled = time.perf_counter() - seen > self.patience
            self._table.changed.wait(LOOK_SECONDS)
        self.waited += time.perf_counter() - started
        if self.cancelled:
            raise progress.Cancelled
