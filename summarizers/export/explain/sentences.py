"""The frame of an extractor's view: its figure, a card on the picked sentence, and the summary."""

from collections.abc import Iterable
from html import escape

from summarizers.explain import Explanation
from summarizers.export.explain.parts import KEYS_HINT, facts, option, remarks, shortened
from summarizers.methods.extractive.selection import Extract

MOST_LABELS, LONGEST_QUOTE = 24, 420


class Sentences:
    """Collects a card for each sentence that a figure marks."""

    def __init__(self, explanation: Explanation, shown: Iterable[int]) -> None:
        summary = explanation.result.summary
        assert isinstance(summary, Extract)
        self._document, self._summary = explanation.document, summary
        self._ranks = {index: rank for rank, index in enumerate(summary.ranking, 1)}
        self.chosen = set(summary.selected)
        self._last_taken = max(self._ranks.get(index, 0) for index in self.chosen)
        best = sorted(shown, key=lambda index: (index not in self.chosen, self._ranks.get(index, len(self._ranks) + 1)))
        self.labelled = sorted(self.chosen.intersection(best[:MOST_LABELS]))
        self._held = best[0]
        self._cards: list[str] = []
        self._keys: dict[int, str] = {}

    def mark(self, index: int, shapes: str, details: Iterable[tuple[str, str]], also: str = "") -> str:
        """A sentence's shapes, made pickable. Picking it also lights up whatever is on the keys in `also`."""
        sentence = self._document.sentences[index]
        self._keys[index] = keys = f"s{index} {also}".strip()
        place = " · ".join([f"Sentence {index + 1:,}", *(shortened(name, 40) for name in sentence.headings[-1:])])
        self._cards.append(
            f'<div class="card" data-on="s{index}"><h4>{escape(place)}</h4>'
            f"<p>{escape(shortened(sentence.quoted, LONGEST_QUOTE))}</p>"
            f"{facts([('Outcome', self._outcome(index)), *details])}</div>"
        )
        attributes = option(keys, f"Sentence {index + 1}", index == self._held)
        return f'<g class="mark{" chosen" * (index in self.chosen)}" {attributes}>{shapes}</g>'

    def stage(
        self, figure: str, size: tuple[int, int], title: str, key: str, notes: list[str], wide: bool = False
    ) -> str:
        sentences = self._document.sentences
        entries = "".join(
            f"<li {option(self._keys[index], held=index == self.labelled[0])}><b>{index + 1}</b>"
            f"<span>{escape(shortened(sentences[index].quoted, LONGEST_QUOTE))}</span></li>"
            for index in self.labelled
        )
        if len(self.labelled) < len(self.chosen):
            notes = [*notes, f"Only {len(self.labelled)} of the {len(self.chosen):,} chosen sentences are numbered."]
        if len(self.chosen) == len(sentences):
            notes = ["The text is already within the length, so every sentence was kept.", *notes]
        return (
            f'<div class="stage extractor{" wide" * wide}"><figure>'
            f'<svg viewBox="0 0 {size[0]} {size[1]}" role="listbox" aria-label="{title}">{figure}</svg>'
            f"<figcaption>{key}{remarks([*notes, KEYS_HINT])}</figcaption></figure>"
            f'<div class="readout" aria-live="polite" tabindex="0">{"".join(self._cards)}</div>'
            f'<div class="taken"><h4>The summary</h4>'
            f'<ol role="listbox" aria-label="The summary">{entries}</ol></div></div>'
        )

    def _outcome(self, index: int) -> str:
        rank = self._ranks.get(index)
        standing = f"rank {rank:,} of {len(self._ranks):,}" if rank else "a repeat or a bare answer, so not ranked"
        if index in self.chosen:
            return f"Chosen: {standing}"
        passed_over = rank and rank < self._last_taken
        return f"Passed over: {standing}, but it did not fit the length" if passed_over else f"Not chosen: {standing}"
