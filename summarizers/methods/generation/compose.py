"""From a model that shortens passages to a summary of any budget from a text of any length.

The model is never made to go on once it would stop, which is when it invents. If the summary is still short, it is
given more of the source.
"""

from collections.abc import Sequence
from functools import partial

from summarizers.methods.analysis import Analysis
from summarizers.methods.assembly import assemble, whole_text
from summarizers.methods.generation.grounding import quote
from summarizers.methods.generation.passages import best_sentences
from summarizers.methods.generation.prose import repeats
from summarizers.methods.generation.repair import repair, rewritten
from summarizers.methods.generation.strategies import strategy_for
from summarizers.methods.generation.writer import Writer
from summarizers.methods.summary import Request, Statement, Summary
from summarizers.text.budget import fill, window

WITHIN_LENGTH = "The text is already within the length, so the model was not asked to rewrite it."


def compose(request: Request, analysis: Analysis, writer: Writer) -> Summary:
    if whole := whole_text(request, quoted=True):
        return Summary(whole, note=WITHIN_LENGTH, strategy=request.strategy)
    composition = (Prose if writer.writes_prose else Composition)(request, analysis, writer)
    raw = composition.settle(checked=False)
    statements = composition.settle(checked=True) if request.repair else raw
    strategy = composition.strategy
    return Summary(
        statements,
        share_read=request.share_of(strategy.read),
        selector=strategy.selector,
        raw=raw if request.repair else None,
        note=" ".join(strategy.notes),
        read=tuple(sorted(strategy.read)),
        strategy=strategy.name,
    )


class Composition:
    """A pool of written sentences, which grows until some of them meet the budget."""

    def __init__(self, request: Request, analysis: Analysis, writer: Writer) -> None:
        self.request, self.analysis, self.writer, self.document = request, analysis, writer, request.document
        self.strategy = strategy_for(request, analysis, writer)
        self.pool: list[Statement] = []

    def settle(self, checked: bool) -> tuple[Statement, ...]:
        low, high = window(self.request.words)
        while True:
            ranked = self.strategy.best_first(self.pool)
            chosen = tuple(ranked[:1]) if self.request.one_line else self._assemble(ranked)
            if checked and self._repair([sentence for line in chosen for sentence in line.sentences]):
                continue
            words = sum(statement.words for statement in chosen)
            fits = bool(chosen) and (self.request.one_line or low <= words <= high)
            missing = max(self.request.words - sum(statement.words for statement in self.pool), 15)
            if fits or not (self._write_more(missing) or self._quote_more(missing)):
                return chosen

    def _assemble(self, ranked: Sequence[Statement]) -> tuple[Statement, ...]:
        return assemble(self.request, ranked)

    def _repeats(self, statement: Statement, earlier: Sequence[Statement]) -> bool:
        """Cut from different sentences, like words may stand under different headings."""
        alike = (s.text for s in earlier if s.sources[0] == statement.sources[0] or s.text == statement.text)
        return repeats(statement.text, alike)

    def _place(self, statement: Statement) -> int:
        return len(self.pool)

    def _repair(self, chosen: Sequence[Statement]) -> bool:
        """Swap the chosen sentences that fail the check for ones that pass. Whether there were any."""
        read = {index for statement in chosen for index in statement.passage}
        mended = repair(self.analysis, chosen, partial(rewritten, self.request, self.analysis, self.writer, read))
        for failed, better in mended.items():
            if failed not in self.pool:
                continue
            place = self.pool.index(failed)
            del self.pool[place]
            # The new sentence may hold a neighbour that was cut from the same source sentence, which then goes.
            if not self._repeats(better, self.pool):
                self.pool.insert(place, better)
                self.pool = [other for other in self.pool if other is better or not self._repeats(other, [better])]
        return bool(mended)

    def _write_more(self, missing: int) -> bool:
        written = self.strategy.write_more(missing, self.pool)
        if written is not None:
            self._add(written)
            self._add(self.strategy.write_skipped(self.pool))
        return written is not None

    def _add(self, written: Sequence[Statement]) -> None:
        for statement in written:
            if not self._repeats(statement, self.pool[-200:]):
                self.pool.append(statement)

    def _quote_more(self, missing: int) -> bool:
        """The last resort, for a budget near the source's own length: the source's sentences, marked as such."""
        sentences, ranking = self.document.sentences, self.strategy.ranking
        whole = {s.sources[0] for s in self.pool if s.text == sentences[s.sources[0]].quoted}
        offered = self.strategy.unused(self.pool, ranking) or [index for index in ranking if index not in whole]
        # Doubling keeps the number of rounds small when no sentence fits.
        wanted = best_sentences(self.document, offered, missing + sum(s.words for s in self.pool if s.quoted))
        self.pool = [statement for statement in self.pool if statement.sources[0] not in wanted]
        for statement in (quote(self.request, index) for index in wanted):
            self.pool.insert(self._place(statement), statement)
        return bool(wanted)


class Prose(Composition):
    """What the model wrote at first keeps its order, and later sentences go where their sources stand."""

    def _assemble(self, ranked: Sequence[Statement]) -> tuple[Statement, ...]:
        lengths, (low, high) = [statement.words for statement in ranked], window(self.request.words)
        fits = low <= sum(lengths) <= min(high, self.request.ceiling)
        kept = ranked if fits else [ranked[n] for n in fill(lengths, self.request.words, self.request.ceiling)]
        return tuple(statement for statement in self.pool if statement in kept)

    def _repeats(self, statement: Statement, earlier: Sequence[Statement]) -> bool:
        return repeats(statement.text, (other.text for other in earlier))

    def _add(self, written: Sequence[Statement]) -> None:
        is_first = not self.pool
        for statement in written:
            if not self._repeats(statement, self.pool):
                self.pool.insert(len(self.pool) if is_first else self._place(statement), statement)

    def _place(self, statement: Statement) -> int:
        return sum(other.sources[0] <= statement.sources[0] for other in self.pool)
