"""HTML and JATS inside a cell or an abstract, where "p <0.05 and >2" and "<pending>" are the writer's text."""

import html
import re
from html.entities import html5

from summarizers.text.document import LeftOut
from summarizers.text.readers.blocks import UNREAD_KINDS, as_text

# JATS, and Embase's <inf>, by the HTML that does the same.
AS_HTML = {
    **dict.fromkeys(("sec", "abstract", "caption", "label", "disp-quote", "table-wrap"), "div"),
    **dict.fromkeys(("italic", "sc", "scp", "underline", "monospace", "ext-link", "uri", "email", "xref"), "span"),
    **dict.fromkeys(("named-content", "styled-content", "inline-formula", "math", "mrow", "mi", "mo", "mn"), "span"),
    **{"bold": "b", "inf": "sub", "title": "h4", "list": "ul", "list-item": "li", "break": "br"},
}
BLOCK_TAGS = {
    *("html", "head", "body", "div", "p", "br", "hr", "ul", "ol", "li", "dl", "dt", "dd", "blockquote", "pre"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tfoot", "tr", "td", "th", "colgroup", "col"),
    *("section", "article", "header", "footer", "main", "center", "figure", "figcaption", "form", "fieldset"),
}
INLINE_TAGS = {
    *("a", "b", "i", "u", "s", "em", "strong", "span", "font", "sup", "sub", "del", "ins", "strike", "small", "big"),
    *("mark", "code", "tt", "abbr", "cite", "img", "input", "select", "option", "style", "script", "meta", "link"),
}
NEED_NO_END = {"html", "body", "p", "br", "hr", "li", "dt", "dd", "tr", "td", "th", "col", "meta"}

# Attributes have values, but for a form's few, so "a<b and c>d" holds no tag.
_ATTRIBUTE = r"""[\w:-]++\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]++)|checked|selected|disabled|hidden|nowrap"""
TAG = (
    rf"<(?P<end>/?)(?P<prefix>\w+:)?(?P<name>[A-Za-z][\w-]*+)(?P<attributes>(?:\s+(?:{_ATTRIBUTE}))*+)\s*(?P<empty>/?)>"
)
ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_DECLARATION = r"<!--(?s:(?!<!--).)*?-->|<!(?i:doctype)[^<>]*>|<\?xml[^<>]*>"
MARKUP = re.compile(rf"{TAG}|(?P<declaration>{_DECLARATION})|{ENTITY.pattern}|[<&]")
# Some corpora wrap each sentence in <s>, which in HTML would strike it out.
SENTENCE_MARKS = re.compile(r"(?is)\s*<s>.*</s>\s*<s>.*</s>\s*|\s*(?-i:<S>).*")
UNSEEN_KINDS = (*UNREAD_KINDS, "page furniture")


def without_markup(text: str) -> tuple[str, list[LeftOut]]:
    """The text as shown, and what the markup strikes out or hides."""
    if "<" not in text and "&" not in text:
        return text, []
    if "</" in text and SENTENCE_MARKS.match(text):
        text = "\n".join(filter(None, map(str.strip, re.split("(?i)</?s>", text))))
    names = _tags_in(text)
    if not names:
        text = without_entities(text)
        names = _tags_in(text)  # some exports escape their tags
    return _rendered(text, names) if names else (text, [])


def without_entities(text: str) -> str:
    """Only whole entities: `html.unescape` would also find one in "liver&regional nodes"."""
    return ENTITY.sub(lambda match: html.unescape(f"&{match[1]}") if _is_entity(match[1]) else match[0], text)


def _is_entity(name: str) -> bool:
    return name[0] == "#" or name in html5


def _tags_in(text: str) -> set[str]:
    """The names that are used as tags. One that is never closed, such as <title>, is more likely a blank to fill in."""
    return {
        name
        for tag in re.finditer(TAG, text)
        if (name := tag["name"].lower()) in AS_HTML or name in BLOCK_TAGS or name in INLINE_TAGS or tag["prefix"]
        if tag["end"] or tag["empty"] or tag["attributes"] or name in NEED_NO_END
    }


def _rendered(text: str, names: set[str]) -> tuple[str, list[LeftOut]]:
    from summarizers.text.readers.html import page_blocks

    def as_html(match: re.Match[str]) -> str:
        name = (match["name"] or "").lower()
        if name not in names:
            return "" if match["declaration"] else html.escape(without_entities(match[0]))
        tag = name if name == "title" and "head" in names else AS_HTML.get(name, name)
        return f"<{match['end']}{tag}{match['attributes']}{match['empty']}>"

    page = MARKUP.sub(as_html, text)
    opening = re.match(r"\s*<(\w+)", page)
    if not opening or opening[1] not in BLOCK_TAGS:  # typed text with a few tags in it keeps its line breaks
        page = re.sub(r"(?:<br/?>)?\n", "<br>", page)
    blocks = page_blocks(page)
    seen = [block for block in blocks if block.kind not in UNSEEN_KINDS]
    return as_text(seen), [LeftOut(block.kind, block.text) for block in blocks if block.kind in UNSEEN_KINDS]
