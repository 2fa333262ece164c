"""The one table of methods. A method's module has `summarize(request)` and, if it has a model, `load()`."""

from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Literal

from summarizers.errors import InputError
from summarizers.models.once import once
from summarizers.progress import Effort
from summarizers.summary import Summarizer, Task

Family = Literal["extractive", "abstractive", "added"]
_import_in_turn = once(import_module)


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

    def load(self) -> tuple[Summarizer, int]:
        """The method's function, and the bytes that its weights take."""
        module = (import_module if self.effort == "plain" else _import_in_turn)(
            f"summarizers.{self.family}.{self.module}"
        )
        options = {"weights": self.weights} if self.weights else {}
        return partial(module.summarize, **options), module.load(**options) if hasattr(module, "load") else 0


_extractive, _abstractive = partial(Method, family="extractive", effort="light"), partial(Method, family="abstractive")
_untrained = partial(_extractive, tasks=("summary", "title", "question"))
_plain = partial(_untrained, effort="plain")
_pointer = partial(_abstractive, module="pointer.pg")
_ONE_LINE: tuple[Task, ...] = ("title", "question")
_ROWS = (
    _plain("lead", "Lead", "The first sentences.", module="lead", default=True),
    _plain("textrank", "TextRank", "The sentences most like the rest.", module="textrank", default=True),
    _untrained("bert-cluster", "BERT clusters", "A typical sentence a topic.", module="bert_cluster", default=True),
    _extractive("bertsum", "BERTSum", "Learned what abstracts draw on.", module="bertsum"),
    _extractive("hegel", "HEGEL", "Like BERTSum, over sections, topics, keywords.", module="bertsum", weights="hegel"),
    _plain("random", "Random", "Sentences by chance: a floor.", module="chance"),
    _plain("oracle", "Oracle", "Sees the reference: a ceiling.", module="oracle"),
    _abstractive("bart", "BART", "A large model trained on news.", module="bart", default=True),
    _abstractive("t5", "T5", "Tuned to write titles and questions.", module="t5", default=True, tasks=_ONE_LINE),
    _pointer("pg", "Pointer-generator", "A small model trained on medical papers.", weights="pg", default=True),
    _pointer("keywords-pg", "Keywords-PG", "A pointer-generator guided by keywords.", weights="keywords-pg"),
    _pointer("pg-meta", "PG-meta", "One guided by key sentences and their concepts.", weights="pg-meta"),
    _pointer("pg-meta-all", "PG-meta (All)", "The same, with the whole text's concepts.", weights="pg-meta-all"),
    _abstractive(
        "bart-stock", "Stock BART", "A slow baseline on the model's own settings.", module="bart_stock", effort="slow"
    ),
)
METHODS = {method.name: method for method in _ROWS}


def offered(task: Task) -> list[str]:
    return [method.name for method in METHODS.values() if task in method.tasks]


def default_line_up(task: Task) -> list[str]:
    if task == "question":
        return ["t5", "lead", "textrank"]
    return [name for name in offered(task) if METHODS[name].default]


def find(name: str, task: Task) -> Method:
    if name not in offered(task):
        raise InputError(f"There is no method {name!r} for the task {task}. Choose from {', '.join(offered(task))}.")
    return METHODS[name]
