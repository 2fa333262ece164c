"""What a method is given, and what it returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from summarizers.text.document import Document, count_words

Task = Literal["summary", "title", "question"]
TASKS: tuple[Task, ...] = get_args(Task)
Piece = tuple[str, float]  # a token as text, and the probability that the model gave it


@dataclass(frozen=True)
class Request:
    document: Document
    words: int
    task: Task = "summary"
    strategy: str = "select"
    repair: bool = True
    reference: str | None = None  # only `oracle` may look

    @cached_property
    def ceiling(self) -> int:
        """No summary is longer than its source."""
        return count_words(self.document.text)

    @property
    def one_line(self) -> bool:
        return self.task != "summary"

    def share_of(self, sentences: Iterable[int]) -> float:
        """The share of the document's words that these sentences hold."""
        return sum(count_words(self.document.sentences[index].text) for index in sentences) / self.document.words


@dataclass(frozen=True)
class Statement:
    """One line of a summary: a sentence, or several that share a heading."""

    text: str
    sources: tuple[int, ...] = ()  # indexes of the document's sentences, closest first
    quoted: bool = False  # in an abstractive summary: the source's sentence, where the model gave none that would do
    replaces: str | None = None  # what the model first wrote, if that failed the fact check
    passage: tuple[int, ...] = field(default=(), compare=False)  # the sentences that the model read to write it
    pieces: tuple[Piece, ...] = field(default=(), compare=False)  # joined, the text without any heading put before it
    parts: tuple["Statement", ...] = field(default=(), compare=False)  # if it is made of others, each with its heading
    ends: tuple[int, ...] = field(default=(), compare=False)  # of each part, in the text

    @property
    def sentences(self) -> tuple["Statement", ...]:
        return self.parts or (self,)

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
    strategy: str | None = None  # the one that was used, which a note explains if another was asked for
    ranking: tuple[int, ...] = field(default=(), compare=False, repr=False)  # an extractor's: best first, no repeats
    internals: object = field(default=None, compare=False, repr=False)  # what led to it: see extractive/internals.py

    @property
    def sentences(self) -> list[Statement]:
        return [sentence for statement in self.statements for sentence in statement.sentences]

    @property
    def text(self) -> str:
        return "\n".join(statement.text for statement in self.statements)
