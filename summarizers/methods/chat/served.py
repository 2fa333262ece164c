"""What a server has loaded, and how much that can read. The chat protocol does not say, so each has its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from summarizers.methods.chat.address import ALLOW
from summarizers.methods.chat.connection import Connection

OLD_OLLAMA_CONTEXT = 2048  # the default of releases too old to report theirs


@dataclass(frozen=True)
class Served:
    asked_as: str
    model: str  # as exactly as the server tells it
    context: int | None


def find_served(connection: Connection, model: str, allow_remote: bool) -> Served:
    root = connection.url.removesuffix("/v1")
    read = connection.optional if model else connection.page
    listed = _entries(read(f"{connection.url}/models"), "data", "id")
    if not model and len(listed) != 1:
        raise connection.failure(f"needs to be told which model to use{_choices(listed)}")
    model = model or next(iter(listed))
    # With one model, llama.cpp answers to any name.
    alone = len(listed) == 1 and next(iter(listed.values())).get("owned_by") == "llamacpp"
    name = next(iter(listed)) if alone else model
    entry = listed.get(name, {})
    if entry.get("owned_by") == "llamacpp":  # its name for a model may be the file's whole path
        return Served(model, PureWindowsPath(name).name, next(filter(None, _contexts(connection, root, entry)), None))
    if "max_model_len" not in entry and (tags := _entries(connection.optional(f"{root}/api/tags"), "models", "name")):
        return _on_ollama(connection, root, model, tags, allow_remote)
    return Served(model, name, next(filter(None, _contexts(connection, root, entry)), None))


def _contexts(connection: Connection, root: str, entry: dict[str, Any]) -> Iterator[int | None]:
    """What is loaded, which is often far less than what the model was trained for."""
    yield number(entry, "meta", "n_ctx")  # llama.cpp
    yield number(entry, "max_model_len")  # vLLM
    yield number(connection.optional(f"{root}/props"), "default_generation_settings", "n_ctx")  # older llama.cpp
    in_studio = _entries(connection.optional(f"{root}/api/v0/models"), "data", "id")
    yield number(in_studio, entry.get("id", ""), "loaded_context_length")  # LM Studio
    yield number(entry, "context_length")


def _on_ollama(connection: Connection, root: str, model: str, tags: dict[str, Any], allow_remote: bool) -> Served:
    """It settles a model's context only when it loads the model, which a request without a prompt makes it do."""
    name = next((tag for tag in tags if tag.lower() in (model.lower(), f"{model.lower()}:latest")), model)
    tag = tags.get(name, {})
    if tag.get("remote_host") and not allow_remote:
        raise connection.failure(f"would pass the text on to another computer. To allow that, {ALLOW}")
    if not tag or tag.get("remote_host"):
        return Served(model, name, None)
    connection.optional(f"{root}/api/generate", {"model": name, "stream": False})
    context = number(_entries(connection.optional(f"{root}/api/ps"), "models", "name"), name, "context_length")
    return Served(model, f"{name} {str(tag.get('digest', ''))[:12]}".strip(), context or OLD_OLLAMA_CONTEXT)


def number(data: Any, *path: str) -> int | None:
    """The positive whole number at this place in a server's JSON, if there is one."""
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data if type(data) is int and data > 0 else None


def _entries(page: dict[str, Any], field: str, key: str) -> dict[str, dict[str, Any]]:
    entries = page[field] if isinstance(page.get(field), list) else []
    return {entry[key]: entry for entry in entries if isinstance(entry, dict) and isinstance(entry.get(key), str)}


def _choices(listed: dict[str, Any]) -> str:
    return f", such as {', '.join(list(listed)[:5])}" if listed else ""
