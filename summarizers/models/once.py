"""One copy of each model in a process, however many threads ask for it."""

import threading
from collections.abc import Callable
from functools import cache, wraps
from typing import TypeVar

Model = TypeVar("Model")

# One lock for all loaders: importing torch or transformers from two threads at once can fail.
_loading = threading.RLock()


def once(load: Callable[[], Model]) -> Callable[[], Model]:
    """Run the loader on first use. A failed load is tried again next time."""
    cached = cache(load)

    @wraps(load)
    def loaded() -> Model:
        if cached.cache_info().currsize:
            return cached()
        with _loading:
            return cached()

    return loaded
