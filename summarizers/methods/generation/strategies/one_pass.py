"""The strategies in which the model alone decides what matters, from all that fits its input."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import divide
from summarizers.methods.generation.strategies.strategy import Strategy, fits
from summarizers.methods.generation.writer import Passage, Writer
from summarizers.methods.summary import Request, Statement

LEAST_A_PASS = 25  # words that a pass is expected to give


class Whole(Strategy):
    """One pass. A model that stops short of the budget then gets what it passed over, in as many parts as it takes."""

    name, title, label = "whole", "whole text", "Read it whole"
    blurb = "Where it fits the model. Added models do so unless several are ticked."
    explanation = "The model was given the whole text, and then any that it passed over."

    def __init__(self, request: Request, analysis: Analysis, writer: Writer) -> None:
        super().__init__(request, analysis, writer)
        self.ranking = distinct(self.document, range(len(self.document.sentences)))
        # Given a note's header, a model makes the patient's name its title.
        self._window = [n for n, s in enumerate(self.document.sentences) if s.role == "body"] or self.ranking
        self._words_a_pass = 0

    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]:
        wanted = 1 if self.request.one_line else round(self.surplus * missing)
        if not self._asked:
            return [Passage(tuple(self._window), wanted)]
        if self.request.one_line or not (unused := self._passed_over(missing, pool)):
            return []
        self._words_a_pass = self._words_a_pass or max(sum(statement.words for statement in pool), LEAST_A_PASS)
        parts = math.ceil(wanted / self._words_a_pass)
        return divide(self._working.document, unused, math.ceil(self._words(unused) / parts), wanted)

    def _passed_over(self, missing: int, pool: Sequence[Statement]) -> list[int]:
        return self.unused(pool, self.ranking)

    def _words(self, indexes: Sequence[int]) -> int:
        return sum(self._working.document.sentences[index].words for index in indexes)

    def _write(self, passages: Sequence[Passage]) -> list[Statement]:
        """The model reads a bare "Yes." in its place, but may not make a sentence of it."""
        telling = {self.document.sentences[index].quoted for index in self.ranking}
        return [s for s in super()._write(passages) if self.document.sentences[s.sources[0]].quoted in telling]


class Truncate(Whole):
    """The baseline: whatever does not fit is never read."""

    name, title, label = "truncate", "truncated", "Truncate"
    blurb = "Only the opening that fits the model is read. A baseline."
    explanation = "The model was given as much of the opening as fits."

    def __init__(self, request: Request, analysis: Analysis, writer: Writer) -> None:
        super().__init__(request, analysis, writer)
        body, total = self._window, len(self._window)
        count = max(1, bisect_left(range(total), True, key=lambda last: not fits(request, writer, body[: last + 1])))
        self._window = body[:count]
        self.ranking = distinct(self.document, self._window)
        if count < total:
            self.notes.append(
                f"Truncated: the model's input holds the first {count:,} of {total:,} sentences. The rest was not read."
            )
