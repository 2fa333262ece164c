"""What a method is given, and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args

from summarizers import progress
from summarizers.text.document import Document, count_words

Task = Literal["summary", "title", "question"]
TASKS: tuple[Task, ...] = get_args(Task)
Strategy = Literal["select", "every-part", "summ-n", "truncate", "whole"]
Shared = TypeVar("Shared")
Piece = tuple[str, float]  # a token as text, and the probability that the model gave it


@dataclass(frozen=True)
class Request:
    document: Document
    words: int
    task: Task = "summary"
    strategy: Strategy = "select"
    repair: bool = True
    reference: str | None = None  # only `oracle` may look
    original: "Request | None" = field(default=None, repr=False, compare=False)  # of which this is a variation
    prepared: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    costs: dict[object, float] = field(default_factory=dict, init=False, repr=False, compare=False)
    used: set[object] = field(default_factory=set, init=False, repr=False, compare=False)

    @cached_property
    def ceiling(self) -> int:
        """No summary is longer than its source."""
        return count_words(self.document.text)

    @property
    def one_line(self) -> bool:
        return self.task != "summary"

    def varied(self, **changes: Any) -> "Request":
        """Another request, whose shared work is still this one's, on this one's document."""
        return replace(self, original=self.original or self, **changes)

    def shared(self, prepare: Callable[[Document], Shared]) -> Shared:
        """Work on the document, such as embedding it, that is done once however many methods need it."""
        if self.original:
            return self.original.shared(prepare)
        if prepare not in self.prepared:
            started = progress.clock()
            self.prepared[prepare] = prepare(self.document)
            self.costs[prepare] = progress.clock() - started
        self.used.add(prepare)
        return self.prepared[prepare]


@dataclass(frozen=True)
class Statement:
    """One sentence of a summary."""

    text: str
    sources: tuple[int, ...] = ()  # indexes of the document's sentences, closest first
    quoted: bool = False  # in an abstractive summary: the source's sentence, where the model gave none that would do
    replaces: str | None = None  # what the model first wrote, if that failed the fact check
    passage: tuple[int, ...] = field(default=(), compare=False)  # the sentences that the model read to write it
    pieces: tuple[Piece, ...] = field(default=(), compare=False)  # joined, the text without any heading put before it

    @property
    def words(self) -> int:
        return count_words(self.text)


@dataclass(frozen=True)
class Background:
    """What guided a pointer-generator's attention."""

    keywords: tuple[str, ...] = ()
    content: tuple[int, ...] = ()  # the important sentences
    pairs: tuple[tuple[str, str], ...] = ()  # each a term and its concept


@dataclass(frozen=True)
class Summary:
    statements: tuple[Statement, ...]
    selected: tuple[int, ...] = ()  # the sentences that an extractive method took
    share_read: float = 1.0  # of the document's words
    selector: str | None = None  # what chose the text that the model read
    raw: tuple[Statement, ...] | None = None  # the summary as it was before repair, if repair was on
    background: Background | None = None
    note: str = ""  # anything else that a reader should know about how it was made
    read: tuple[int, ...] = ()  # the sentences that an abstractive model read
    strategy: Strategy | None = None  # the one that was used, which a note explains if another was asked for

    @property
    def text(self) -> str:
        """One sentence a line."""
        return "\n".join(statement.text for statement in self.statements)


Summarizer = Callable[[Request], Summary]
