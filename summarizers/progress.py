"""Lets slow code say what it is doing, and lets whoever waits for it call it off."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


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
    if listener := _listener.get():
        listener(Step(label, share))


def check() -> None:
    """Say nothing new, but give the listener its chance to cancel."""
    report("")
