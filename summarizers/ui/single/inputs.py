"""What the one-text screen holds, as values. Every box, notice and comparison is worked out from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from summarizers.engine.settings import Settings
from summarizers.methods.summary import Task
from summarizers.text.readers import Record
from summarizers.text.samples import samples

Box = Literal["text", "reference", "added", "required"]
BOXES: tuple[Box, ...] = get_args(Box)
NAMES: dict[Box, str] = {
    "text": "the text",
    "reference": "the reference",
    "added": "the added summary",
    "required": "your key points",
}
BLANK = Record("text", "")


class Likeness(NamedTuple):
    """When a text is still the same one, corrected. Two patients' notes on one template share most of their words."""

    shared: float  # the least share of words in common
    replaced: int  # the most words that others took the place of; cutting or adding replaces none

    def holds(self, before: str, now: str) -> bool:
        old, new = set(before.split()), set(now.split())
        fewer, more = sorted((len(old), len(new)))
        return len(old & new) >= max(self.shared * more, fewer - self.replaced)


# Where a doubt costs only a question, it is strict.
SAME_AS_BEFORE, SAME_AS_TYPED_FOR = Likeness(0.6, 15), Likeness(0.85, 6)


class Typed(NamedTuple):
    value: str
    beside: str  # the text that it was typed for


@dataclass(frozen=True)
class Inputs:
    """A box shows what was typed in it, or else what the opened sample or file has for the task."""

    record: Record = BLANK
    sample: str | None = None
    typed: Mapping[Box, Typed] = field(default_factory=dict)

    def boxes(self, task: Task) -> dict[Box, str]:
        """The text knows its file's labels, and what was left out of it."""
        given = self._given(task)
        boxes = given | {box: typed.value for box, typed in self.typed.items()}
        return boxes | {"text": self.record.for_task(task)[0].edited(boxes["text"])}

    def _given(self, task: Task) -> dict[Box, str]:
        text, reference = self.record.for_task(task)
        suited = not self.sample or samples()[self.sample].suits(task)
        return {"text": text, "reference": reference if reference and suited else "", "added": "", "required": ""}

    @property
    def work(self) -> set[str]:
        """What only the user could make again."""
        return {typed.value for typed in self.typed.values() if typed.value.strip()}

    def typing(self, box: Box, value: str, task: Task) -> "Inputs":
        given, typed = self._given(task), {other: each for other, each in self.typed.items() if other != box}
        text = self.boxes(task)["text"]
        if value != given[box]:
            typed[box] = Typed(value, text)
        if box == "text" and not SAME_AS_BEFORE.holds(text, value):  # so corrections never add up to another text
            return Inputs(typed=typed)._adopting(task)
        return replace(self, typed=typed)

    def opening(self, record: Record, task: Task, sample: str | None = None) -> "Inputs":
        """Only the text is replaced. What was typed in the other boxes stays, and may now be stray."""
        typed = {box: each for box in BOXES[1:] if (each := self.typed.get(box)) and each.value.strip()}
        return Inputs(record, sample, typed)._adopting(task)

    def opening_sample(self, name: str | None, task: Task) -> "Inputs":
        if not name:
            return self.opening(BLANK, task)
        sample = samples()[name]
        return self.opening(Record(name, sample.text, sample.reference, sample.title), task, name)

    def suiting(self, task: Task) -> "Inputs":
        """An untouched sample gives way to one that suits the task."""
        if self.typed or not self.sample or samples()[self.sample].suits(task):
            return self
        return self.opening_sample(first_sample(task), task)

    def strays(self, task: Task) -> list[Box]:
        """The boxes that this task would use, and that were filled for another text."""
        text, used = self.boxes(task)["text"], BOXES[1:] if task == "summary" else BOXES[1:-1]
        filled = ((box, self.typed[box]) for box in used if box in self.typed and self.typed[box].value.strip())
        return [box for box, typed in filled if text.strip() and not SAME_AS_TYPED_FOR.holds(typed.beside, text)]

    def keeping_strays(self, task: Task) -> "Inputs":
        return self._claiming(self.strays(task), task)

    def without_strays(self, task: Task) -> "Inputs":
        strays = self.strays(task)
        return replace(self, typed={box: typed for box, typed in self.typed.items() if box not in strays})

    def _adopting(self, task: Task) -> "Inputs":
        """What was typed while there was no text is for the first one that comes."""
        return self._claiming([box for box, typed in self.typed.items() if not typed.beside.strip()], task)

    def _claiming(self, boxes: list[Box], task: Task) -> "Inputs":
        text = self.boxes(task)["text"]
        return replace(self, typed={**self.typed, **{box: Typed(self.typed[box].value, text) for box in boxes}})


@dataclass
class Desk:
    """The inputs in view, and earlier ones whose typed work would otherwise be gone."""

    inputs: Inputs
    task: Task = "summary"  # that the boxes were last drawn for
    earlier: list[Inputs] = field(default_factory=list)

    def change_to(self, inputs: Inputs) -> None:
        if self.inputs.work - inputs.work:
            self.earlier.append(self.inputs)
        self.inputs = inputs

    def bring_back(self) -> None:
        """Pressed again and again, it goes round all of them."""
        if self.earlier:
            inputs = self.earlier.pop()
            if self.inputs.work - inputs.work:
                self.earlier.insert(0, self.inputs)
            self.inputs = inputs


@dataclass(frozen=True)
class Order:
    """All that a comparison is made from. A result, or a message, holds only for as long as this is the same."""

    boxes: Mapping[Box, str]
    settings: Settings

    @classmethod
    def of(cls, inputs: Inputs, settings: Settings) -> "Order":
        return cls(inputs.boxes(settings.task) | ({} if settings.task == "summary" else {"required": ""}), settings)

    def changes_since(self, earlier: "Order") -> list[str]:
        now, then = self._parts(), earlier._parts()
        if self.settings.task != earlier.settings.task:  # which brings its own methods and reference
            return ["the task"]
        return [name for name in now if now[name] != then[name]]

    def _parts(self) -> dict[str, object]:
        settings = self.settings
        choices: dict[str, object] = {
            "the length": settings.words,
            "the methods": (settings.methods, settings.strategy, settings.repair),
        }
        choices["the prompts"] = settings.prompts, settings.repair_chat
        return {**{NAMES[box]: value.strip() for box, value in self.boxes.items()}, **choices}


def first_sample(task: Task) -> str | None:
    return next((name for name, sample in samples().items() if sample.suits(task)), None)
