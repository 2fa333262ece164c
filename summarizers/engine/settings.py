"""What the user asked for, checked once for page, command line and API."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Task


@dataclass(frozen=True)
class Settings:
    methods: Sequence[str] | None = None  # None: the task's default line-up
    words: int | None = None  # None: follows the source's length
    task: Task = "summary"
    strategy: str | None = None  # None: each method's usual one
    repair: bool = True

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise InputError(f"There is no task {self.task!r}. Choose from {', '.join(TASKS)}.")
        if self.strategy not in (None, *STRATEGIES):
            raise InputError(f"There is no strategy {self.strategy!r}. Choose from {', '.join(STRATEGIES)}.")
        if self.words is not None and (not isinstance(self.words, int) or self.words < 1):
            raise InputError("The length in words must be a whole number, 1 or more.")
        # Kept, so that a user's own methods travel with the settings to other processes.
        object.__setattr__(self, "_line_up", self._find_methods())

    def line_up(self) -> list[Method]:
        return list(vars(self)["_line_up"])

    def _find_methods(self) -> list[Method]:
        names = registry.default_line_up(self.task) if self.methods is None else self.methods
        names = names.split(",") if isinstance(names, str) else names
        return [registry.find(name, self.task) for name in dict.fromkeys(name.strip().lower() for name in names)]
