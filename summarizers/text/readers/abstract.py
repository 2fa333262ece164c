"""Where an article's own abstract starts and ends, when no markup says so."""

import re
from collections.abc import Sequence

from summarizers.text.headings import ABSTRACT_HEADING, ABSTRACT_LABEL, key_of
from summarizers.text.readers.blocks import Block, as_text

MAX_FRONT_WORDS = 1500
MAX_ABSTRACT_WORDS = 900
MAX_UNSTRUCTURED_WORDS = 450

KEYWORDS = re.compile(r"\W{0,4}(key ?words?|index terms|mesh terms)\b", re.I)
RUN_IN_CLOSING = re.compile(r"\. (?:conclusion|interpretation)s?:", re.I)
RUN_IN = re.compile(
    r"[*_]{0,2}([A-Z][\w ,/&'’-]{2,45}?)[*_]{0,2}[:.–—]|([A-Z][A-Z ,/&]{3,45}) (?=[A-Z\d])|([A-Z][a-z]+) (?=[A-Z])"
)


def find_abstract(blocks: Sequence[Block], *, unlabelled: bool = False) -> range | None:
    """The abstract's blocks, heading included. An `unlabelled` one is told by its place before the introduction."""
    front = blocks[: _within(blocks, 0, MAX_FRONT_WORDS)]
    start = next((index for index, block in enumerate(front) if ABSTRACT_HEADING.match(block.text)), None)
    if start is None and unlabelled:
        start = _unlabelled_start(front)
    if start is None:
        return None
    end = _end(blocks, start)
    words = _words(blocks[start:end])
    # An abstract with little after it is the document itself.
    return range(start, end) if 5 < words < _words(blocks[end:]) else None


def abstract_text(blocks: Sequence[Block]) -> str:
    """Without the word "Abstract", and with each section's label run into its text, as PubMed prints it."""
    paragraphs: list[Block] = []
    label = ""
    for index, block in enumerate(blocks):
        text = block.text if index else _without_heading(block.text)
        if text and block.kind == "heading":
            label += f"{text.rstrip(':.')}: "
        elif text:
            paragraphs.append(Block(block.kind, label + " ".join(text.split())))
            label = ""
    return as_text([*paragraphs, Block("paragraph", label.rstrip(": "))] if label else paragraphs)


def section_label(block: Block) -> re.Match[str] | None:
    """The name of the abstract section that a block opens, as a heading or run in."""
    if block.kind == "heading":
        return ABSTRACT_LABEL.match(key_of(block.text))
    run_in = RUN_IN.match(_without_heading(block.text))
    if not run_in or len(run_in[0].split()) > 5:
        return None
    return ABSTRACT_LABEL.match(key_of(run_in[0]))


def opens_article(block: Block) -> bool:
    label = section_label(block) if block.kind == "heading" else None
    return bool(label and label["opening"])


def _without_heading(text: str) -> str:
    heading = ABSTRACT_HEADING.match(text)
    if heading:
        return text[heading.end() :]
    return "" if key_of(text) == "summary" else text


def _words(blocks: Sequence[Block]) -> int:
    return sum(len(block.text.split()) for block in blocks)


def _within(blocks: Sequence[Block], start: int, words: int) -> int:
    """The index after the block that uses up `words`."""
    for index in range(start, len(blocks)):
        words -= len(blocks[index].text.split())
        if words < 0:
            return index + 1
    return len(blocks)


def _end(blocks: Sequence[Block], start: int) -> int:
    first = start if _without_heading(blocks[start].text) else start + 1
    if first == len(blocks):
        return first
    headed = blocks[first].kind == "heading"
    seen: set[str] = set()
    closed = False
    surely = first + 1 + headed  # the end of its first paragraph, or of its last labelled one
    for index in range(first, _within(blocks, first, MAX_ABSTRACT_WORDS)):
        block, label = blocks[index], section_label(blocks[index])
        if index >= surely and (KEYWORDS.match(block.text) or _opens_body(block, label, seen, headed, closed)):
            # Some journals print no heading over the introduction, so any other heading may lie well past the abstract.
            adjoins = KEYWORDS.match(block.text) or opens_article(block)
            allowed = MAX_UNSTRUCTURED_WORDS if adjoins else 30
            return index if _words(blocks[surely:index]) <= allowed else surely
        if label and (not closed or label["trailing"] or label["closing"]):
            seen.add(label["name"])
            surely = index + 1 + (block.kind == "heading")
        closed = closed or bool(label and label["closing"]) or bool(RUN_IN_CLOSING.search(block.text))
    return min(surely, len(blocks))


def _opens_body(block: Block, label: re.Match[str] | None, seen: set[str], headed: bool, closed: bool) -> bool:
    if block.kind != "heading":
        return False
    if not headed or block.text[0].isdigit():
        return True
    if closed:
        return not (label and label["trailing"])
    return bool(label and (label["name"] in seen or (label["opening"] and len(seen) > 1)))


def _unlabelled_start(front: Sequence[Block]) -> int | None:
    for index, block in enumerate(front):
        if key_of(block.text) == "summary":
            return index
        if section_label(block):
            stretch = front[index : _within(front, index, MAX_UNSTRUCTURED_WORDS + 100)]
            labels = [label for part in stretch if (label := section_label(part))]
            if len(labels) > 2 and any(label["closing"] for label in labels):
                return index
        if KEYWORDS.match(block.text) or opens_article(block):
            prose = [at for at in range(index) if _words(front[at : at + 1]) > 60 and is_prose(front[at].text)]
            return prose[0] if len(prose) == 1 else None
    return None


def is_prose(text: str) -> bool:
    """Sentences, as against a list of authors or addresses, which is mostly capitalised."""
    words = text.split()
    return len(words) >= 15 and sum(word[0].islower() for word in words) > 0.55 * len(words)
