"""Runs work off the page's thread, so that touching a widget or losing the connection never interrupts a model."""

import queue
import threading
from collections.abc import Iterator

from summarizers import progress
from summarizers.errors import describe


class Job:
    """Work that pauses between its steps. All jobs share one thread and take turns, a step each."""

    def __init__(self, steps: Iterator[object]) -> None:
        self.step = progress.Step("Waiting for other work on this server")
        self.done = self.cancelled = False
        self.error: str | None = None
        self._steps = steps
        _turns.put(self)

    def cancel(self) -> None:
        self.cancelled = True

    def _hear(self, step: progress.Step) -> None:
        if self.cancelled:
            raise progress.Cancelled
        self.step = step if step.label else self.step

    def _take_turn(self) -> None:
        try:
            with progress.listening(self._hear):
                progress.check()
                next(self._steps)
        except (StopIteration, progress.Cancelled):
            self.done = True
        except Exception as error:
            self.error, self.done = describe(error), True
        else:
            _turns.put(self)


def _work() -> None:
    while True:
        _turns.get()._take_turn()


_turns: queue.SimpleQueue[Job] = queue.SimpleQueue()
threading.Thread(target=_work, name="jobs", daemon=True).start()
