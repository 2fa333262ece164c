"""Lets slow code say what it is doing, and lets whoever runs it hold it back or call it off."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Literal, Protocol

# A method without a model; scores and rules; a small model; a large one; one that takes many seconds on any text.
Priority = Literal["plain", "scoring", "light", "heavy", "slow"]


class Cancelled(BaseException):
    """Raised by a listener to stop the work. Not an Exception, so that nothing takes it for a method's failure."""


@dataclass(frozen=True)
class Step:
    label: str
    share: float | None = None  # 0 to 1, where it is known


Listener = Callable[[Step], None]
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(label: str, share: float | None = None) -> None:
    """Call it between batches, where little memory is held: the work may be made to wait here for long."""
    if listener := _listener.get():
        listener(Step(label, share))


def check() -> None:
    """Say nothing new, but give the listener its chance to cancel, or to let other work in for a moment."""
    report("")


class Turns(Protocol):
    """How work that shares the machine gets its share."""

    waited: float  # seconds so far

    def take(self, priority: Priority | None) -> Priority | None:
        """Wait for a turn at this priority, or with None leave the queue. Gives the priority that it replaces."""


turns: ContextVar[Turns | None] = ContextVar("turns", default=None)


def turn(priority: Priority | None) -> Priority | None:
    """Say what the work from here on takes. Alone, it just goes on."""
    return held.take(priority) if (held := turns.get()) else None


@contextmanager
def without_turn() -> Iterator[None]:
    """For loading, and for waiting on another's lock: neither may hold up a queue."""
    before = turn(None)
    try:
        yield
    finally:
        turn(before)


def clock() -> float:
    """Seconds, on a clock that stands still while this work waits for its turn."""
    return time.perf_counter() - (held.waited if (held := turns.get()) else 0)
