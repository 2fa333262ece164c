"""What every method declares, and what it must do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, Self

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.summary import Request, Summary, Task
from summarizers.models.hub import Pretrained
from summarizers.models.once import once
from summarizers.progress import Priority
from summarizers.text.document import Document

Family = Literal["extractive", "abstractive", "added"]


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """The page imports every method's file, so torch and its like are imported only inside functions."""

    name: str
    title: str
    blurb: str  # a few words, for the menu
    explanation: str  # two or three plain sentences, for "How it worked"
    family: Family
    priority: Priority  # its queue on a shared server
    tasks: tuple[Task, ...] = ("summary", "title")
    default: bool = False  # in the default line-up
    models: tuple[Pretrained, ...] = ()  # all that it reads, but for its adapters' bases
    weights: tuple[str, ...] = ()  # the trained weights that it reads, its own first
    strategy_tasks: tuple[Task, ...] = ()  # the tasks in which it has a choice of strategy
    strategy: str | None = None  # set in a variant, such as bart@summ-n
    usual_strategy: ClassVar[str] = "select"
    custom: ClassVar[bool] = False  # added by the user

    @abstractmethod
    def summarize(self, request: Request, analysis: Analysis) -> Summary: ...

    def load_models(self) -> int:
        """Import and load all that `summarize` needs, which keeps that out of its time. Gives the weights' bytes."""
        return 0

    def for_task(self, task: Task) -> Self:
        """Itself, unless what it declares depends on the task."""
        return self

    def for_document(self, document: Document) -> "Method":
        """The method that does the work: itself, unless it leaves some texts to another."""
        return self

    def signature(self) -> dict[str, Any]:
        """Anything besides its models and weights that decides its results."""
        return {}

    @property
    def base_name(self) -> str:
        return self.name.partition("@")[0]

    def using(self, strategy: str) -> Self:
        title = f"{self.title} ({STRATEGIES[strategy].title})"
        return replace(self, name=f"{self.name}@{strategy}", title=title, strategy=strategy)

    def prompted(self, name: str) -> Self | None:
        """The variant with this prompt, if it takes one."""
        return None

    def load(self) -> int:
        """`load_models`, once a process. A method without a model never waits for another's loading."""
        return self.load_models() if self.priority == "plain" else _load_once(self)


@once
def _load_once(method: Method) -> int:
    return method.load_models()
