"""Second Opinion: extractive and abstractive summaries of medical text, side by side."""

import os
from importlib import import_module
from typing import Any

# The Hugging Face libraries read these when they are imported.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")

_HOMES = {
    **dict.fromkeys(("add_chat", "add_encoder", "add_method", "add_model", "add_models"), "methods.custom.definitions"),
    "Comparison": "engine.comparison",
    "compare": "engine.comparison",
    "InputError": "errors",
    "Result": "engine.result",
    "Settings": "engine.settings",
    "to_json": "export.records",
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    """The API is imported on first use, which keeps `--help` instant."""
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
