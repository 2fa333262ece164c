"""The parts of a document, as each single-document format hands them to `article`."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from summarizers.text.headings import CAPTION

# Besides these there are "title", "abstract" and "table"; any other kind names a reason to leave the block out.
PROSE_KINDS = ("heading", "paragraph", "item")
# What a person does not see, or we cannot read. These may come from the middle of a sentence or a cell.
STRUCK, HIDDEN, UNFILLED, PICTURE = UNREAD_KINDS = ("struck-out text", "hidden text", "unfilled field", "picture")
MIN_PICTURE_WIDTH = 100  # points; anything narrower is an icon or a logo

BULLET = re.compile(r"[•◦▪■●○‣∙·\uf0a7\uf0b7\uf0d8]\s*|[-–*]\s+(?!\d)")


@dataclass(frozen=True)
class Block:
    kind: str
    text: str
    depth: int = 0  # of a list's item


def could_be_heading(text: str) -> bool:
    return len(text) <= 150 and not text.endswith((".", ",", ";")) and any(letter.isalpha() for letter in text)


def text_block(text: str, *, bold: bool = False) -> Block:
    """A paragraph that its format says no more about: people type bullets, and make headings by bolding a line."""
    if CAPTION.match(text):
        return Block("caption", text)
    if bullet := BULLET.match(text):
        return Block("item", text[bullet.end() :])
    return Block("heading" if bold and could_be_heading(text) else "paragraph", text)


def picture_block(number: int, description: str = "") -> Block:
    description = " ".join(description.split())
    return Block(PICTURE, f"Picture {number}{f' ({description})' if description else ''} was not read.")


def cell_text(blocks: Iterable[Block]) -> str:
    """A cell on one line. Its own lines may be a list of drugs, so a comma parts those that begin anew."""
    lines = [" ".join(line.split()) for block in blocks for line in block.text.split("\n") if line.strip()]
    commas = ("," if above[-1].isalnum() and line[0].isupper() else "" for above, line in pairwise(lines))
    return " ".join(line + comma for line, comma in zip(lines, [*commas, ""], strict=False))


def as_text(blocks: list[Block]) -> str:
    parts = []
    for index, block in enumerate(blocks):
        if index:
            parts.append("\n" if block.kind == blocks[index - 1].kind == "item" else "\n\n")
        parts.append(f"{'  ' * block.depth}- {block.text}" if block.kind == "item" else block.text)
    return "".join(parts)
