"""The parts of a document, as each single-document format hands them to `article`."""

import re
from dataclasses import dataclass

# Besides these there are "title", "abstract" and "table"; any other kind names a reason to leave the block out.
PROSE_KINDS = ("heading", "paragraph", "item")

# "Table 2. Doses" and "Table 2 Doses" are captions; "Table 2 shows" is prose.
CAPTION = re.compile(
    r"(?i:(?:supplementa\w+ |e)?(fig(?:ure)?|table|scheme))\.? ?(?:[SA]?\d{1,3}|[IVX]{1,4})\b"
    r"(?:$|[.:|](?!\d)|\s+[-–—|]|\s+[A-Z])"
)
BULLET = re.compile(r"[•◦▪■●○‣∙·\uf0a7\uf0b7\uf0d8]\s*|[-–*]\s+(?!\d)")
COLUMN_WORD = re.compile(
    r"(drug|medic\w+|dos\w+|route|frequency|test|results?|value|units?|date|name|allergen|reaction|parameter)", re.I
)


@dataclass(frozen=True)
class Block:
    kind: str
    text: str


def heading_key(text: str) -> str:
    """A heading without its number, case and punctuation."""
    unnumbered = re.sub(r"^(?:\d{1,2}(?:\.\d{1,2})*\.?|[IVX]{1,4}\.)[\s|]*", "", text[:120])
    return " ".join(re.findall(r"\w+", unnumbered.replace("&", " and ").casefold()))


def could_be_heading(text: str) -> bool:
    return len(text) <= 150 and not text.endswith((".", ",", ";")) and any(letter.isalpha() for letter in text)


def text_block(text: str, *, bold: bool = False) -> Block:
    """A paragraph that its format says no more about: people type bullets, and make headings by bolding a line."""
    if CAPTION.match(text):
        return Block("caption", text)
    if bullet := BULLET.match(text):
        return Block("item", text[bullet.end() :])
    return Block("heading" if bold and could_be_heading(text) else "paragraph", text)


def table_block(rows: list[list[str]], *, has_header: bool = False) -> Block:
    """One list line a row, each cell under its column's name, so that a row can be quoted alone."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows if any(cell.strip() for cell in row)]
    header: list[str] = []
    if len(rows) > 1 and len(rows[0]) == max(map(len, rows)):
        named = sum(bool(COLUMN_WORD.fullmatch(cell)) for cell in rows[0]) >= 2
        if named or has_header:
            header, *rows = rows
    return Block("table", "\n".join(f"- {_row_text(row, header)}" for row in rows))


def _row_text(cells: list[str], header: list[str]) -> str:
    if len(cells) == len(header):
        labelled = zip(header, cells, strict=True)
        return "; ".join(f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in labelled if cell)
    cells = [cell for cell in cells if cell]
    return f"{cells[0].rstrip(':')}: {cells[1]}" if len(cells) == 2 else "; ".join(cells).replace(":;", ":")


def as_text(blocks: list[Block]) -> str:
    parts = []
    for index, block in enumerate(blocks):
        if index:
            parts.append("\n" if block.kind == blocks[index - 1].kind == "item" else "\n\n")
        parts.append(f"- {block.text}" if block.kind == "item" else block.text)
    return "".join(parts)
