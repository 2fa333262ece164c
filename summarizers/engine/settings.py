"""What the user asked for, checked once for page, command line and API."""

import re
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass

from summarizers.errors import InputError
from summarizers.methods import registry
from summarizers.methods.chat import prompts
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.method import Method
from summarizers.methods.summary import TASKS, Task
from summarizers.text.intake import MOST_SUMMARY_WORDS, within_limit

MOST_REQUIRED, LONGEST_REQUIRED = 30, 40  # points; words
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s")


@dataclass(frozen=True)
class Settings:
    methods: Sequence[str] | None = None  # None: the task's default line-up
    words: int | None = None  # None: follows the source's length
    task: Task = "summary"
    strategy: str | None = None  # None: each method's usual one
    repair: bool = True
    must_mention: Sequence[str] = ()  # the user's own key points
    prompts: Mapping[str, str] | Sequence[str] = ()  # a column of each chat model: texts by name, or shipped names
    repair_chat: bool = False
    bertscore: bool = False

    def __post_init__(self) -> None:
        if self.task not in TASKS:
            raise InputError(f"There is no task {self.task!r}. Choose from {', '.join(TASKS)}.")
        if self.strategy not in (None, *STRATEGIES):
            raise InputError(f"There is no strategy {self.strategy!r}. Choose from {', '.join(STRATEGIES)}.")
        if self.words is not None and (not isinstance(self.words, int) or self.words < 1):
            raise InputError("The length in words must be a whole number, 1 or more.")
        object.__setattr__(self, "must_mention", self._required_points())
        object.__setattr__(self, "prompts", prompts.checked(self.prompts or (), self.task))
        # Kept, so that a user's own methods travel with the settings to other processes.
        object.__setattr__(self, "_line_up", self._find_methods())

    def line_up(self) -> list[Method]:
        return list(vars(self)["_line_up"])

    def only(self, names: Collection[str]) -> "Settings":
        """The same, with only these of its columns."""
        narrowed = copy(self)
        vars(narrowed)["_line_up"] = [method for method in self.line_up() if method.name in names]
        return narrowed

    def _required_points(self) -> tuple[str, ...]:
        """One a line, without bullets or repeats."""
        given = [self.must_mention] if isinstance(self.must_mention, str) else self.must_mention or ()
        lines = (line for text in given for line in within_limit(text, MOST_SUMMARY_WORDS, "A point").splitlines())
        typed = (" ".join(_BULLET.sub("", line).split()) for line in lines)
        points = tuple(dict.fromkeys(point for point in typed if any(map(str.isalnum, point))))
        if len(points) > MOST_REQUIRED:
            raise InputError(f"{len(points):,} points must be mentioned; the limit is {MOST_REQUIRED}.")
        if points and self.task != "summary":
            raise InputError(f"Points that must be mentioned are for summaries, not for the task {self.task}.")
        return tuple(within_limit(point, LONGEST_REQUIRED, "A point that must be mentioned") for point in points)

    def _find_methods(self) -> list[Method]:
        from summarizers.methods.chat.method import ChatMethod

        names = registry.default_line_up(self.task) if self.methods is None else self.methods
        names = names.split(",") if isinstance(names, str) else names
        chosen = [registry.find(name.strip().lower(), self.task) for name in names]
        given = prompts.checked(self.prompts, self.task)
        if given and not any(isinstance(method, ChatMethod) for method in chosen):
            raise InputError("A prompt is for a chat model, and none is among the methods.")
        names = [
            name for each in chosen for name in (each.columns(given) if isinstance(each, ChatMethod) else [each.name])
        ]
        found = (registry.find(name, self.task) for name in dict.fromkeys(names))
        return [
            each.set_up(self.task, given, self.repair_chat) if isinstance(each, ChatMethod) else each for each in found
        ]
