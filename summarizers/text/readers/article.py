"""Blocks -> a record. An article gives up its abstract, front and back matter and tables; a clinical note keeps all."""

import re
from collections.abc import Iterable
from itertools import groupby

from summarizers.errors import InputError
from summarizers.text.readers import limits
from summarizers.text.readers.abstract import KEYWORDS, OPENING, abstract_text, find_abstract, is_prose
from summarizers.text.readers.blocks import PROSE_KINDS, Block, as_text, heading_key
from summarizers.text.readers.records import LeftOut, Record

MAX_WORDS_BEFORE_INTRODUCTION = 700

REFERENCES = re.compile(r"references?( list| cited| and notes)?|bibliography|(literature|works) cited")
BACK_MATTER = re.compile(
    r"acknowledge?ments?|(study |sources? of )?funding( sources?| information| statement)?"
    r"|financial (support|disclosures?)"
    r"|(declarations? of |potential )?(competing|conflicts? of|conflicting) interests?( statement| disclosures?)?"
    r"|declarations?( of interests?)?|disclosures?( statement)?"
    r"|(credit )?author\w*( s)? (contributions?|details|information).*"
    r"|contributors(hip)?|(list of )?abbreviations|data (availability|sharing)( statement)?|availability of data.*"
    r"|(electronic )?(supplementa\w+|supporting|additional) (information|materials?|data|files?)"
    r"|consent for publication"
    r"|publisher s note|(pre )?publication history|article information|footnotes|figure (legends|captions)"
)
METHODS = re.compile(r"(online |materials? and |patients and )?methods")
CLOSING = re.compile(r"(results and )?discussion.*|conclusions?.*")
DOI = re.compile(r"\b10\.\d{4,5}/\S")


def assemble(record_id: str, blocks: Iterable[Block], *, marked_up: bool = False) -> Record:
    """`marked_up` says that this is an article whose format has already told its abstract and front matter."""
    blocks = [_with_known_heading(block) for block in blocks if block.text]
    limits.check_text(sum(len(block.text) for block in blocks))
    is_article = marked_up or _looks_like_article(blocks)
    if not marked_up:
        blocks = _with_abstract(blocks, is_article)
    title, abstract = (next((b.text for b in blocks if b.kind == kind), None) for kind in ("title", "abstract"))
    is_article = is_article or bool(abstract)
    if is_article and not marked_up:
        blocks = _without_front_matter(blocks)
    blocks = _without_back_matter(blocks, is_article)
    kept = PROSE_KINDS if is_article else (*PROSE_KINDS, "title", "table", "small print")
    source = as_text([block for block in blocks if block.kind in kept])
    if not source and not abstract:
        raise InputError("It holds no text to summarize.")
    dropped = (block for block in blocks if block.kind not in (*kept, "title", "abstract"))
    runs = groupby(dropped, key=lambda block: block.kind)
    left_out = tuple(dict.fromkeys(LeftOut(kind, "\n".join(block.text for block in run)) for kind, run in runs))
    if abstract and len(source) < (1 if marked_up else len(abstract)):  # the abstract is the document
        source, abstract = f"{abstract}\n\n{source}".strip(), None
    return Record(record_id, source, abstract, title, left_out=left_out, reference_is_abstract=bool(abstract))


def _with_known_heading(block: Block) -> Block:
    """Some headings are plain to see whatever their type."""
    if block.kind in ("paragraph", "small print", "title") and len(block.text) < 40 and block.text[0].isalnum():
        key = heading_key(block.text)
        known = key in ("abstract", "introduction") or any(
            part.fullmatch(key) for part in (REFERENCES, BACK_MATTER, METHODS)
        )
        if known and not block.text[0].islower():
            return Block("heading", block.text)
    return block


def _heading(block: Block) -> str:
    return heading_key(block.text) if block.kind == "heading" else ""


def _looks_like_article(blocks: list[Block]) -> bool:
    """It ends as an article does, and has a DOI, or methods and then findings, before that."""
    headings = [_heading(block) for block in blocks]
    closing = [index for index, key in enumerate(headings) if BACK_MATTER.fullmatch(key)]
    end = next((index for index, key in enumerate(headings) if REFERENCES.fullmatch(key)), max(closing, default=0))
    # A laboratory report has methods and references too, but after its results.
    methods = next((index for index, key in enumerate(headings) if METHODS.fullmatch(key)), end)
    has_findings = any(key == "results" or CLOSING.fullmatch(key) for key in headings[methods:end])
    return has_findings or any(DOI.search(block.text) for block in blocks[:end])


def _with_abstract(blocks: list[Block], is_article: bool) -> list[Block]:
    """The abstract as one block of its own kind."""
    if any(block.kind == "abstract" for block in blocks):
        return blocks
    places = [index for index, block in enumerate(blocks) if block.kind in PROSE_KINDS]
    span = find_abstract([blocks[index] for index in places], unlabelled=is_article)
    if not span:
        return blocks
    inside = places[span.start : span.stop]
    abstract = Block("abstract", abstract_text([blocks[index] for index in inside]))
    merged = set(inside[1:])
    return [abstract if at == inside[0] else block for at, block in enumerate(blocks) if at not in merged]


def _without_front_matter(blocks: list[Block]) -> list[Block]:
    abstract = next((index for index, block in enumerate(blocks) if block.kind == "abstract"), None)
    title = next((index for index, block in enumerate(blocks[:10]) if block.kind == "title"), 0)
    start = _body_start(blocks, abstract or title)
    return [
        Block("front matter", block.text)
        if (index < start and block.kind in PROSE_KINDS)
        or (block.kind in ("abstract", "title") and index > start)
        or (block.kind == "abstract" and index != abstract)
        else block
        for index, block in enumerate(blocks)
    ]


def _body_start(blocks: list[Block], after: int) -> int:
    """The introduction if it comes soon, else the first real paragraph with the headings over it."""
    words = 0
    places = [index for index in range(after, len(blocks)) if blocks[index].kind in PROSE_KINDS]
    for index in places:
        if OPENING.fullmatch(_heading(blocks[index])):
            return index
        words += len(blocks[index].text.split())
        if words > MAX_WORDS_BEFORE_INTRODUCTION or METHODS.fullmatch(_heading(blocks[index])):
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


def _without_back_matter(blocks: list[Block], is_article: bool) -> list[Block]:
    headings = [_heading(block) for block in blocks]
    last_section = max((index for index, key in enumerate(headings) if CLOSING.fullmatch(key)), default=len(blocks))
    result = []
    kind = ""
    ended = False
    for index, (block, key) in enumerate(zip(blocks, headings, strict=True)):
        if REFERENCES.fullmatch(key) and (is_article or key != "reference"):
            kind, ended = "references", is_article and not index < last_section < len(blocks)
        elif is_article and BACK_MATTER.fullmatch(key):
            kind, ended = (
                "back matter",
                ended or index > last_section or (last_section == len(blocks) and key.startswith("acknowledg")),
            )
        elif METHODS.fullmatch(key):  # some journals print them last
            kind, ended = "", False
        elif key and not ended:
            kind = ""
        result.append(Block(kind, block.text) if kind and block.kind in (*PROSE_KINDS, "small print") else block)
    return result
