"""Finds the text at a height on the page without looking at all of it."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable

from summarizers.text.readers.pdf.drawings import Rect
from summarizers.text.readers.pdf.spans import TextRun


class Nearby:
    def __init__(self, spans: Iterable[TextRun]) -> None:
        self._spans = sorted(spans, key=lambda span: span.middle)
        self._middles = [span.middle for span in self._spans]

    def between(self, top: float, bottom: float) -> list[TextRun]:
        """Those whose middle is that far down."""
        return self._spans[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]

    def touching(self, rect: Rect, reach: float = 0) -> list[TextRun]:
        """Those that overlap it from side to side, and whose middle is in it or within `reach` above or below."""
        level = self.between(rect.top - reach, rect.bottom + reach)
        return [span for span in level if span.left < rect.right and span.right > rect.left]
