"""A text with its sentences and the parts that summaries leave out, all as offsets into it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

Genre = Literal["article", "note", "dialogue", "other"]
AsideKind = Literal[
    "heading", "caption", "table", "small print", "references", "credits", "citation", "unticked", "debris"
]
Role = Literal["body", "header", "greeting", "sign-off"]


def count_words(text: str) -> int:
    return len(text.split())


def titled(titles: Sequence[str], text: str) -> str:
    return f"{', '.join(titles)}: {text}" if titles else text


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    text: str  # as a summary quotes it: on one line, without citation marks or unticked boxes
    headings: tuple[str, ...] = ()  # the headings above it, outermost first
    needs: tuple[str, ...] = ()  # the headings, labels or speaker without which it would mislead
    paragraph: int = 0
    opens: str = ""  # its own first words, if later sentences stand under them
    role: Role = "body"  # only the body is summarized; the fact check reads the rest too

    @cached_property
    def context(self) -> str:
        return ", ".join(self.needs)

    @property
    def scopes(self) -> tuple[str, ...]:
        """What words put straight after it would seem to stand under."""
        return (*self.needs, self.opens) if self.opens else self.needs

    @cached_property
    def quoted(self) -> str:
        """The sentence as it may stand alone."""
        return titled(self.needs, self.text)

    @cached_property
    def words(self) -> int:
        return count_words(self.quoted)


@dataclass(frozen=True)
class Aside:
    start: int
    end: int
    kind: AsideKind
    inline: bool = False  # inside a sentence, as a citation mark is


@dataclass(frozen=True)
class LeftOut:
    """A part of the input that no method reads."""

    kind: str
    text: str


@dataclass(frozen=True)
class Document:
    text: str
    sentences: tuple[Sentence, ...]
    asides: tuple[Aside, ...] = ()
    genre: Genre = "other"
    left_out: tuple[LeftOut, ...] = ()  # what its file holds besides this text

    @cached_property
    def words(self) -> int:
        """How many words a summary can draw on."""
        return sum(count_words(sentence.text) for sentence in self.sentences)

    @cached_property
    def unread(self) -> tuple[LeftOut, ...]:
        """Every word of the input that is in no sentence and no heading."""
        parts = [(a.kind, self.text[a.start : a.end]) for a in self.asides if a.kind != "heading"]
        worded = sorted((part for part in parts if any(map(str.isalnum, part[1]))), key=lambda part: part[0])
        by_kind = groupby(worded, key=lambda part: part[0])
        return (*self.left_out, *(LeftOut(kind, "\n".join(text for _, text in run)) for kind, run in by_kind))
