"""The strategies in which BERTSum decides what matters: before the model reads, or after it has written."""

from collections.abc import Sequence

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import (
    TITLE_PASSAGE_WORDS,
    best_sentences,
    divide,
    key_sentences_due,
    part_words,
    with_exchanges,
)
from summarizers.methods.generation.strategies.strategy import Strategy
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement

LEAST_READING = 100  # words


class Select(Strategy):
    """The model reads the best sentences, and then the next best until it has written enough."""

    name, title, label = "select", "selected sentences", "Select, then summarize"
    blurb = "BERTSum chooses what the model reads. The fastest."
    explanation = "BERTSum ranked the sentences, and the model was given the best."

    def __init__(self, request: Request, analysis: Analysis, writer: Writer) -> None:
        super().__init__(request, analysis, writer)
        self._at_once = request.one_line and self.document.words <= TITLE_PASSAGE_WORDS
        order = range(len(self.document.sentences)) if self._at_once else analysis.bertsum(request.task).ranking
        self.ranking = distinct(self.document, order)
        self._places = {index: place for place, index in enumerate(self.ranking)}

    @property
    def selector(self) -> str | None:
        return "BERTSum" if len(self.read) < len(self.ranking) else None

    def best_first(self, pool: Sequence[Statement]) -> list[Statement]:
        if self.request.one_line and len(self._asked) == 1:
            return list(pool)
        counted = None if self.writer.writes_prose else 1  # a fused sentence is as good as its best source
        return sorted(pool, key=lambda s: min(self._places.get(i, len(self._places)) for i in s.sources[:counted]))

    def write_skipped(self, pool: Sequence[Statement]) -> list[Statement]:
        if self.request.one_line:
            return []
        judged = self._analysis.key_points().judge([statement.text for statement in pool])
        missed = {index for each in judged for index in each.left_out[:1]}
        due = key_sentences_due(self.request, self._analysis)
        alone = [(index,) for index in due if index in missed and (index,) not in self._asked]
        self._asked.update(alone)
        passages = [Passage(self._in_context(one), self.document.sentences[one[0]].words, "middle") for one in alone]
        return self._write(passages) if passages else []

    def _in_context(self, indexes: Sequence[int]) -> tuple[int, ...]:
        """Only a writer of prose can make one statement of a question and its answer."""
        return tuple(with_exchanges(self.document, indexes) if self.writer.writes_prose else indexes)

    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]:
        document, writer = self.document, self.writer
        if self.request.one_line:
            chosen = self.ranking if self._at_once else best_sentences(document, self.ranking, TITLE_PASSAGE_WORDS)
            return [Passage(tuple(chosen), 1)]
        if unread := [index for index in self.ranking if index not in self.read]:
            wanted = max(writer.reads_a_word * missing, LEAST_READING if writer.passage_words and not self.read else 0)
            fresh = self._in_context(best_sentences(document, unread, wanted))
            return divide(document, fresh, writer.passage_words, round(self.surplus * missing))
        passed_over = [index for index in self.unused(pool, self.ranking) if (index,) not in self._asked]
        if writer.writes_prose:
            again = self._in_context(best_sentences(document, passed_over, writer.reads_a_word * missing))
            return divide(document, again, writer.passage_words, missing)
        return divide(document, best_sentences(document, passed_over, missing), 0, missing)


class EveryPart(Select):
    """The model summarizes each part, and the sentences with the best sources are kept."""

    name, title, label = "every-part", "every part", "Summarize every part"
    blurb = "The model reads it all, and BERTSum chooses among what it wrote."
    explanation = "The model summarized each part, and BERTSum chose among what it wrote."

    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]:
        if self.read or self._at_once:
            return super()._next_passages(missing, pool)
        words = 1 if self.request.one_line else missing
        return divide(self.document, sorted(self.ranking), part_words(self.request), words)
