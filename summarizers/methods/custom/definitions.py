"""What a user may add to the methods, as described in a file, in a flag or in Python. Nothing is loaded here."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from summarizers.errors import InputError
from summarizers.methods.summary import TASKS, Task

Kind = Literal["models", "encoders"]
_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,59}")
_TITLE = re.compile(r"[^\W_][\w .,+()/-]{0,59}")
_REPOSITORY = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_COMMON = {"title": str, "tasks": list, "default": bool}
_OPTIONS: dict[str, dict[str, type]] = {
    "models": {**_COMMON, "prefix": str, "input_tokens": int, "passage_words": int},
    "encoders": {**_COMMON, "prefix": str},
    "functions": _COMMON,
}
_TYPE_NAMES = {str: "text", list: "a list", bool: "true or false", int: "a whole number, 1 or more"}


@dataclass(frozen=True, kw_only=True)
class Own:
    name: str
    title: str
    tasks: tuple[Task, ...] = TASKS
    default: bool = True


@dataclass(frozen=True, kw_only=True)
class OwnModel(Own):
    kind: Kind
    source: Path | str  # a folder, or a repository's name
    prefix: str | None = None  # None: the model's own
    input_tokens: int | None = None
    passage_words: int | None = None


@dataclass(frozen=True, kw_only=True)
class OwnFunction(Own):
    function: Callable[..., Any]
    writes: bool


def own_model(
    kind: Kind, source: str | Path, name: str | None, options: dict[str, Any], base: Path = Path()
) -> OwnModel:
    """`base` is where a relative folder is looked for."""
    located = _located(source, base)
    name = name or re.sub(r"[^a-z0-9._]+", "-", Path(located).name.lower()).strip("-._")
    return OwnModel(kind=kind, source=located, **_checked(kind, name, options))


def own_function(name: str, function: Callable[..., Any], writes: bool, options: dict[str, Any]) -> OwnFunction:
    return OwnFunction(function=function, writes=writes, **_checked("functions", name, options))


def from_flag(kind: Kind, flag: str) -> OwnModel:
    """SOURCE, or NAME=SOURCE. A checkpoint's folder may itself be called "epoch=3"."""
    name, _, source = flag.partition("=")
    named = source and not Path(flag).is_dir() and Path(name).name == name
    return own_model(kind, source, name, {}) if named else own_model(kind, flag, None, {})


def from_file(path: Path) -> list[OwnModel]:
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
        return [own for kind, table in tables.items() for own in _from_table(kind, table, path.parent)]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{path}: {str(error).rstrip('.')}.") from None


def _from_table(kind: Any, table: Any, base: Path) -> list[OwnModel]:
    if kind not in get_args(Kind) or not isinstance(table, dict):
        raise InputError(f"{kind!r} is not known. Each entry opens with [models.NAME] or [encoders.NAME].")
    for name, entry in table.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("source"), str):
            raise InputError(f'[{kind}.{name!r}] needs source = "a folder, or a Hugging Face name".')
    return [own_model(kind, entry.pop("source"), name, entry, base) for name, entry in table.items()]


def _located(source: str | Path, base: Path) -> Path | str:
    folder = base / Path(source).expanduser()
    if str(source) and folder.is_dir():
        return folder.resolve()
    # "runs/last" is a mistyped folder if runs/ exists, and is then not sent to Hugging Face.
    if isinstance(source, str) and _REPOSITORY.fullmatch(source) and not (base / source.split("/")[0]).exists():
        return source
    raise InputError(f"There is no folder {str(source)!r}.")


def _checked(kind: str, name: str, options: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a method: use up to 60 small letters, digits, and . _ -")
    options = {"title": name} | {
        key: list(value) if isinstance(value, tuple) else value for key, value in options.items()
    }
    for key, value in options.items():
        if not (wanted := _OPTIONS[kind].get(key)):
            raise InputError(f"{name}: There is no option {key!r}. Choose from {', '.join(_OPTIONS[kind])}.")
        if type(value) is not wanted or (type(value) is int and value < 1):
            raise InputError(f"{name}: {key} must be {_TYPE_NAMES[wanted]}.")
    if not _TITLE.fullmatch(options["title"]):
        raise InputError(f"{name}: A title is up to 60 letters, digits, spaces, and . , + ( ) / _ -")
    tasks = tuple(options.get("tasks", TASKS))
    if not tasks or any(task not in TASKS for task in tasks):
        raise InputError(f"{name}: tasks must list some of {', '.join(TASKS)}.")
    return options | {"name": name, "tasks": tasks}
