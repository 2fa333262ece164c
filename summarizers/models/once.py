"""One copy of each model in a process, however many threads ask for it."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec, TypeVar

from summarizers import progress

Arguments = ParamSpec("Arguments")
Model = TypeVar("Model")

# One lock for all loaders: importing torch or transformers from two threads at once can fail.
LOADING = threading.RLock()


def once(
    load: Callable[Arguments, Model], lock: AbstractContextManager[object] = LOADING
) -> Callable[Arguments, Model]:
    """Run the loader on first use with these arguments. A failed load is tried again next time.

    A loader that imports no large library may bring a lock of its own, so as not to wait for another's download.
    """
    models: dict[object, Model] = {}

    @wraps(load)
    def loaded(*arguments: Arguments.args, **named: Arguments.kwargs) -> Model:
        key = (arguments, *named.items())
        if key not in models:
            with progress.without_turn(), lock:
                if key not in models:
                    models[key] = load(*arguments, **named)
        return models[key]

    return loaded
