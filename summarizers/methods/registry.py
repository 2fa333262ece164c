"""The one table of methods. A method's file is imported when the method is first looked at."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from pkgutil import resolve_name

from summarizers.errors import InputError
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.method import Method
from summarizers.methods.summary import Task

ROWS: dict[str, str | Method] = {
    "lead": "extractive.lead:LEAD",
    "textrank": "extractive.textrank:TEXTRANK",
    "bert-cluster": "extractive.bert_cluster:BERT_CLUSTER",
    "bertsum": "extractive.bertsum:BERTSUM",
    "hegel": "extractive.bertsum:HEGEL",
    "random": "extractive.random_baseline:RANDOM",
    "oracle": "extractive.oracle:ORACLE",
    "bart": "bart.tuned:BART",
    "t5": "t5.method:T5",
    "pg": "pointer.method:PG",
    "keywords-pg": "pointer.method:KEYWORDS_PG",
    "pg-meta": "pointer.method:PG_META",
    "pg-meta-all": "pointer.method:PG_META_ALL",
    "bart-news": "bart.news:BART_NEWS",
    "bart-stock": "bart.stock:BART_STOCK",
}
MODELS_FILE = "SECOND_OPINION_MODELS"
_FOR_QUESTIONS = ("t5", "lead", "textrank")
_files_read: set[str] = set()


class _Methods(Mapping[str, Method]):
    def __getitem__(self, name: str) -> Method:
        row = ROWS[name]
        return resolve_name(f"{__package__}.{row}") if isinstance(row, str) else row

    def __iter__(self) -> Iterator[str]:
        return iter(list(ROWS))

    def __len__(self) -> int:
        return len(ROWS)


METHODS = _Methods()


def add(*added: Method) -> None:
    """All or none. Adding the same again changes nothing."""
    new: dict[str, Method] = {}
    for method in added:
        clashes = [name.lower() for name in (method.name, method.title) if _is_taken(name, *new.values())]
        if clashes and method not in (ROWS.get(method.name), new.get(method.name)):
            raise InputError(f"There is already a method called {clashes[0]}. Give yours another name.")
        new[method.name] = method
    ROWS.update(new)


def marked_if_taken(name: str) -> str:
    """The title of a summary made elsewhere, which must not pass for one of the methods or for the reference."""
    return f"{name} (added)" if _is_taken(name) else name


def _is_taken(name: str, *also: Method) -> bool:
    names = {word.lower() for method in (*METHODS.values(), *also) for word in (method.name, method.title)}
    return name.lower() in {"reference", *names} or bool(named(name))


def offered(task: Task) -> list[str]:
    _read_models_file()
    return [method.name for method in METHODS.values() if task in method.tasks]


def default_line_up(task: Task) -> list[str]:
    names = [name for name in offered(task) if METHODS[name].default]
    return [*_FOR_QUESTIONS, *(name for name in names if METHODS[name].custom)] if task == "question" else names


def find(name: str, task: Task) -> Method:
    """`name` may carry a strategy, as in bart@summ-n, and before that a chat model's prompt, as in llama:patient."""
    _read_models_file()
    prompted, at, _ = name.partition("@")
    base = prompted.partition(":")[0]
    if base not in METHODS or task not in METHODS[base].tasks:
        raise InputError(f"There is no method {base!r} for the task {task}. Choose from {', '.join(offered(task))}.")
    if at and task not in METHODS[base].strategy_tasks:
        raise InputError(f"{base} has no choice of strategy in the task {task}, so {name!r} is not a method.")
    if not named(prompted):
        raise InputError(f"{prompted!r} is not a method: only a chat model takes a prompt's name after a colon.")
    if not (method := named(name)):
        raise InputError(f"{name!r} names no strategy. Choose from {', '.join(STRATEGIES)}.")
    return method.for_task(task)


def named(name: str) -> Method | None:
    """The method or variant with this name, in whatever task."""
    prompted, at, strategy = name.partition("@")
    base, colon, prompt = prompted.partition(":")
    if base not in METHODS or (at and strategy not in STRATEGIES):
        return None
    method = METHODS[base].prompted(prompt) if colon else METHODS[base]
    return method.using(strategy) if method and at else method


def _read_models_file() -> None:
    if (file := os.environ.get(MODELS_FILE)) and file not in _files_read:
        from summarizers.methods.custom.definitions import from_file

        add(*from_file(Path(file)))
        _files_read.add(file)
