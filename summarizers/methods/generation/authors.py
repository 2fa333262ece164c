"""The strategies for an author: a chat model or a function, which is told the length and whose text is not composed."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, Protocol

from summarizers import progress
from summarizers.errors import ModelError
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive.selection import distinct
from summarizers.methods.generation.passages import best_sentences, divide, part_words
from summarizers.methods.generation.writer import Passage
from summarizers.methods.summary import Request, Statement
from summarizers.text.document import Document, Sentence
from summarizers.text.quoting import quotations, whole_quotations

Purpose = Literal["summary", "stage", "repair"]  # a stage is one of Summ^N's before the last
Written = list[tuple[tuple[int, ...], Sequence[Statement]]]  # the sentences that were read, and what was made of them
LINE_WORDS = 20
LEAST_A_PART = 40  # words that a part's summary may have
LEAST_SHRINKING = 0.75  # so that all of Summ^N's stages together take linear time


class Author(Protocol):
    reads_a_word: float  # source words that `select` gives it for each word wanted

    def write(self, lines: Sequence[str], words: int, purpose: Purpose) -> Sequence[Statement]: ...

    def fits(self, lines: Sequence[str], words: int) -> bool:
        """Whether it can read all of these, and write that much."""


def lines_of(document: Document, indexes: Sequence[int]) -> list[str]:
    quote = whole_quotations if len(indexes) == len(document.sentences) else quotations
    return [line.text for line in quote([document.sentences[index] for index in indexes])]


class Desk:
    """One author's way through one document. It is never given more than it can read."""

    def __init__(self, request: Request, analysis: Analysis, author: Author) -> None:
        self._request, self._analysis, self._author, self._document = request, analysis, author, request.document
        self._all = tuple(range(len(self._document.sentences)))
        self.words = min(LINE_WORDS, request.words) if request.one_line else request.words
        self.strategy = request.strategy
        self.notes: list[str] = []

    def write(self) -> Written:
        if self.strategy == "select":
            words = part_words(self._request) if self._request.one_line else self._author.reads_a_word * self.words
            return self._at_once(self._best(words))
        if self.strategy == "every-part" and not self._request.one_line:
            size = max(part_words(self._request), self._document.words * LEAST_A_PART // self.words)
            parts = self._parts(self._document, size, self.words)
            return list(zip((part.sentences for part in parts), self._each(self._document, parts), strict=True))
        if self._fits(self._document, self._all, self.words):
            return self._at_once(self._all)
        if self.strategy == "truncate":
            opening = self._fitting(self._document, self._all)
            self.notes.append(
                f"Truncated: the model's input holds the first {len(opening):,} of {len(self._all):,} sentences. "
                "The rest was not read."
            )
            return self._at_once(opening)
        if self.strategy == "whole":
            self.strategy = "select"
            self.notes.append(
                "The text is longer than the model's input, so it read as many of the best sentences as fit."
            )
            return self._at_once(self._best(self._document.words * 2))
        return self._in_stages()

    def _at_once(self, indexes: Sequence[int]) -> Written:
        return [(tuple(indexes), self._author.write(lines_of(self._document, indexes), self.words, "summary"))]

    def _best(self, words: float) -> list[int]:
        document = self._document
        ranking = distinct(document, self._analysis.bertsum(self._request.task).ranking)
        return self._fitting(document, ranking[: len(best_sentences(document, ranking, words))])

    def _in_stages(self) -> Written:
        """Summ^N: each part is summarized, and again, until the summaries together fit."""
        document, lengths = self._document, [self._document.words]
        while not self._fits(document, everything := range(len(document.sentences)), self.words):
            if len(lengths) > 1 and lengths[-1] > LEAST_SHRINKING * lengths[-2]:
                raise ModelError(
                    "Summ^N cannot go on: the model's summaries of the parts are hardly shorter than they."
                )
            room = self._room(document)
            budget = max(min(room // 2, 4 * self.words), document.words * LEAST_A_PART // room)
            parts = self._parts(document, room, min(budget, document.words // 3))
            claims = [c for lines in self._each(document, parts, "stage") for line in lines for c in line.sentences]
            document = replace(document, sentences=tuple(Sentence(0, 0, claim.text) for claim in claims))
            lengths.append(document.words)
        self.notes.append(f"Summ^N's stages read {' → '.join(f'{words:,}' for words in lengths)} words.")
        return [(self._all, self._author.write(lines_of(document, everything), self.words, "summary"))]

    def _each(
        self, document: Document, parts: Sequence[Passage], purpose: Purpose = "summary"
    ) -> list[Sequence[Statement]]:
        written = []
        for number, part in enumerate(parts):
            progress.report(f"Part {number + 1} of {len(parts)}", number / len(parts))
            written.append(self._author.write(lines_of(document, part.sentences), part.words, purpose))
        return written

    def _parts(self, document: Document, size: int, budget: int) -> list[Passage]:
        """Even parts, each with its share of the budget. One that does not fit is halved."""

        def fitted(part: Passage) -> list[Passage]:
            if self._fits(document, part.sentences, part.words):
                return [part]
            if not (middle := len(part.sentences) // 2):
                raise _no_room()
            halves = part.sentences[:middle], part.sentences[middle:]
            return [each for half in halves for each in fitted(Passage(half, -(-part.words // 2)))]

        everything = range(len(document.sentences))
        if not self._fits(document, everything, budget):
            size = min(size, max(self._room(document) * 3 // 4, 1))
        return [each for part in divide(document, everything, size, budget) for each in fitted(part)]

    def _room(self, document: Document) -> int:
        """About how many words can be read at once."""
        opening = self._fitting(document, range(len(document.sentences)), LEAST_A_PART)
        return sum(document.sentences[index].words for index in opening)

    def _fitting(self, document: Document, order: Sequence[int], words: int | None = None) -> list[int]:
        """The longest head of `order` that fits, in the document's order."""

        def overflows(last: int) -> bool:
            return not self._fits(document, sorted(order[: last + 1]), words or self.words)

        if not (count := bisect_left(range(len(order)), True, key=overflows)):
            raise _no_room()
        return sorted(order[:count])

    def _fits(self, document: Document, indexes: Sequence[int], words: int) -> bool:
        return self._author.fits(lines_of(document, indexes), words)


def _no_room() -> ModelError:
    return ModelError(
        "The model's context has no room for the prompt, a sentence of the text and a reply of this length. "
        "Give it a larger context, or ask for fewer words."
    )
