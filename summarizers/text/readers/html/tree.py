"""HTML -> a tree of bounded depth, however many tags are left open and however large the inline pictures."""

import re
from collections.abc import Mapping

from lxml import etree

from summarizers.text.readers import limits
from summarizers.text.readers.markup import Element

MAX_OPEN_TAGS = 100_000
# Levels kept from the top of the page and from each leaf. Between them lie only tags that were never closed.
OUTER_LEVELS, INNER_LEVELS = 60, 40
ATTRIBUTES = {
    *("id", "class", "style", "role", "hidden", "face", "href", "name", "content", "alt", "width", "media"),
    *("type", "value", "checked", "aria-checked", "selected", "disabled", "multiple", "start", "reversed"),
    *("colspan", "rowspan", "open", "close", "separators"),
}
# The parser ends <s> at the next <p>, and the page at the first </html>; browsers do neither.
STRIKE = re.compile(r"(</?)(?:s|strike)(?=[\s>])", re.I)
EARLY_END = re.compile(r"</(?:body|html)\s*>", re.I)
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\ufffe\uffff]")
TAG = re.compile(r"[a-z][a-z\d-]*")


def parse(html: str) -> Element | None:
    html = EARLY_END.sub("", STRIKE.sub(r"\1del", html))
    if not html.strip():
        return None
    return etree.fromstring(html.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True, target=_Builder()))


class _Builder:
    """A target for lxml's parser. An element's height is known only at its end, so the tree is built last."""

    def __init__(self) -> None:
        self._events: list[str | tuple[str, dict[str, str] | None] | None] = []
        self._open: list[list[int]] = []  # each element's place among the events, and its height so far
        self._unwrapped: set[int] = set()

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append([len(self._events), 0])
        limits.check(len(self._open), MAX_OPEN_TAGS, "tags left open")
        name = tag.rpartition(":")[2] if tag.startswith(("m:", "mml:")) else tag
        kept = {key: CONTROLS.sub(" ", value) for key, value in attributes.items() if key in ATTRIBUTES}
        self._events.append((name if TAG.fullmatch(name) else "span", kept))

    def end(self, tag: str) -> None:
        start, height = self._open.pop()
        if self._open:
            self._open[-1][1] = max(self._open[-1][1], height + 1)
        if len(self._open) > OUTER_LEVELS and height > INNER_LEVELS:
            self._unwrapped.add(start)
        else:
            self._events.append(None)

    def data(self, text: str) -> None:
        if self._open:
            self._events.append(text)

    def close(self) -> Element:
        builder = etree.TreeBuilder()
        tags = ["page"]
        builder.start("page", {})
        for index, event in enumerate(self._events):
            if event is None:
                builder.end(tags.pop())
            elif isinstance(event, str):
                builder.data(CONTROLS.sub(" ", event))
            else:
                builder.start(*event)
                if index in self._unwrapped:  # empty, it still starts a new line
                    builder.end(event[0])
                else:
                    tags.append(event[0])
        while tags:
            builder.end(tags.pop())
        return builder.close()
