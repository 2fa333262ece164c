"""What a lesson is, and its one run a process."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from summarizers import progress
from summarizers.engine.comparison import Comparison
from summarizers.errors import ModelError

Exhibit = TypeVar("Exhibit")
LOOK_SECONDS = 0.1


@dataclass(frozen=True, eq=False)
class Outcome(Generic[Exhibit]):
    findings: list[str]  # worded from what this run gave
    exhibit: Exhibit


@dataclass(eq=False)
class Lesson(Generic[Exhibit]):
    setting: str  # what is about to be tried; it claims no result
    sample: str
    ask: str  # a question for the class
    work: Callable[[], Outcome[Exhibit]]
    outcome: Outcome[Exhibit] | None = None
    _running: threading.Lock = field(default_factory=threading.Lock)

    def run(self) -> Outcome[Exhibit]:
        """The text is no visitor's, so a whole class shares one run. If that is stopped, another takes over."""
        with progress.without_turn():
            while not self._running.acquire(timeout=LOOK_SECONDS):
                progress.report("Waiting for the run that another visitor started")
            try:
                self.outcome = self.outcome or self.work()
            finally:
                self._running.release()
        return self.outcome


def complete(comparison: Comparison) -> Comparison:
    """A lesson cannot do with only some of its results."""
    for result in comparison.results:
        if error := result.error or (result.assessment and result.assessment.check_error):
            raise ModelError(error)
    return comparison


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
