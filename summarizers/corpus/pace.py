"""How far a run has come, and how long the rest may take."""

import time
from collections.abc import Callable

from summarizers.progress import Step


class Pace:
    def __init__(self, total: int | None, done: int = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self.total, self.done = total, done
        self._clock, self._done_before = clock, done
        self._first = self._latest = 0.0

    def advance(self) -> None:
        self.done += 1
        self._latest = self._clock()
        if self.done == self._done_before + 1:
            self._first = self._latest

    @property
    def step(self) -> Step:
        if not self.total:
            return Step(f"{self.done:,} done")
        label = f"{self.done:,} of {self.total:,} done"
        # The first document also pays for imports and warming up, so it says little about the rest.
        if (timed := self.done - self._done_before - 1) > 0:
            label += f", about {_roughly((self._latest - self._first) / timed * (self.total - self.done))} left"
        return Step(label, min(self.done / self.total, 1))


def _roughly(seconds: float) -> str:
    if seconds < 90:
        return f"{max(5, 5 * round(seconds / 5))} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"
