"""Loads the default line-up while the first visitor is still reading the page. It never downloads."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module

from summarizers import progress
from summarizers.engine.settings import Settings
from summarizers.models.once import LOADING

FIRST_PAINT_SECONDS = 1.0  # until then, the browser needs the cores


@cache
def start(*modules: str) -> None:
    timer = threading.Timer(FIRST_PAINT_SECONDS, load, modules)
    timer.daemon = True
    timer.start()


def load(*modules: str) -> None:
    """In the order of need: first what the first column takes, with the page's `modules` that draw it."""
    with LOADING:
        for module in ("summarizers.engine.comparison", "pandas", *modules):
            import_module(module)
    from summarizers import facts
    from summarizers.metrics.rouge import Reference

    with LOADING:
        Reference("loading")
    for method in Settings().line_up():
        _if_at_hand(method.load)
    _if_at_hand(facts.warm)


def _if_at_hand(load: Callable[[], object]) -> None:
    """A failure is met again, and shown, when a visitor asks for the model."""

    def refuse_download(step: progress.Step) -> None:
        if step.label.startswith("Downloading"):
            raise progress.Cancelled

    with suppress(Exception, progress.Cancelled), progress.listening(refuse_download):
        load()
