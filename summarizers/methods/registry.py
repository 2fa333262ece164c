"""The one table of methods. A method's module has `summarize(request)` and, if it has a model, `load()`."""

import os
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Literal

from summarizers.errors import InputError
from summarizers.methods.custom.definitions import OwnFunction, OwnModel, from_file
from summarizers.methods.summary import TASKS, Request, Strategy, Summarizer, Summary, Task
from summarizers.models.once import once
from summarizers.progress import Effort

Family = Literal["extractive", "abstractive", "added"]
_import_in_turn = once(import_module)
MODELS_FILE = "SECOND_OPINION_MODELS"
STRATEGY_TITLES: dict[Strategy, str] = {
    "select": "selected sentences",
    "every-part": "every part",
    "summ-n": "Summ^N",
    "truncate": "truncated",
    "whole": "whole text",
}


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    blurb: str
    family: Family
    module: str
    default: bool = False
    weights: str | None = None  # for a module that serves several trained models: the name of this one's
    tasks: tuple[Task, ...] = ("summary", "title")
    effort: Effort = "heavy"  # decides its line in the page's queue
    strategy_tasks: tuple[Task, ...] = ()  # the tasks in which it has a choice of ways through a long text
    strategy: Strategy | None = None  # set in a variant, such as bart@summ-n
    own: OwnModel | OwnFunction | None = None

    def load(self) -> tuple[Summarizer, int]:
        """The method's function, and the bytes that its weights take."""
        importing = import_module if self.effort == "plain" else _import_in_turn
        module = importing(f"summarizers.methods.{self.module}")
        options = {name: value for name, value in {"weights": self.weights, "own": self.own}.items() if value}
        summarize = partial(module.summarize, **options)
        size = module.load(**options) if hasattr(module, "load") else 0
        return partial(self._by_strategy, summarize) if self.family == "abstractive" else summarize, size

    def using(self, strategy: Strategy) -> "Method":
        title = f"{self.title} ({STRATEGY_TITLES[strategy]})"
        return replace(self, name=f"{self.name}@{strategy}", title=title, strategy=strategy)

    def _by_strategy(self, summarize: Summarizer, request: Request) -> Summary:
        usual: Strategy = "whole" if self.own else "select"
        strategy = self.strategy or (usual if request.strategy == "select" else request.strategy)
        summary = summarize(request.varied(strategy=strategy))
        if summary.strategy or strategy == usual:
            return summary
        return replace(summary, note=f"{summary.note} The strategy {strategy} does not apply to it.".lstrip())


_extractive = partial(Method, family="extractive", effort="light")
_untrained = partial(_extractive, tasks=TASKS)
_plain = partial(_untrained, effort="plain")
_abstractive = partial(Method, family="abstractive")
_bart = partial(_abstractive, strategy_tasks=("summary", "title"))
_t5 = partial(_abstractive, weights="t5-{task}", tasks=("title", "question"), strategy_tasks=("title",))
_pointer = partial(_abstractive, module="pointer.pg", strategy_tasks=("title",))
_stock = partial(_abstractive, effort="slow")
_ROWS = (
    _plain("lead", "Lead", "The first sentences.", module="extractive.lead", default=True),
    _plain("textrank", "TextRank", "The sentences most like the rest.", module="extractive.textrank", default=True),
    _untrained(
        "bert-cluster", "BERT clusters", "A typical sentence a topic.", module="extractive.bert_cluster", default=True
    ),
    _extractive("bertsum", "BERTSum", "Learned what abstracts draw on.", module="extractive.bertsum"),
    _extractive(
        "hegel", "HEGEL", "Like BERTSum, over sections, topics, keywords.", module="extractive.bertsum", weights="hegel"
    ),
    _plain("random", "Random", "Sentences by chance: a floor.", module="extractive.random_baseline"),
    _plain("oracle", "Oracle", "Sees the reference: a ceiling.", module="extractive.oracle"),
    _bart("bart", "BART", "A large model trained on news.", module="bart", default=True),
    _t5("t5", "T5", "Tuned to write titles and questions.", module="t5.method", default=True),
    _pointer("pg", "Pointer-generator", "A small model trained on medical papers.", weights="pg", default=True),
    _pointer("keywords-pg", "Keywords-PG", "A pointer-generator guided by keywords.", weights="keywords-pg"),
    _pointer("pg-meta", "PG-meta", "One guided by key sentences and their concepts.", weights="pg-meta"),
    _pointer("pg-meta-all", "PG-meta (All)", "The same, with the whole text's concepts.", weights="pg-meta-all"),
    _stock("bart-stock", "Stock BART", "A slow baseline on the model's own settings.", module="bart_stock"),
)
_FOR_QUESTIONS = ("t5", "lead", "textrank")
METHODS = {method.name: method for method in _ROWS}
_files_read: set[str] = set()


def add(*added: OwnModel | OwnFunction) -> None:
    """All or none. Adding the same again changes nothing."""
    rows = dict(METHODS)
    for method in map(_row, added):
        taken = {"reference", *(word.lower() for row in rows.values() for word in (row.name, row.title))}
        if (clash := {method.name, method.title.lower()} & taken) and rows.get(method.name) != method:
            raise InputError(f"There is already a method called {min(clash)}. Give yours another name.")
        rows[method.name] = method
    METHODS.update(rows)


def _row(own: OwnModel | OwnFunction) -> Method:
    row = partial(Method, own.name, own.title, default=own.default, tasks=own.tasks, own=own)
    if isinstance(own, OwnFunction) and own.writes:
        return row(
            "A function added here, which writes.", "abstractive", "custom.writing_function", strategy_tasks=TASKS
        )
    if isinstance(own, OwnFunction):
        return row("A function added here, which scores sentences.", "extractive", "custom.scoring_function")
    if own.kind == "encoders":
        return row("Like BERT clusters, on an encoder added here.", "extractive", "custom.encoder", effort="light")
    return row("A sequence-to-sequence model added here.", "abstractive", "custom.model", strategy_tasks=TASKS)


def offered(task: Task) -> list[str]:
    if (file := os.environ.get(MODELS_FILE)) and file not in _files_read:
        add(*from_file(Path(file)))
        _files_read.add(file)
    return [method.name for method in METHODS.values() if task in method.tasks]


def default_line_up(task: Task) -> list[str]:
    names = [name for name in offered(task) if METHODS[name].default]
    return [*_FOR_QUESTIONS, *(name for name in names if METHODS[name].own)] if task == "question" else names


def find(name: str, task: Task) -> Method:
    """`name` may carry a strategy, as in bart@summ-n."""
    base, at, _ = name.partition("@")
    if base not in offered(task):
        raise InputError(f"There is no method {base!r} for the task {task}. Choose from {', '.join(offered(task))}.")
    if at and task not in METHODS[base].strategy_tasks:
        raise InputError(f"{base} has no choice of strategy in the task {task}, so {name!r} is not a method.")
    if not (method := named(name)):
        raise InputError(f"{name!r} names no strategy. Choose from {', '.join(STRATEGY_TITLES)}.")
    return replace(method, weights=method.weights and method.weights.format(task=task))


def named(name: str) -> Method | None:
    """The method or variant with this name, in whatever task."""
    if not (method := METHODS.get(name.partition("@")[0])):
        return None
    return {variant.name: variant for variant in (method, *map(method.using, STRATEGY_TITLES))}.get(name)
