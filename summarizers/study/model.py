"""A study, whole. These fields are the stored and the exported format: changing one needs a new VERSION."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from summarizers.study.rubric import Question, Rubric

VERSION = 1
REFERENCE = "reference"
# In a plan's signature. A study without it scores every option by its place, as it did when it was made.
OWN_NUMBERS = {"scales": "numbered options score their own numbers"}
Wording = Literal["raw", "repaired"]
Answers = dict[str, int | str]  # by field, as form.py names them


def parts_of_document(number: int, name: str) -> str:
    """How an entry of `Plan.left_out` opens if it names what was not read of a document. They count from 1."""
    return f"parts of document {number} ({name}). "


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class Entry:
    """What one method wrote, and how it scored."""

    method: str
    text: str
    rouge: dict[str, float] = field(default_factory=dict)  # F1
    flagged: float | None = None  # the share of its sentences that failed the fact check


@dataclass(frozen=True)
class Candidate:
    """A summary as raters see it. Methods that wrote the same one share it."""

    sentences: tuple[str, ...]
    entries: tuple[Entry, ...]

    @property
    def methods(self) -> tuple[str, ...]:
        return tuple(entry.method for entry in self.entries)


@dataclass(frozen=True)
class Case:
    name: str
    source: str
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class Turn:
    """One rater's work on one document."""

    case: int
    order: tuple[int, ...]  # the candidates shown as A, B, ...
    answers: Answers = field(default_factory=dict)
    saved: str | None = None


@dataclass(frozen=True)
class Rater:
    name: str
    queue: tuple[Turn, ...]


@dataclass(frozen=True)
class Plan:
    name: str
    created: str
    rubric: Rubric
    methods: dict[str, str]  # titles by name
    wording: Wording
    signature: dict[str, str]
    left_out: tuple[str, ...] = ()  # each summary, document or part of one that could not be included, and why

    def scores(self, question: Question) -> Sequence[float]:
        """What each option counts as."""
        own = question.own_numbers if OWN_NUMBERS.items() <= self.signature.items() else None
        return own or range(1, len(question.options) + 1)


@dataclass(frozen=True)
class Study:
    plan: Plan
    cases: tuple[Case, ...]
    raters: tuple[Rater, ...]
