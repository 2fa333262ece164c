"""What the strategies share: a model is given passages, and what it writes is tied to the source."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.grounding import ground
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement

MOST_ROUNDS = 5
SURPLUS = 1.15  # writing a little more than is needed leaves a choice of sentences, if a model cannot count


def fits(request: Request, writer: Writer, indexes: Sequence[int]) -> bool:
    return writer.fits([request.document.sentences[index].quoted for index in indexes])


class Strategy(ABC):
    """One model's way through one document."""

    name: ClassVar[str]
    title: ClassVar[str]  # in brackets after a method's title
    label: ClassVar[str]  # in the menu
    blurb: ClassVar[str]
    explanation: ClassVar[str]  # for "How it worked"
    ranking: list[int]  # the sentences that the summary may draw on, best first

    def __init__(self, request: Request, analysis: Analysis, writer: Writer) -> None:
        self.request, self.writer, self.document = request, writer, request.document
        self._analysis = analysis
        self.surplus = 1.0 if writer.writes_prose else SURPLUS
        self.read: set[int] = set()
        self.notes: list[str] = []
        self._asked: set[tuple[int, ...]] = set()
        self._rounds = 0
        # A strategy may have the model read its own earlier sentences. They are numbered on from the document's.
        self._working = request
        self._origins: dict[int, tuple[int, ...]] = {}

    @property
    def selector(self) -> str | None:
        return None

    def best_first(self, pool: Sequence[Statement]) -> list[Statement]:
        return list(pool)

    def write_more(self, missing: int, pool: Sequence[Statement]) -> list[Statement] | None:
        """Sentences towards the missing words, or None if there is no more to give the model."""
        self._rounds += 1
        if self._rounds > MOST_ROUNDS:
            return None
        passages = [p for p in self._next_passages(missing, pool) if p.sentences not in self._asked]
        if self._asked:  # the summary has its opening and its close
            passages = [replace(passage, place="middle") for passage in passages]
        self._asked.update(passage.sentences for passage in passages)
        return self._write(passages) if passages else None

    def write_skipped(self, pool: Sequence[Statement]) -> list[Statement]:
        """Sentences for the key points that the model read and passed over, where the strategy chooses by rank."""
        return []

    def unused(self, pool: Sequence[Statement], among: Sequence[int]) -> list[int]:
        used = {index for statement in pool for index in statement.sources}
        return [index for index in among if self._origins.get(index, (index,))[0] not in used]

    @abstractmethod
    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]: ...

    def _write(self, passages: Sequence[Passage]) -> list[Statement]:
        written = []
        for passage, candidates in zip(passages, self.writer.write(self._working, passages), strict=True):
            behind = sorted({origin for index in passage.sentences for origin in self._origins.get(index, (index,))})
            self.read.update(behind)
            original = Passage(tuple(behind), passage.words)
            tied = (ground(self.request, self._analysis, self.writer, candidate, original) for candidate in candidates)
            grounded = list(filter(None, tied))
            written += grounded[:1] if self.request.one_line and len(passages) > 1 else grounded
        return written
