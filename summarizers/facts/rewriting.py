"""A text with some stretches replaced, and the way back to the original's offsets."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from summarizers.facts.verdict import Span


class Rewritten:
    """The stretches must not overlap. A replacement is kept apart from a word that it would touch."""

    def __init__(self, original: str, replacements: Mapping[Span, str]) -> None:
        self._old: list[Span] = sorted(replacements)
        self._new: list[Span] = []
        parts, position, length = [], 0, 0
        for start, end in self._old:
            new = replacements[start, end]
            new = f" {new}" if new[:1].isalnum() and original[start - 1 : start].isalnum() else new
            new = f"{new} " if new[-1:].isalnum() and original[end : end + 1].isalnum() else new
            parts += [original[position:start], new]
            length += start - position + len(new)
            self._new.append((length - len(new), length))
            position = end
        self.text = "".join(parts) + original[position:]

    def origin(self, start: int, end: int) -> Span:
        """Any part of a replacement comes from all that it replaced."""
        first = bisect_right(self._new, start, key=lambda span: span[0]) - 1
        last = bisect_left(self._new, end, key=lambda span: span[0]) - 1
        if first >= 0:
            past = start - self._new[first][1]
            start = self._old[first][0] if past < 0 else self._old[first][1] + past
        if last >= 0:
            end = self._old[last][1] + max(end - self._new[last][1], 0)
        return start, end
