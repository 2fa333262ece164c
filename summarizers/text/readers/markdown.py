"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import BinaryIO

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token

from summarizers.text.headings import kind_of
from summarizers.text.readers import decoding
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import Block
from summarizers.text.readers.html import page_blocks
from summarizers.text.readers.records import Record, Skipped
from summarizers.text.readers.symbols import box

YAML_HEADER = re.compile(r"---\n([\w-]+:.*?)\n(?:---|\.\.\.)\n", re.S)
YAML_TITLE = re.compile(r"^title: *[\"']?(.+?)[\"']?$", re.M)
# Anything else in angle brackets, such as <pending>, is the writer's text.
_TAGS = "|".join(
    [*block_names, "a|b|br|code|del|em|font|i|img|input(?= type)|pre|s|script|span|strike|strong|style|sub|sup|u"]
)
NOT_A_TAG = re.compile(rf"<(?=[a-z])(?!(?:{_TAGS})[\s/>])", re.I)
# A star between digits multiplies: 2*500 mg.
TIMES = re.compile(r"(?<=\d)\*(?=\d)")
# A line that starts ">5.5" compares, and quotes nothing.
MORE_THAN = re.compile(r"^( {0,3}(?:[-*+] +)?)>(?==? ?\d+(?![.)] |\d))", re.M)
TASK = re.compile(r"\[([ xX])\](?= |$)")
PROBLEM_WITH_PLAN = re.compile(r"\S (?:-+|[–—→]|->) [^A-Z\s]|: [a-z\d]")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    yield markdown_record(name, decoding.one_text(stream))


def markdown_record(name: str, text: str) -> Record:
    front = []
    if header := YAML_HEADER.match(text):
        front = [Block("title", title) for title in YAML_TITLE.findall(header[1])] + [Block("front matter", header[1])]
        text = text[header.end() :]
    return assemble(name, front + markdown_blocks(text))


def markdown_blocks(text: str) -> list[Block]:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    tokens = parser.parse(MORE_THAN.sub(r"\1&gt;", TIMES.sub("&#42;", text)))
    _tick_tasks(tokens)
    _keep_problems(tokens)
    html = parser.renderer.render(tokens, parser.options, {})
    return page_blocks(NOT_A_TAG.sub("&lt;", html))


def _tick_tasks(tokens: list[Token]) -> None:
    for line in tokens:
        starts_line = True
        for part in line.children or ():
            if starts_line and part.type == "text" and (task := TASK.match(part.content)):
                part.content = box(task[1] != " ") + part.content[task.end() :]
            starts_line = part.type == "softbreak"


def _keep_problems(tokens: list[Token]) -> None:
    """Clinicians list problems as "# AKI". Such a line has its plan, adjoins another, or is in the assessment."""
    places = {index for index, token in enumerate(tokens) if token.type == "heading_open" and token.markup == "#"}
    if 0 in places and not _opens_problem_list(tokens, places):
        places.remove(0)
    section = ""  # the kind of the last well-known heading
    for index, (opening, line) in enumerate(pairwise(tokens)):
        kind = kind_of(line.content) if line.type == "inline" else ""
        is_listed = index - 3 in places or index + 3 in places or (section in ("plan", "diagnoses") and not kind)
        if index in places and (is_listed or PROBLEM_WITH_PLAN.search(line.content)):
            opening.tag = tokens[index + 2].tag = "p"
            line.children = [Token("text", "", 0, content="# "), *(line.children or ())]
        section = kind or section


def _opens_problem_list(tokens: list[Token], places: set[int]) -> bool:
    """Otherwise the first line is the title."""
    touches_next = 3 in places and (tokens[0].map or [])[1:] == (tokens[3].map or [])[:1]
    return touches_next or (len(places) > 1 and bool(PROBLEM_WITH_PLAN.search(tokens[1].content)))
