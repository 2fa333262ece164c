"""The strategies in which BERTSum decides what matters: before the model reads, or after it has written."""

from collections.abc import Sequence

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import TITLE_PASSAGE_WORDS, best_sentences, divide, part_words
from summarizers.methods.generation.strategies.strategy import SURPLUS, Strategy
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
        self._analysis = analysis
        self._places = {index: place for place, index in enumerate(self.ranking)}

    @property
    def selector(self) -> str | None:
        return "BERTSum" if len(self.read) < len(self.ranking) else None

    def best_first(self, pool: Sequence[Statement]) -> list[Statement]:
        if self.request.one_line and len(self._asked) == 1:
            return list(pool)
        return sorted(pool, key=lambda statement: self._places.get(statement.sources[0], 0))

    def write_skipped(self, pool: Sequence[Statement]) -> list[Statement]:
        if self.request.one_line:
            return []
        judged = self._analysis.key_points().judge([statement.text for statement in pool])
        missed = {index for each in judged for index in each.left_out[:1]}
        due = best_sentences(self.document, self.ranking, self.request.words)
        alone = [(index,) for index in due if index in missed and (index,) not in self._asked]
        self._asked.update(alone)
        return self._write([Passage(one, self.document.sentences[one[0]].words) for one in alone]) if alone else []

    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]:
        document, writer = self.document, self.writer
        if self.request.one_line:
            chosen = self.ranking if self._at_once else best_sentences(document, self.ranking, TITLE_PASSAGE_WORDS)
            return [Passage(tuple(chosen), 1)]
        if unread := [index for index in self.ranking if index not in self.read]:
            wanted = max(writer.reads_a_word * missing, LEAST_READING if writer.passage_words and not self.read else 0)
            return divide(
                document, best_sentences(document, unread, wanted), writer.passage_words, round(SURPLUS * missing)
            )
        passed_over = [index for index in self.unused(pool, self.ranking) if (index,) not in self._asked]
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
