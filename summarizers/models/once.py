"""One copy of each model in a process, however many threads ask for it."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Model = TypeVar("Model")

# One lock for all loaders: importing torch or transformers from two threads at once can fail.
_loading = threading.RLock()


def once(load: Callable[Arguments, Model]) -> Callable[Arguments, Model]:
    """Run the loader on first use with these arguments. A failed load is tried again next time."""
    models: dict[object, Model] = {}

    @wraps(load)
    def loaded(*arguments: Arguments.args, **named: Arguments.kwargs) -> Model:
        key = (arguments, *named.items())
        if key not in models:
            with _loading:
                if key not in models:
                    models[key] = load(*arguments, **named)
        return models[key]

    return loaded
