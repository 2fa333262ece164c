"""Progress and notices on standard error, which leaves standard output to the results."""

import sys
import time

from summarizers.export.wording import printable
from summarizers.progress import Step


class Console:
    """A progress listener: one changing line on a terminal, an occasional line in a log."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        self._shown = time.monotonic()

    def __call__(self, step: Step) -> None:
        if not step.label or time.monotonic() - self._shown < (0.2 if self._live else 15):
            return
        self._shown = time.monotonic()
        text = step.label if step.share is None else f"{step.label} ({step.share:.0%})"
        print(f"\x1b[K{text}" if self._live else text, end="\r" if self._live else "\n", file=sys.stderr, flush=True)


def clear() -> None:
    if sys.stderr.isatty():
        print("\x1b[K", end="", file=sys.stderr, flush=True)


def say(text: str) -> None:
    """On standard output."""
    clear()
    print(printable(text), flush=True)


def notice(message: str) -> None:
    clear()
    print("second-opinion:", *printable(message).split(), file=sys.stderr)
