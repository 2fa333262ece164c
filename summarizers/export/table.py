"""A table of formatted cells, which a template draws as HTML and a terminal as aligned text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from summarizers.export.markup import macros

_html = macros("export/parts.html")


@dataclass(frozen=True)
class Table:
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]  # each a name, then its cells
    # Words are too wide for a terminal. Shaded cells are shares or None: a heat map that can be read aloud.
    kind: Literal["numbers", "words", "shaded"] = "numbers"

    def __html__(self) -> str:
        return _html.table(self)

    def aligned(self) -> str:
        lines = [self.header, *self.rows]
        first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        laid_out = ("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in lines)
        return "\n".join([self.caption, *laid_out])
