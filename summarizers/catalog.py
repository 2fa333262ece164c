"""The one table of methods. A method's module has `summarize(request)` and, if it has a model, `load()`."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Literal

from summarizers.errors import InputError
from summarizers.summary import Summarizer, Task

Family = Literal["extractive", "abstractive", "added"]


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    family: Family
    module: str
    blurb: str
    default: bool = True
    weights: str | None = None  # for a module that serves several trained models: the name of this one's
    tasks: tuple[Task, ...] = ("summary", "title")

    def load(self) -> tuple[Summarizer, int]:
        """The method's function, and the bytes that its weights take."""
        module = import_module(f"summarizers.{self.family}.{self.module}")
        options = {"weights": self.weights} if self.weights else {}
        return partial(module.summarize, **options), module.load(**options) if hasattr(module, "load") else 0


METHODS = {
    method.name: method
    for method in (
        Method("lead", "Lead", "extractive", "lead", "The first sentences."),
        Method("textrank", "TextRank", "extractive", "textrank", "The sentences most like the rest."),
        Method("bert-cluster", "BERT clusters", "extractive", "bert_cluster", "One typical sentence from each topic."),
        Method("random", "Random", "extractive", "chance", "Sentences by chance: a floor.", default=False),
        Method("oracle", "Oracle", "extractive", "oracle", "Sees the reference: a ceiling.", default=False),
        Method("bart", "BART", "abstractive", "bart", "A large model trained on news."),
        Method(
            "pg",
            "Pointer-generator",
            "abstractive",
            "pointer.pg",
            "A small model trained on medical papers.",
            weights="pg",
        ),
        Method("bart-stock", "Stock BART", "abstractive", "bart_stock", "A slow baseline, unrepaired.", default=False),
    )
}


def offered(task: Task) -> list[str]:
    return [method.name for method in METHODS.values() if task in method.tasks]


def default_line_up(task: Task) -> list[str]:
    return [name for name in offered(task) if METHODS[name].default]


def find(name: str, task: Task) -> Method:
    if name not in offered(task):
        raise InputError(f"There is no method {name!r} for the task {task}. Choose from {', '.join(offered(task))}.")
    return METHODS[name]
