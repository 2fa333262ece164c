"""Web pages as a browser shows them, without their menus and other furniture."""

import re
from collections.abc import Iterator
from typing import BinaryIO

from w3lib.encoding import html_body_declared_encoding, read_bom

from summarizers.errors import InputError
from summarizers.text.readers import decoding, limits
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import HIDDEN, MIN_PICTURE_WIDTH, PICTURE, STRUCK, Block
from summarizers.text.readers.html.controls import spell_out
from summarizers.text.readers.html.furniture import FURNITURE, mark_furniture
from summarizers.text.readers.html.styles import LOOK, apply_styles
from summarizers.text.readers.html.tree import parse
from summarizers.text.readers.markup import Element, blocks_in
from summarizers.text.readers.numerals import whole_number
from summarizers.text.readers.records import Record, Skipped

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ROLES = {
    **dict.fromkeys(HEADINGS, "heading"),
    **dict.fromkeys(("p", "div", "section", "article", "main", "header", "blockquote", "ul", "ol", "dl"), "block"),
    **dict.fromkeys(("dt", "dd", "tr", "td", "th", "hr", "figure", "details", "summary", "address", "form"), "block"),
    **dict.fromkeys(("aside", "footer", "fieldset", "legend", "center"), "block"),
    **dict.fromkeys(("title", "script", "style", "template", "noscript", "xml", "datalist", "rp"), "ignored"),
    **dict.fromkeys(("img", "svg", "canvas", "iframe", "object"), PICTURE),
    **dict.fromkeys(("figcaption", "caption"), "caption"),
    **{"sup": "raised", "sub": "lowered", "u": "underlined", "del": STRUCK, "math": "formula"},
    **{"br": "break", "li": "item", "pre": "lines", "table": "table"},
}
ABSTRACT = re.compile(r"(?:^|\s)(?:article-)?abstract\d?(?:\s|$)", re.I)


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    data = limits.whole(stream)
    declared = html_body_declared_encoding(data)
    # A byte order mark outranks the declaration, and a declaration that can be read as ASCII is not in UTF-16.
    is_declared = declared and not declared.startswith("utf-16") and not read_bom(data)[0]
    yield assemble(name, page_blocks(data.decode(declared) if declared and is_declared else decoding.decoded(data)))


def page_blocks(html: str) -> list[Block]:
    if "\0" in html:
        raise InputError(decoding.NOT_TEXT)
    page = parse(html)
    if page is None:
        return []
    apply_styles(page)
    spell_out(page)
    top_headings = mark_furniture(page).findall(".//h1") or page.findall(".//h1")
    if len(top_headings) == 1:
        top_headings[0].set("role", "title")
    titles = page.xpath("//meta[@name='citation_title']/@content") if len(top_headings) != 1 else []
    return [*(Block("title", str(title).strip()) for title in titles), *blocks_in(page, _role)]


def _role(element: Element) -> str:
    role = ROLES.get(element.tag, "inline")
    if role == "ignored" or (role == PICTURE and _is_icon(element)):
        return "ignored"
    if element.keys():
        look = HIDDEN if "hidden" in element.attrib else element.get(LOOK)
        # Some pages are hidden whole until a script has run.
        if look in (HIDDEN, STRUCK) and element.tag not in ("html", "body"):
            return look
        if element.get("role") in ("title", FURNITURE):
            return element.get("role")
        if look in ("raised", "lowered", "underlined") and role == "inline":
            return look
        if element.tag in ("div", "section") and ABSTRACT.search(f"{element.get('id')} {element.get('class')}"):
            return "abstract"
    if role == "table" and (element.xpath(".//table|.//h1|.//h2|.//h3") or not element.xpath(".//tr/*[2]")):
        return "block"  # it only lays the page out
    return role


def _is_icon(picture: Element) -> bool:
    if picture.tag == "svg":
        return picture.find(".//text") is None
    return whole_number(picture.get("width", "").removesuffix("px"), MIN_PICTURE_WIDTH) < MIN_PICTURE_WIDTH
