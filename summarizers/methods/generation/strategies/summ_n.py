"""Summ^N (Zhang et al. 2022): summarize each segment, and again, until the text fits the model; then summarize that.

It departs from the paper in that one model, not tuned for it, does every stage. So segments shrink until the coarse
text leaves the fine stage a choice, and each stage's sentences are tied to the original's, or dropped.
"""

from collections.abc import Sequence
from dataclasses import replace

from summarizers import progress
from summarizers.methods.generation.passages import divide, part_words
from summarizers.methods.generation.strategies.one_pass import Whole
from summarizers.methods.generation.strategies.strategy import fits
from summarizers.methods.generation.writer import Passage
from summarizers.methods.summary import Statement
from summarizers.text.document import Sentence

SHORTEST_SEGMENT, WORDS_FROM_A_SEGMENT = 200, 50
CHOICE = 2  # the fine stage should read this many times the budget
COARSE_SHARE = 1 / 4  # a segment's summary stops at the first sentence end past this share of it
LEAST_SHRINKING = 0.75  # a stage that keeps more is the last, so that all stages together take linear time


class SummN(Whole):
    name, title, label = "summ-n", "Summ^N", "Summ^N"
    blurb = "Each part is summarized, and then the summaries."
    explanation = "The model summarized each part and then its own summaries, so a passage is the source behind those."

    def _next_passages(self, missing: int, pool: Sequence[Statement]) -> list[Passage]:
        if not self._asked:
            self._shorten(0 if self.request.one_line else CHOICE * self.request.words)
        return super()._next_passages(missing, pool)

    def _passed_over(self, missing: int, pool: Sequence[Statement]) -> list[int]:
        """Of the last stage's text, while that has enough."""
        unused = self.unused(pool, self._window)
        return unused if self._words(unused) >= missing else super()._passed_over(missing, pool)

    def _shorten(self, wanted: int) -> None:
        lengths = [self._words(self._window)]
        while not fits(self._working, self.writer, self._window):
            progress.report(f"Summ^N, stage {len(lengths)}: {lengths[-1]:,} words")
            segment = max(lengths[-1] * WORDS_FROM_A_SEGMENT // max(wanted, 1), SHORTEST_SEGMENT)
            budget = 1 if self.request.one_line else round(COARSE_SHARE * lengths[-1])
            segments = divide(self._working.document, self._window, min(segment, part_words(self.request)), budget)
            if not (written := self._write(segments)):
                self.notes.append(f"Summ^N: stage {len(lengths)} gave no usable sentence, so it was left out.")
                break
            self._go_on_from(list({statement.text: statement for statement in written}.values()))
            lengths.append(self._words(self._window))
            if lengths[-1] <= wanted or lengths[-1] > LEAST_SHRINKING * lengths[-2]:
                break
        if len(lengths) > 1:
            self.notes.append(f"Summ^N's stages read {' → '.join(f'{words:,}' for words in lengths)} words.")
        elif not self.read:
            self.notes.append("The text fits the model's input, so Summ^N needed no coarse stage.")

    def _go_on_from(self, written: Sequence[Statement]) -> None:
        known = self._working.document.sentences
        places = [self.document.sentences[statement.sources[0]] for statement in written]
        added = [Sentence(place.start, place.end, s.text) for place, s in zip(places, written, strict=True)]
        self._working = replace(self.request, document=replace(self.document, sentences=(*known, *added)))
        self._window = list(range(len(known), len(known) + len(added)))
        self._origins |= {index: statement.sources for index, statement in zip(self._window, written, strict=True)}
