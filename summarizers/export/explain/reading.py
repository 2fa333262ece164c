"""A strip along the document that shows what a model read."""

from collections.abc import Iterable, Mapping

from summarizers.export.explain.parts import WIDTH, section_axis
from summarizers.export.markup import counted, percent
from summarizers.methods.summary import Summary
from summarizers.text.document import Document

HEIGHT = 30


def reading_strip(document: Document, summary: Summary, title: str, passages: Mapping[str, Iterable[int]]) -> str:
    """`title` is markup. Each of `passages` is pointed out while its key is picked."""
    count = len(document.sentences)
    words = percent(summary.share_read if summary.read else 0)
    share = f"{len(summary.read):,} of {counted(count, 'sentence')}, {words} of the words"
    pointers = "".join(
        f'<path class="now" data-on="{key}" d="{_blocks(indexes, count, 0, 7)}"/>' for key, indexes in passages.items()
    )
    key = f"Solid parts were read.{' Marks above show the passage behind your pick.' * bool(passages)}"
    return (
        f'<figure class="strip"><h4>{title} <small>{share}. {key}</small></h4>'
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT + 38}" role="img" aria-label="Read: {share}">'
        f'<rect class="unread" y="10" width="{WIDTH}" height="{HEIGHT}"/>'
        f'<path class="read" d="{_blocks(summary.read, count, 10, HEIGHT)}"/>{pointers}'
        f"{section_axis(document, HEIGHT + 10)}</svg></figure>"
    )


def _blocks(indexes: Iterable[int], count: int, top: int, height: int) -> str:
    """A rectangle for each run of sentences, at least wide enough to see."""
    runs: list[list[float]] = []
    for index in sorted(indexes):
        left, right = WIDTH * index / count, WIDTH * (index + 1) / count
        if runs and left <= runs[-1][1]:
            runs[-1][1] = max(runs[-1][1], right)
        else:
            runs.append([left, max(right, left + 2)])
    return "".join(f"M{left:.1f} {top}H{right:.1f}v{height}H{left:.1f}z" for left, right in runs)
