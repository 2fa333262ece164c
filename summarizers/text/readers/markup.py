"""A tree of elements -> blocks. HTML and JATS differ only in the role that each element has."""

from collections.abc import Callable, Iterator

from summarizers.text.readers.abstract import abstract_text
from summarizers.text.readers.blocks import (
    HIDDEN,
    PICTURE,
    PROSE_KINDS,
    STRUCK,
    Block,
    cell_text,
    picture_block,
    text_block,
)
from summarizers.text.readers.formulas import Element, mathml
from summarizers.text.readers.grid import GridCell, table_block
from summarizers.text.readers.numerals import whole_number
from summarizers.text.readers.superscripts import lowered, raised, tidy
from summarizers.text.readers.symbols import underlined

# "inline", "raised", "lowered", "underlined", "formula", "break", "block", "lines", "ignored", or a kind of block.
Roles = Callable[[Element], str]

BOLD_TAGS = ("b", "strong", "bold", "th")
LABEL = "label"  # an attribute that a format's reader gives to a numbered item


def blocks_in(element: Element, roles: Roles) -> list[Block]:
    """What a person sees, and then what was passed over on the way."""
    walk = _Walk(roles)
    return walk.blocks(element) + walk.unread


def line_in(element: Element | None, roles: Roles) -> tuple[str, list[Block]]:
    """What a person sees, on one line, and what was passed over."""
    walk = _Walk(roles)
    return "" if element is None else _one_line(walk.blocks(element)), walk.unread


def _one_line(blocks: list[Block]) -> str:
    return " ".join(word for block in blocks for word in block.text.split())


def _is_bold(element: Element) -> bool:
    if element.tag in BOLD_TAGS:
        return True
    return len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip() and _is_bold(element[0])


class _Walk:
    def __init__(self, roles: Roles) -> None:
        self._roles = roles
        self._pictures = 0
        self.unread: list[Block] = []

    def blocks(self, element: Element, *, keeps_lines: bool = False) -> list[Block]:
        return self._gathered(self._pieces(element, "\n" if keeps_lines else " "), _is_bold(element))

    @staticmethod
    def _gathered(pieces: Iterator[str | Block], bold: bool) -> list[Block]:
        blocks: list[Block] = []
        line: list[str] = []
        for piece in (*pieces, Block("paragraph", "")):
            if isinstance(piece, str):
                line.append(piece)
                continue
            if (text := "".join(line)).strip():
                lines = "\n".join(map(tidy, text.split("\n")))
                blocks += [text_block(text.strip(), bold=bold) for text in lines.split("\n\n")]
            line = []
            blocks.append(piece)
        return [block for block in blocks if block.text]

    def _pieces(self, element: Element, newline: str) -> Iterator[str | Block]:
        yield (element.text or "").replace("\n", newline)
        for child in element:
            role = self._roles(child) if isinstance(child.tag, str) else "ignored"
            if role == "inline":
                yield from self._pieces(child, newline)
            elif role in ("raised", "lowered", "underlined"):
                yield from self._set_off(role, child, newline)
            elif role == "formula":
                yield mathml(child)
            elif role == "break":
                yield "\n"
            elif role in (STRUCK, HIDDEN, PICTURE):
                yield self._pass_over(role, child)
            elif role != "ignored":
                yield from self._blocks_as(role, child) or [Block(role, "")]
            yield (child.tail or "").replace("\n", newline)

    def _set_off(self, role: str, element: Element, newline: str) -> list[str | Block]:
        pieces = list(self._pieces(element, newline))
        texts = [piece for piece in pieces if isinstance(piece, str)]
        text = "".join(texts)
        if len(texts) < len(pieces) or "\n" in text or not text.strip():
            return pieces
        if role == "raised":
            links = (element, element.getparent(), *element)
            return [raised(text, is_link=any(link.tag in ("a", "xref") or "rid" in link.attrib for link in links))]
        return [lowered(text) if role == "lowered" else underlined(text)]

    def _pass_over(self, role: str, element: Element) -> str:
        """Lists the element, and gives the space that it leaves in its sentence."""
        if role == PICTURE:
            self._pictures += 1
            self.unread.append(picture_block(self._pictures, element.get("alt", "")))
            return ""
        blocks = self.blocks(element)
        self.unread += [Block(role, block.text) for block in blocks]
        inner = "".join(element.itertext()) if len(element) == 0 else " "
        return " " if role == STRUCK and inner != inner.strip() else ""

    def _blocks_as(self, role: str, element: Element) -> list[Block]:
        if role == "table":
            return self._table(element)
        inner = self.blocks(element, keeps_lines=role == "lines")
        if role in ("block", "lines"):
            return inner
        if role == "item":
            return _item(inner, element.get(LABEL, ""))
        if role == "abstract":
            own = (*PROSE_KINDS, role)
            text = abstract_text([block for block in inner if block.kind in own])
            return [Block(role, text), *(block for block in inner if block.kind not in own)]
        if role in ("heading", "title"):
            return [Block(role, _one_line(inner))]
        return [Block(role, block.text) for block in inner]

    def _table(self, table: Element) -> list[Block]:
        captions = [Block("caption", self._cell_text(caption)) for caption in table.findall("caption")]
        # The foot may be written before the body, and is drawn after it.
        rows = sorted(table.iter("tr"), key=lambda row: row.getparent().tag == "tfoot")
        cells = []
        for row in rows:
            holders = (row, row.getparent())
            unseen = next((role for role in map(self._roles, holders) if role in (STRUCK, HIDDEN)), "")
            if unseen:
                self.unread.append(Block(unseen, " ".join(map(self._cell_text, row.iter("td", "th")))))
            cells.append([self._cell(cell, len(rows), is_seen=not unseen) for cell in row.iter("td", "th")])
        strays = self._gathered(_strays(table), bold=False)
        header_rows = sum(row.getparent().tag == "thead" for row in rows)
        return [*strays, *captions, table_block(cells, header_rows)]

    def _cell(self, cell: Element, rows: int, *, is_seen: bool) -> GridCell:
        across, down = (whole_number(cell.get(name), 1) for name in ("colspan", "rowspan"))
        return GridCell(self._cell_text(cell) if is_seen else "", across, down or rows, _is_bold(cell))

    def _cell_text(self, cell: Element) -> str:
        if (role := self._roles(cell)) in (STRUCK, HIDDEN):
            return self._pass_over(role, cell).strip()
        return cell_text(self.blocks(cell))


def _strays(element: Element) -> Iterator[str | Block]:
    """Text in a table but in no cell, which browsers draw above it."""
    yield (element.text or "").replace("\n", " ")
    for child in element:
        if isinstance(child.tag, str) and child.tag not in ("td", "th", "caption", "script", "style", "template"):
            yield from _strays(child)
        yield (child.tail or "").replace("\n", " ")


def _item(inner: list[Block], label: str) -> list[Block]:
    if label and inner and inner[0].kind in PROSE_KINDS:
        return [Block("paragraph", f"{label} {_one_line(inner[:1])}"), *inner[1:]]
    return [
        Block("item", _one_line([block]), block.depth + (block.kind == "item" and place > 0))
        if block.kind in PROSE_KINDS
        else block
        for place, block in enumerate(inner)
    ]
