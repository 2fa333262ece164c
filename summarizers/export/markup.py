"""Small pieces of HTML. Every string that came from a user passes through `escape` here."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import pairwise

from summarizers.export.palette import Look

Span = tuple[int, int]


def chip(look: Look, title: str = "") -> str:
    label = f'role="img" aria-label="{escape(title)}"' if title else 'aria-hidden="true"'
    return f'<span class="chip" style="--hue:{look.colour}" data-letter="{escape(look.letter)}" {label}></span>'


def marked(text: str, spans: Mapping[str, Iterable[Span]]) -> str:
    """The text, with each class of span wrapped. Spans may overlap."""
    listed = [(name, start, end) for name, found in spans.items() for start, end in found]
    edges = sorted({0, len(text), *(edge for _, start, end in listed for edge in (start, end))})
    pieces = []
    for left, right in pairwise(edges):
        names = " ".join(dict.fromkeys(name for name, start, end in listed if start <= left and right <= end))
        piece = escape(text[left:right])
        pieces.append(f'<span class="{names}">{piece}</span>' if names else piece)
    return "".join(pieces)


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[str]], kind: str = "numbers") -> str:
    cells = ((first, "".join(f"<td>{escape(cell)}</td>" for cell in rest)) for first, *rest in rows)
    return framed(caption, header, cells, kind)


def shaded_table(caption: str, header: Sequence[str], rows: Iterable[tuple[str, Sequence[float | None]]]) -> str:
    """A heat map of shares. As a table it follows the theme, can be read aloud, and draws at once."""

    def cell(share: float | None) -> str:
        return "<td></td>" if share is None else f'<td style="--shade:{share**0.5:.2f}">{share:.0%}</td>'

    return framed(caption, header, ((name, "".join(map(cell, shares))) for name, shares in rows), "shaded")


def framed(caption: str, header: Sequence[str], rows: Iterable[tuple[str, str]], kind: str) -> str:
    """A table whose rows are each a name, and cells that are markup already."""
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    body = "".join(f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>' for name, cells in rows)
    return (
        f'<div class="scrolls" tabindex="0"><table class="{kind}"><caption>{escape(caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float | None) -> str:
    return "–" if share is None else "<1%" if 0 < share < 0.005 else f"{share:.0%}"
