"""The frame of an extractor's view: its figure, a card on the picked sentence, and the summary."""

from collections.abc import Iterable

from summarizers.explain import Explanation
from summarizers.export.explain.parts import parts
from summarizers.export.markup import macros

MOST_LABELS, LONGEST_QUOTE = 24, 420
_html = macros("export/explain/extractor.html", parts=parts, LONGEST_QUOTE=LONGEST_QUOTE)


class Sentences:
    """Collects a card for each sentence that a figure marks."""

    def __init__(self, explanation: Explanation, shown: Iterable[int]) -> None:
        self._document, summary = explanation.document, explanation.result.summary
        self._ranks = {index: rank for rank, index in enumerate(summary.ranking, 1)}
        self.chosen = set(summary.selected)
        self._last_taken = max(self._ranks.get(index, 0) for index in self.chosen)
        best = sorted(shown, key=lambda index: (index not in self.chosen, self._ranks.get(index, len(self._ranks) + 1)))
        self.labelled = sorted(self.chosen.intersection(best[:MOST_LABELS]))
        self._held = best[0]
        self._cards: dict[int, tuple[str, list[tuple[str, str]]]] = {}

    def mark(self, index: int, shapes: str, details: Iterable[tuple[str, str]], also: str = "") -> str:
        """A sentence's shapes, made pickable. Picking it also lights up whatever is on the keys in `also`."""
        keys = f"s{index} {also}".strip()
        self._cards[index] = keys, [("Outcome", self._outcome(index)), *details]
        return _html.mark(index, keys, shapes, index in self.chosen, index == self._held)

    def stage(
        self, figure: str, size: tuple[int, int], title: str, key: dict[str, str], notes: list[str], wide: bool = False
    ) -> str:
        """`key` gives the shapes for each meaning."""
        sentences = self._document.sentences
        if len(self.labelled) < len(self.chosen):
            notes = [*notes, f"Only {len(self.labelled)} of the {len(self.chosen):,} chosen sentences are numbered."]
        if len(self.chosen) == len(sentences):
            notes = ["The text is already within the length, so every sentence was kept.", *notes]
        return _html.stage(sentences, self._cards, self.labelled, figure, size, title, key, notes, wide)

    def _outcome(self, index: int) -> str:
        rank = self._ranks.get(index)
        standing = f"rank {rank:,} of {len(self._ranks):,}" if rank else "a repeat or a bare answer, so not ranked"
        if index in self.chosen:
            return f"Chosen: {standing}"
        passed_over = rank and rank < self._last_taken
        return f"Passed over: {standing}, but it did not fit the length" if passed_over else f"Not chosen: {standing}"
