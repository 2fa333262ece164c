"""Web pages, without their menus and other furniture."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree
from w3lib.encoding import html_body_declared_encoding

from summarizers.errors import InputError
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import Block
from summarizers.text.readers.markup import Element, blocks_in
from summarizers.text.readers.records import Record, Skipped

FURNITURE = "page furniture"
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ROLES = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("p", "div", "section", "article", "main", "header", "blockquote", "ul", "ol", "dl"), "block"),
    **dict.fromkeys(("dt", "dd", "tr", "td", "th", "hr", "figure", "details", "summary", "address", "form"), "block"),
    **dict.fromkeys(("head", "script", "style", "template", "noscript", "svg", "iframe", "annotation"), "ignored"),
    **dict.fromkeys(("nav", "footer", "aside", "button", "select", "dialog"), FURNITURE),
    **dict.fromkeys(("del", "s", "strike"), "struck-out text"),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **{"sup": "raised", "br": "break", "li": "item", "pre": "lines", "table": "table"},
}
FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "search", "dialog", "complementary")
ABSTRACT = re.compile(r"(?:^|\s)(?:article-)?abstract\d?(?:\s|$)", re.I)
HIDDEN = re.compile(r"display:\s*none")


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    data = limits.whole(stream)
    yield assemble(name, page_blocks(data.decode(html_body_declared_encoding(data) or "utf-8-sig")))


def page_blocks(html: str) -> list[Block]:
    if "\0" in html:
        raise InputError(decoding.NOT_TEXT)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    page = etree.fromstring(html.encode(), parser)
    if parser.error_log.filter_from_fatals():  # the parser has stopped early
        raise InputError("Its markup is damaged or nested too deeply.")
    if page is None:
        return []
    main = _main_part(page)
    if main is not None:
        for ancestor in (main, *main.iterancestors()):
            for sibling in ancestor.xpath("preceding-sibling::*|following-sibling::*"):
                if sibling.tag != "h1" and sibling.find(".//h1") is None:
                    sibling.set("role", "complementary")
    top_headings = page.findall(".//h1") if main is None else main.findall(".//h1") or page.findall(".//h1")
    if len(top_headings) == 1:
        top_headings[0].set("role", "title")
    titles = page.xpath("//meta[@name='citation_title']/@content") if len(top_headings) != 1 else []
    return [*(Block("title", str(title).strip()) for title in titles), *blocks_in(page, _role)]


def _main_part(page: Element) -> Element | None:
    for path in ("//main|//*[@role='main']", "//article"):
        if len(found := page.xpath(path)) == 1:
            return found[0]
    return None


def _role(element: Element) -> str:
    role = ROLES.get(element.tag, "inline")
    if role == "ignored":
        return role
    if element.get("role") == "title":
        return "title"
    if element.get("role") in FURNITURE_ROLES or "hidden" in element.attrib or HIDDEN.search(element.get("style", "")):
        return FURNITURE if role != "inline" or len(element) else "ignored"
    if element.tag in ("div", "section") and ABSTRACT.search(f"{element.get('id', '')} {element.get('class', '')}"):
        return "abstract"
    if role == "table" and (element.xpath(".//table|.//h1|.//h2|.//h3") or not element.xpath(".//tr/*[2]")):
        return "block"  # it only lays the page out
    return role
