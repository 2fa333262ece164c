"""Adds a user's own methods, as described in Python, in a flag or in a file, for the rest of the process."""

import re
import tomllib
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Annotated, Any

from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.chat import prompts
from summarizers.methods.chat.backend import Backend
from summarizers.methods.chat.in_process import InProcess
from summarizers.methods.chat.method import chat_method
from summarizers.methods.custom.functions import scoring_method, writing_method
from summarizers.methods.custom.models import encoder_method, model_method
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Task
from summarizers.models.custom_files import Location
from summarizers.validation import AtLeast, validate

_NAME = re.compile(r"[a-z0-9][a-z0-9._-]{0,59}")
_TITLE = re.compile(r"[^\W_][\w .,+()/-]{0,59}")
_SERVER_FLAG = re.compile(
    r"(?:(?P<name>[^=@:/]+)=)?(?:(?P<model>(?:(?!://).)+)@)?(?P<url>(?:\w+://|[\w.-]+:\d+(?=/|$)).*)"
)
_REPOSITORY = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")


@dataclass(frozen=True)
class Options:
    title: str
    tasks: tuple[Task, ...] = TASKS
    default: bool = True


@dataclass(frozen=True)
class EncoderOptions(Options):
    prefix: str | None = None


@dataclass(frozen=True)
class ModelOptions(EncoderOptions):
    input_tokens: Annotated[int, AtLeast(1)] | None = None
    passage_words: Annotated[int, AtLeast(1)] | None = None


@dataclass(frozen=True)
class ChatOptions(Options):
    prompt: str | None = None
    temperature: Annotated[float, AtLeast(0)] = 0
    max_tokens: Annotated[int, AtLeast(1)] | None = None
    context_tokens: Annotated[int, AtLeast(128)] | None = None


@dataclass(frozen=True)
class ServerOptions(ChatOptions):
    url: str = ""
    model: str = ""
    api_key_env: str | None = None
    allow_remote: bool = False
    timeout: Annotated[float, AtLeast(1)] = 300


# By their tables' names in a models file.
KINDS: dict[str, tuple[Callable[..., Method], type[Options]]] = {
    "models": (model_method, ModelOptions),
    "encoders": (encoder_method, EncoderOptions),
}


def add_model(source: str | Path, name: str | None = None, **options: Any) -> None:
    """A Hugging Face sequence-to-sequence model, by name or folder. The options are those of the models file."""
    registry.add(_from_source("models", source, name, options))


def add_encoder(source: str | Path, name: str | None = None, **options: Any) -> None:
    """A sentence encoder, by name or folder, as a method that clusters its embeddings."""
    registry.add(_from_source("encoders", source, name, options))


def add_chat(name: str, **options: Any) -> None:
    """A chat model: `url` and `model` for a server, or `source`. The options are those of the models file."""
    registry.add(_chat(name, options))


def add_models(file: str | Path) -> None:
    """All that a models file lists."""
    registry.add(*from_file(Path(file)))


def add_method(
    name: str,
    *,
    score: Callable[[list[str]], Iterable[float]] | None = None,
    write: Callable[[str, int], str] | None = None,
    **options: Any,
) -> None:
    """`score(sentences)` gives each sentence a number, higher for better; or `write(text, words)` gives a summary."""
    if (score and write) or not callable(function := score or write):
        raise InputError("A method needs one function: score or write.")
    registry.add((writing_method if write else scoring_method)(function=function, **_checked(Options, name, options)))


def from_flag(kind: str, flag: str) -> Method:
    """SOURCE, or NAME=SOURCE."""
    name, source = _named_source(flag)
    return _from_source(kind, source, name, {})


def chat_from_flag(flag: str) -> Method:
    """[NAME=]SOURCE, [NAME=]URL or [NAME=]MODEL@URL."""
    if not (server := _SERVER_FLAG.fullmatch(flag)):
        name, source = _named_source(flag)
        return _chat(name or _name_after(source), {"source": source})
    model = server["model"] or ""
    return _chat(server["name"] or _name_after(model) or "chat", {"url": server["url"], "model": model})


def _named_source(flag: str) -> tuple[str | None, str]:
    """A checkpoint's folder may itself be called "epoch=3"."""
    name, _, source = flag.partition("=")
    return (name, source) if source and not Path(flag).is_dir() and Path(name).name == name else (None, flag)


def from_file(path: Path) -> list[Method]:
    try:
        tables = tomllib.loads(path.read_text("utf-8-sig"))
        return [method for kind, table in tables.items() for method in _from_table(kind, table, path.parent)]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except ValueError as error:
        raise InputError(f"{path}: {str(error).rstrip('.')}.") from None


def _from_table(kind: str, table: Any, base: Path) -> list[Method]:
    if kind not in (*KINDS, "chat") or not isinstance(table, dict):
        raise InputError(f"{kind!r} is not known. Each entry opens with [models.NAME], [encoders.NAME] or [chat.NAME].")
    if kind == "chat":
        return [_chat(name, entry, base) for name, entry in table.items()]
    for name, entry in table.items():
        if not isinstance(entry, dict) or not isinstance(entry.get("source"), str):
            raise InputError(f'[{kind}.{name!r}] needs source = "a folder, or a Hugging Face name".')
    return [_from_source(kind, entry.pop("source"), name, entry, base) for name, entry in table.items()]


def _from_source(kind: str, source: str | Path, name: str | None, given: dict[str, Any], base: Path = Path()) -> Method:
    """`base` is where a relative folder is looked for."""
    (build, options), located = KINDS[kind], _located(source, base)
    return build(source=located, **_checked(options, name or _name_after(located), given))


def _name_after(source: Location) -> str:
    return re.sub(r"[^a-z0-9._]+", "-", Path(source).name.lower())[:60].strip("-._")


def _chat(name: str, entry: Any, base: Path = Path()) -> Method:
    if not isinstance(entry, dict) or ("url" in entry) == isinstance(entry.get("source"), str | Path):
        raise InputError(f'[chat.{name}] needs either url = "http://localhost:8080/v1" or source = "a chat model".')
    given = {key: value for key, value in entry.items() if key != "source" or "url" in entry}
    options = _checked(ServerOptions if "url" in entry else ChatOptions, name, given)
    backend: Backend
    if "url" in entry:
        from summarizers.methods.chat.address import checked_url
        from summarizers.methods.chat.server import Server

        options["url"] = checked_url(options["url"], name)
        backend = Server(**{field.name: options.pop(field.name) for field in fields(Server)})
    elif str(entry["source"]).lower().endswith(".gguf"):
        raise InputError(f"{name}: A GGUF file needs a server. Start `llama-server -m FILE`, and give its address.")
    else:
        backend = InProcess(_located(entry["source"], base), options.pop("context_tokens"))
    if (prompt := options["prompt"]) is not None:  # it is written for one task, unless the entry says otherwise
        task = prompts.shipped()[prompt].task if prompt in prompts.shipped() else "summary"
        is_name = prompts.NAME.fullmatch(prompt)
        options["prompt"] = prompts.text_of(prompt, task) if is_name else prompts.own(prompt, f"{name}.prompt")
        options["tasks"] = options["tasks"] if "tasks" in entry else (task,)
    return chat_method(backend=backend, **options)


def _located(source: str | Path, base: Path) -> Location:
    folder = base / Path(source).expanduser()
    if str(source) and folder.is_dir():
        return folder.resolve()
    # "runs/last" is a mistyped folder if runs/ exists, and is then not sent to Hugging Face.
    if isinstance(source, str) and _REPOSITORY.fullmatch(source) and not (base / source.split("/")[0]).exists():
        return source
    raise InputError(f"There is no folder {str(source)!r}.")


def _checked(kind: type[Options], name: str, given: dict[str, Any]) -> dict[str, Any]:
    if not isinstance(name, str) or not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a method: use up to 60 small letters, digits, and . _ -")
    options = validate(kind, {"title": name} | given, name)
    if not _TITLE.fullmatch(options.title):
        raise InputError(f"{name}: A title is up to 60 letters, digits, spaces, and . , + ( ) / _ -")
    if not options.tasks:
        raise InputError(f"{name}.tasks must list some of {', '.join(TASKS)}.")
    return asdict(options) | {"name": name}
