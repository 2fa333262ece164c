"""A file's text, with what its format says about it."""

from collections.abc import Mapping
from typing import Self

from summarizers.text.document import Genre, LeftOut


class SourceText(str):
    """A string to any program, so whatever passes it on to `parse` passes on the labels and the omissions too."""

    labels: Mapping[int, str]  # by the offset of a line: "heading", "caption", "table" and so on
    genre: Genre | None
    left_out: tuple[LeftOut, ...]

    def __new__(
        cls,
        text: str,
        labels: Mapping[int, str] | None = None,
        genre: Genre | None = None,
        left_out: tuple[LeftOut, ...] = (),
    ) -> Self:
        self = super().__new__(cls, text)
        self.labels, self.genre, self.left_out = labels or {}, genre, left_out
        return self

    @classmethod
    def of(cls, text: str) -> "SourceText":
        return text if isinstance(text, SourceText) else cls(text)

    def leaving_out(self, parts: tuple[LeftOut, ...]) -> "SourceText":
        return SourceText(self, self.labels, self.genre, parts)

    def edited(self, text: str) -> "SourceText":
        """Unchanged lines keep their labels. A text of mostly new words is another document, and inherits nothing."""
        if text == self:
            return self
        words = set(text.split())
        if 2 * len(words.intersection(self.split())) < len(words):
            return SourceText(text)
        known = {line: label for start, line in _lines(self) if (label := self.labels.get(start))}
        labels = {start: known[line] for start, line in _lines(text) if line in known}
        return SourceText(text, labels, self.genre, self.left_out)


def _lines(text: str) -> list[tuple[int, str]]:
    lines, start = [], 0
    for line in text.split("\n"):
        if line.strip():
            lines.append((start + len(line) - len(line.lstrip()), line.strip()))
        start += len(line) + 1
    return lines
