"""Blocks -> a record. The text keeps each block's label for `parse`; an article's title page is parted from it."""

from collections.abc import Iterable
from itertools import groupby

from summarizers.errors import InputError
from summarizers.text.document import Genre, LeftOut
from summarizers.text.genre import genre_of
from summarizers.text.headings import ARTICLE_BODY, kind_of
from summarizers.text.readers import limits
from summarizers.text.readers.abstract import KEYWORDS, abstract_text, find_abstract, is_prose, opens_article
from summarizers.text.readers.blocks import PROSE_KINDS, Block, as_text
from summarizers.text.readers.records import Record
from summarizers.text.source_text import SourceText

MAX_WORDS_BEFORE_INTRODUCTION = 700
# These make up the text. Any other kind, such as a running head or struck-out words, is listed as left out.
LABELS = ("heading", "title", "table", "caption", "small print", "references", "back matter")
_IN_THE_TEXT = (*PROSE_KINDS, *LABELS)


def assemble(record_id: str, blocks: Iterable[Block], *, marked_up: bool = False) -> Record:
    """`marked_up` says that this is an article whose format has already told its abstract and front matter."""
    blocks = [block for block in blocks if block.text]
    limits.check_text(sum(len(block.text) for block in blocks))
    declared = marked_up or any(block.kind == "abstract" for block in blocks)
    genre = "article" if declared else genre_of(as_text([block for block in blocks if block.kind in _IN_THE_TEXT]))
    if genre == "article" and not marked_up:
        blocks = _with_front_matter(_with_abstract([_with_known_heading(block) for block in blocks]))
    title, abstract = (next((b.text for b in blocks if b.kind == kind), None) for kind in ("title", "abstract"))
    kept = [block for block in blocks if block.kind in _IN_THE_TEXT and (genre, block.kind) != ("article", "title")]
    if abstract and sum(len(b.text) for b in kept if b.kind in PROSE_KINDS) < (1 if marked_up else len(abstract)):
        kept, abstract = [Block("paragraph", abstract), *kept], None  # the abstract is the document
    if not kept:
        raise InputError("It holds no text to summarize.")
    runs = groupby((block for block in blocks if block.kind not in (*_IN_THE_TEXT, "abstract")), lambda b: b.kind)
    left_out = tuple(dict.fromkeys(LeftOut(kind, "\n".join(block.text for block in run)) for kind, run in runs))
    source = labelled(kept, genre)
    return Record(record_id, source, abstract, title, left_out=left_out, reference_is_abstract=bool(abstract))


def labelled(blocks: list[Block], genre: Genre) -> SourceText:
    text, labels, end = as_text(blocks), {}, 0
    for block in blocks:
        for line in filter(None, map(str.strip, block.text.split("\n"))):
            end = text.index(line, end) + len(line)
            if block.kind in LABELS:
                labels[end - len(line)] = block.kind
    return SourceText(text, labels, genre)


def _with_known_heading(block: Block) -> Block:
    """Some headings are plain to see whatever their type."""
    is_short = block.kind in ("paragraph", "small print", "title") and len(block.text) < 40
    if is_short and not block.text[0].islower() and kind_of(block.text) in ("abstract", "opening", "methods"):
        return Block("heading", block.text)
    return block


def _with_abstract(blocks: list[Block]) -> list[Block]:
    """The abstract as one block of its own kind."""
    if any(block.kind == "abstract" for block in blocks):
        return blocks
    places = [index for index, block in enumerate(blocks) if block.kind in PROSE_KINDS]
    span = find_abstract([blocks[index] for index in places], unlabelled=True)
    if not span:
        return blocks
    inside = places[span.start : span.stop]
    abstract = Block("abstract", abstract_text([blocks[index] for index in inside]))
    merged = set(inside[1:])
    return [abstract if at == inside[0] else block for at, block in enumerate(blocks) if at not in merged]


def _with_front_matter(blocks: list[Block]) -> list[Block]:
    abstract = next((index for index, block in enumerate(blocks) if block.kind == "abstract"), None)
    title = next((index for index, block in enumerate(blocks) if block.kind == "title"), None)
    start = _body_start(blocks, abstract or (title if title and title < 10 else 0))
    return [
        Block("front matter", block.text)
        if (index < start and block.kind in (*PROSE_KINDS, "small print"))
        or (block.kind in ("abstract", "title") and (index > start or index not in (abstract, title)))
        else block
        for index, block in enumerate(blocks)
    ]


def _body_start(blocks: list[Block], after: int) -> int:
    """The introduction if it comes soon, else the first real paragraph with the headings over it."""
    words = 0
    places = [index for index in range(after, len(blocks)) if blocks[index].kind in PROSE_KINDS]
    for index in places:
        if opens_article(blocks[index]):
            return index
        words += len(blocks[index].text.split())
        if words > MAX_WORDS_BEFORE_INTRODUCTION or kind_of(blocks[index].text) in ARTICLE_BODY:
            break
    start = None
    for index in places:
        block = blocks[index]
        if block.kind == "heading" and not KEYWORDS.match(block.text):
            start = index if start is None else start
        elif not KEYWORDS.match(block.text) and (is_prose(block.text) or (start and block.text.endswith("."))):
            return index if start is None else start
        else:
            start = None
    return after
