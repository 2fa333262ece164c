"""A tree of elements -> blocks. HTML and JATS differ only in the role that each element has."""

from collections.abc import Callable, Iterator
from typing import Any

from summarizers.text.readers.abstract import abstract_text
from summarizers.text.readers.blocks import PROSE_KINDS, Block, table_block, text_block
from summarizers.text.readers.superscripts import raised, tidy

Element = Any
# "inline", "raised", "break", "block", "lines", "ignored", or a kind of block.
Roles = Callable[[Element], str]

BOLD_TAGS = ("b", "strong", "bold", "th")


def blocks_in(element: Element, roles: Roles) -> list[Block]:
    blocks: list[Block] = []
    line: list[str] = []
    bold = _is_bold(element)
    for piece in (*_pieces(element, roles), Block("paragraph", "")):
        if isinstance(piece, str):
            line.append(piece)
            continue
        if piece.kind != "struck-out text":  # it sits inside a sentence
            lines = "\n".join(tidy(part) for part in "".join(line).split("\n"))
            blocks += [text_block(text.strip(), bold=bold) for text in lines.split("\n\n")]
            line = []
        blocks.append(piece)
    return [block for block in blocks if block.text]


def text_in(element: Element | None, roles: Roles) -> str:
    return "" if element is None else _one_line(blocks_in(element, roles))


def _one_line(blocks: list[Block]) -> str:
    return " ".join(word for block in blocks if block.kind != "struck-out text" for word in block.text.split())


def _is_bold(element: Element) -> bool:
    if element.tag in BOLD_TAGS:
        return True
    return len(element) == 1 and not f"{element.text or ''}{element[0].tail or ''}".strip() and _is_bold(element[0])


def _pieces(element: Element, roles: Roles) -> Iterator[str | Block]:
    newline = "\n" if roles(element) == "lines" else " "
    yield (element.text or "").replace("\n", newline)
    for child in element:
        role = roles(child) if isinstance(child.tag, str) else "ignored"
        if role == "inline":
            yield from _pieces(child, roles)
        elif role == "raised":
            yield raised("".join(child.itertext()).replace("\n", " "))
        elif role == "break":
            yield "\n"
        elif role != "ignored":
            yield from _blocks_as(role, child, roles) or [Block(role, "")]
        yield (child.tail or "").replace("\n", newline)


def _blocks_as(role: str, element: Element, roles: Roles) -> list[Block]:
    if role == "table":
        rows = [row.xpath("td|th") for row in element.iter("tr")]
        has_header = bool(rows) and (element.find("thead") is not None or all(map(_is_bold, rows[0])))
        captions = [Block("caption", text_in(caption, roles)) for caption in element.findall("caption")]
        cells = [[text_in(cell, roles) for cell in row] for row in rows]
        return [*captions, table_block(cells, has_header=has_header)]
    inner = blocks_in(element, roles)
    if role in ("block", "lines"):
        return inner
    if role == "item":
        return [Block("item", _one_line([block])) if block.kind in PROSE_KINDS else block for block in inner]
    if role == "abstract":
        own = (*PROSE_KINDS, role)
        text = abstract_text([block for block in inner if block.kind in own])
        return [Block(role, text), *(block for block in inner if block.kind not in own)]
    if role in ("heading", "title"):
        return [Block(role, _one_line(inner))]
    return [Block(role, block.text) for block in inner]
