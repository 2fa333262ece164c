"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names

from summarizers.text.readers import decoding
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import Block
from summarizers.text.readers.html import page_blocks
from summarizers.text.readers.records import Record, Skipped

YAML_HEADER = re.compile(r"---\n([\w-]+:.*?)\n(?:---|\.\.\.)\n", re.S)
YAML_TITLE = re.compile(r"^title: *[\"']?(.+?)[\"']?$", re.M)
# Anything else in angle brackets, such as <pending>, is the writer's text.
_TAGS = "|".join([*block_names, "a|b|br|code|del|em|i|img|pre|s|script|span|strong|style|sub|sup|u"])
NOT_A_TAG = re.compile(rf"<(?=[a-z])(?!(?:{_TAGS})[\s/>])", re.I)
# A star between digits multiplies: 2*500 mg.
TIMES = re.compile(r"(?<=\d)\*(?=\d)")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    text = decoding.one_text(stream)
    front = []
    if header := YAML_HEADER.match(text):
        front = [Block("title", title) for title in YAML_TITLE.findall(header[1])] + [Block("front matter", header[1])]
        text = text[header.end() :]
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    html = parser.render(TIMES.sub("&#42;", text))
    yield assemble(name, front + page_blocks(NOT_A_TAG.sub("&lt;", html)))
