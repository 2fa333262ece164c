"""Plain text, passed on as it is, except that a full article's abstract becomes the reference."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from summarizers.text.genre import genre_of
from summarizers.text.headings import ABSTRACT_HEADING, ABSTRACT_LABEL, key_of
from summarizers.text.readers import decoding
from summarizers.text.readers.abstract import KEYWORDS, abstract_text, find_abstract, section_label
from summarizers.text.readers.blocks import Block, could_be_heading
from summarizers.text.readers.records import Record, Skipped
from summarizers.text.source_text import SourceText

FRONT_CHARACTERS = 40_000  # past any title page and abstract


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    text = decoding.one_text(stream)
    if not text.strip():
        return
    genre = genre_of(text)
    starts, blocks = _blocks(text[:FRONT_CHARACTERS] if genre == "article" else "")
    span = find_abstract(blocks)
    if not span:
        yield Record(name, SourceText(text, genre=genre))
        return
    title = blocks[0].text if span.start and len(blocks[0].text) < 300 else None
    source = SourceText(text[: starts[span.start]] + text[starts[span.stop] :], genre=genre)
    yield Record(name, source, abstract_text(blocks[span.start : span.stop]), title, reference_is_abstract=True)


def _blocks(text: str) -> tuple[list[int], list[Block]]:
    """Headings and unwrapped paragraphs, with the offset at which each starts."""
    starts: list[int] = []
    blocks: list[Block] = []
    for match in re.finditer(r"(\s*)(\S.*)(?=\n?(.?))", text.rstrip()):
        line = match[2].rstrip()
        if not any(map(str.isalnum, line)):  # a heading's underline
            continue
        apart = not blocks or match[1].count("\n") > 1 or blocks[-1].kind == "heading"
        may_open = apart or blocks[-1].text.endswith((".", ")"))
        if ABSTRACT_HEADING.fullmatch(line) or (may_open and not match[3].islower() and _is_heading(line, apart)):
            blocks.append(Block("heading", line.strip("#* ")))
        elif (
            apart
            or ABSTRACT_HEADING.match(line)
            or KEYWORDS.match(line)
            or (may_open and section_label(Block("paragraph", line)))
        ):
            blocks.append(Block("paragraph", line))
        else:
            blocks[-1] = Block("paragraph", f"{blocks[-1].text} {line}")
            continue
        starts.append(match.start(2))
    return starts, blocks


def _is_heading(line: str, apart: bool) -> bool:
    if len(line.split()) > 6 or line[0].islower() or re.search(r": \w", line) or not could_be_heading(line):
        return False
    return apart or line.isupper() or bool(ABSTRACT_LABEL.fullmatch(key_of(line)))
