"""A text with its sentences and the parts that summaries leave out, all as offsets into it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

AsideKind = Literal["heading", "caption", "table", "citation", "references", "credits", "debris"]


def count_words(text: str) -> int:
    return len(text.split())


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    text: str  # as a summary quotes it: on one line, without citation marks
    headings: tuple[str, ...] = ()  # the headings above it, outermost first
    context: str = ""  # the heading or speaker without which it would mislead
    paragraph: int = 0

    @cached_property
    def quoted(self) -> str:
        """The sentence as it may stand alone."""
        return f"{self.context}: {self.text}" if self.context else self.text

    @cached_property
    def words(self) -> int:
        return count_words(self.quoted)


@dataclass(frozen=True)
class Aside:
    start: int
    end: int
    kind: AsideKind


@dataclass(frozen=True)
class Document:
    text: str
    sentences: tuple[Sentence, ...]
    asides: tuple[Aside, ...] = ()

    @cached_property
    def words(self) -> int:
        """How many words a summary can draw on."""
        return sum(count_words(sentence.text) for sentence in self.sentences)

    def runs(self) -> list[tuple[str, tuple[int, ...]]]:
        """The whole text with each heading quoted once: lines that share one are joined. Each with its sentences."""
        runs = []
        for _, group in groupby(enumerate(self.sentences), lambda entry: entry[1].context or entry[0]):
            indexes, (first, *rest) = zip(*group, strict=True)
            parts = [first.quoted, *(sentence.text for sentence in rest)]
            closed = [part if part[-1] in ".?!;" else f"{part};" for part in parts[:-1]]
            runs.append((" ".join([*closed, parts[-1]]), indexes))
        return runs
