"""Adds a user's own methods to the catalog, for the rest of the process."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.custom import definitions


def add_model(source: str | Path, name: str | None = None, **options: Any) -> None:
    """A Hugging Face sequence-to-sequence model, by name or folder. The options are those of the models file."""
    registry.add(definitions.own_model("models", source, name, options))


def add_encoder(source: str | Path, name: str | None = None, **options: Any) -> None:
    """A sentence encoder, by name or folder, as a method that clusters its embeddings."""
    registry.add(definitions.own_model("encoders", source, name, options))


def add_models(file: str | Path) -> None:
    """All that a models file lists."""
    registry.add(*definitions.from_file(Path(file)))


def add_method(
    name: str,
    *,
    score: Callable[[list[str]], Iterable[float]] | None = None,
    write: Callable[[str, int], str] | None = None,
    **options: Any,
) -> None:
    """`score(sentences)` gives each sentence a number, higher for better; or `write(text, words)` gives a summary."""
    function = score or write
    if (score and write) or not callable(function):
        raise InputError("A method needs one function: score or write.")
    registry.add(definitions.own_function(name, function, bool(write), options))
