"""Paragraphs -> blocks: what each one is, by how its type compares with the body's."""

import re
from collections import Counter

from summarizers.text.headings import ABSTRACT_HEADING, kind_of
from summarizers.text.readers.abstract import is_prose, section_label
from summarizers.text.readers.blocks import PROSE_KINDS, Block, could_be_heading, text_block
from summarizers.text.readers.grid import GridCell, table_block
from summarizers.text.readers.pdf.hyphens import Hyphenation
from summarizers.text.readers.pdf.paragraphs import Paragraph, are_entries, cells, ends_sentence
from summarizers.text.readers.pdf.spans import Typeface

UNNUMBERED_CAPTION = re.compile(r"(?:Table|Figure|TABLE|FIGURE) [A-Z]")
IMPRINT = re.compile(
    r"©|Copyright\b|\W{0,3}(?:Correspond\w+|E-?mail)\b[^.]{0,60}[:@]|(?:Received"
    r"|Accepted):? .{0,20}\d{4}.{0,60}(?i:accepted|published)"
)


def to_blocks(paragraphs: list[Paragraph]) -> list[Block]:
    spelling = Hyphenation(line.text for paragraph in paragraphs for line in paragraph.lines)
    texts = [spelling.join(line.text for line in paragraph.lines) for paragraph in paragraphs]
    body = _body_style(paragraphs, texts)
    blocks = [
        table_block(
            [[GridCell(spelling.join(cell)) for cell in row] for row in cells(paragraph)],
            header_rows=all(span.style.bold for span in paragraph.lines[0].spans)
            and not paragraph.lines[-1].style.bold,
        )
        if paragraph.is_table
        else _block(text, paragraph, body)
        for paragraph, text in zip(paragraphs, texts, strict=True)
    ]
    _mark_title(blocks, paragraphs, body)
    _mark_floats(blocks, paragraphs, body)
    _keep_small_sections(blocks, paragraphs, body)
    _mark_small_headings(blocks, paragraphs, body)
    return _rejoined(blocks, paragraphs, spelling)


def _body_style(paragraphs: list[Paragraph], texts: list[str]) -> Typeface:
    """The commonest type in sentences before the reference list."""
    weights: Counter[Typeface] = Counter()
    for paragraph, text in zip(paragraphs, texts, strict=True):
        if weights.total() > 1000 and kind_of(text) == "references":
            break
        weights[paragraph.style] += len(text) if is_prose(text) and not paragraph.is_table else 1
    return weights.most_common(1)[0][0]


def _is_small(style: Typeface, body: Typeface) -> bool:
    return style.size < body.size - 0.6 and not style.invisible  # OCR only guesses sizes


def _block(text: str, paragraph: Paragraph, body: Typeface) -> Block:
    if ABSTRACT_HEADING.fullmatch(text):
        return Block("heading", text)
    style = paragraph.style
    stands_out = style.bold or style.size > body.size + 0.8 or (style.font != body.font and not _is_small(style, body))
    block = text_block(
        text, bold=(stands_out or text.isupper()) and len(paragraph.lines) <= 3 and not text[:1].islower()
    )
    if IMPRINT.match(text) or (_is_small(style, body) and block.kind in ("paragraph", "item")):
        return Block("small print", text)
    return block


def _mark_title(blocks: list[Block], paragraphs: list[Paragraph], body: Typeface) -> None:
    """The largest type on the first page; a journal's name may be larger, but is short."""
    large = [
        index
        for index, paragraph in enumerate(paragraphs)
        if paragraph.lines[0].spans[0].page == 1 and not paragraph.is_table and 4 < len(blocks[index].text) < 400
        if paragraph.style.size > body.size + 1.5 or (index == 0 and paragraph.style.bold)
    ]
    wordy = [index for index in large if len(blocks[index].text.split()) > 2] or [index for index in large if index < 3]
    if wordy:
        largest = max(paragraphs[index].style.size for index in wordy)
        title = max(wordy, key=lambda index: (paragraphs[index].style.size > 0.9 * largest, len(blocks[index].text)))
        blocks[title] = Block("title", blocks[title].text)


def _mark_floats(blocks: list[Block], paragraphs: list[Paragraph], body: Typeface) -> None:
    """What follows a table's caption or rows on its page belongs to it, until the body's type resumes."""
    page = None
    for index, (block, paragraph) in enumerate(zip(blocks, paragraphs, strict=True)):
        here = paragraph.lines[0].spans[0].page
        following = blocks[index + 1 : index + 4]
        if block.kind != "table" and UNNUMBERED_CAPTION.match(block.text) and any(b.kind == "table" for b in following):
            block = blocks[index] = Block("caption", block.text)
        if block.kind == "caption":
            page = here if block.text.lower().startswith("table") else None
            if len(block.text) < 12 and following and following[0].kind != "table":  # the label stands alone
                blocks[index + 1] = Block("caption", following[0].text)
        elif page == here and block.kind != "table":
            is_body = [_is_body(at, blocks, paragraphs, body) for at in range(index, min(index + 3, len(blocks)))]
            if is_body[0] or (block.kind == "heading" and (any(is_body) or kind_of(block.text) == "references")):
                page = None
            else:
                blocks[index] = Block("table", block.text)


def _is_body(index: int, blocks: list[Block], paragraphs: list[Paragraph], body: Typeface) -> bool:
    text = blocks[index].text
    is_sentence = is_prose(text) or text.endswith(".")
    return (
        blocks[index].kind in ("paragraph", "item")
        and abs(paragraphs[index].style.size - body.size) < 0.3
        and is_sentence
    )


def _keep_small_sections(blocks: list[Block], paragraphs: list[Paragraph], body: Typeface) -> None:
    """Abstracts, and in some journals the methods, are set small: a heading or label vouches for that type."""
    vouched = None
    for index, (block, paragraph) in enumerate(zip(blocks, paragraphs, strict=True)):
        style = paragraph.style
        if block.kind == "small print" and not IMPRINT.match(block.text):
            under_heading = index > 0 and blocks[index - 1].kind == "heading" and is_prose(block.text)
            if ABSTRACT_HEADING.match(block.text) or section_label(block) or (under_heading and not vouched):
                vouched = style.size
            if style.size == vouched:
                blocks[index] = text_block(block.text)
        elif block.kind == "paragraph" and not _is_small(style, body):
            vouched = None


def _mark_small_headings(blocks: list[Block], paragraphs: list[Paragraph], body: Typeface) -> None:
    """Font names don't always tell bold, but a short line that sits right on top of a paragraph heads it."""
    for index in reversed(range(len(blocks) - 1)):
        block, lines, below = blocks[index], paragraphs[index].lines, blocks[index + 1]
        drop = paragraphs[index + 1].lines[0].baseline - lines[-1].baseline
        is_short = len(lines) < 3 and could_be_heading(block.text) and not IMPRINT.match(block.text)
        heads = below.kind in ("heading", "paragraph") and not below.text[:1].islower() and 0 < drop < 2 * body.size
        if block.kind == "small print" and is_short and heads and paragraphs[index].style.size > 0.8 * body.size:
            blocks[index] = Block("heading", block.text)
        elif block.kind == "heading" and below.kind == "small print" and _is_small(paragraphs[index].style, body):
            blocks[index] = Block("small print", block.text)


def _rejoined(blocks: list[Block], paragraphs: list[Paragraph], spelling: Hyphenation) -> list[Block]:
    """Mends paragraphs that a column, a page or a float broke."""
    groups: list[tuple[str, list[str]]] = []
    open_parts: list[str] = []
    last = None
    for block, paragraph in zip(blocks, paragraphs, strict=True):
        if not block.text:
            continue
        if block.kind == "paragraph" and last and _carries_on(last, paragraph):
            open_parts.append(block.text)
        else:
            groups.append((block.kind, [block.text]))
            open_parts = groups[-1][1] if block.kind in PROSE_KINDS else open_parts
        if block.kind in PROSE_KINDS:
            last = paragraph if block.kind != "heading" else None
    return [Block(kind, spelling.join(parts) if len(parts) > 1 else parts[0]) for kind, parts in groups]


def _carries_on(paragraph: Paragraph, later: Paragraph) -> bool:
    end, start = paragraph.lines[-1], later.lines[0]
    if abs(paragraph.style.size - later.style.size) > 0.6 or ends_sentence(end.text) or are_entries(end, start):
        return False
    is_elsewhere = (
        start.spans[0].page != end.spans[0].page or not 0 < start.baseline - end.baseline < 5 * end.style.size
    )
    return start.text[0].islower() or (paragraph.runs_on and is_elsewhere)
