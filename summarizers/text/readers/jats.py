"""JATS, the full-text XML of PubMed Central and most publishers."""

import re

from summarizers.errors import InputError
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import PICTURE, STRUCK, Block
from summarizers.text.readers.markup import LABEL, Element, blocks_in, line_in
from summarizers.text.readers.numerals import numeral
from summarizers.text.readers.records import Record, Skipped

ROLES = {
    **dict.fromkeys(("p", "sec", "body", "list", "def-item", "disp-quote", "disp-formula", "boxed-text"), "block"),
    **dict.fromkeys(("ref", "contrib", "aff", "kwd", "term", "def", "statement", "speech"), "block"),
    **dict.fromkeys(("annotation", "object-id", "journal-meta", "alt-text", "counts"), "ignored"),
    **dict.fromkeys(("fig", "fig-group", "caption", "supplementary-material", "table-wrap-foot"), "caption"),
    **dict.fromkeys(("back", "ack", "sub-article", "response"), "back matter"),
    **dict.fromkeys(("front", "trans-abstract"), "front matter"),
    **{"title": "heading", "list-item": "item", "break": "break", "table": "table", "math": "formula"},
    **{"sup": "raised", "sub": "lowered", "inf": "lowered", "underline": "underlined", "u": "underlined"},
    "strike": STRUCK,
    **{"table-wrap": "block", "floats-group": "block", "ref-list": "references", "fn": "footnote"},
}
# Bibliographic fields follow one another with no space between.
FIELDS = ("element-citation", "citation", "name", "person-group", "article-meta", "pub-date", "date", "subj-group")
LIST_STYLES = {"order": "1", "alpha-lower": "a", "alpha-upper": "A", "roman-lower": "i", "roman-upper": "I"}
TEX_WRAPPING = re.compile(r"\A.*\\begin\{document\}|\\end\{document\}|\$", re.S)


def record(article: Element, default_id: str) -> Record | Skipped:
    pmc = article.xpath("string(front//article-id[@pub-id-type='pmc' or @pub-id-type='pmcid'])").strip()
    in_set = article.getparent() is not None
    record_id = f"PMC{pmc.removeprefix('PMC')}" if pmc and in_set else default_id
    for field in (field for parent in article.iter(*FIELDS) for field in parent):
        field.tail = field.tail or " "
    for paragraph in article.iter("p"):
        _raise_bare_citations(paragraph)
    for items in article.iter("list"):
        _number(items)
    for formula in article.iter("tex-math"):
        formula.text = TEX_WRAPPING.sub("", formula.text or "").strip()
    head = []
    if (title := article.find("front//title-group/article-title")) is not None:
        text, unread = line_in(title, role)
        head += [Block("title", text), *unread]
        title.clear()
    # The others are teasers, lay summaries and the like.
    abstracts = article.xpath("front//abstract[not(@abstract-type)]") or article.xpath("front//abstract")
    if abstracts:
        holder = article.makeelement("holder")
        holder.append(abstracts[0])
        abstracts[0].tail = None
        head += blocks_in(holder, lambda element: "abstract" if element is abstracts[0] else role(element))
    for back in article.findall("back"):
        article.extend(back.findall("ref-list"))
    try:
        return assemble(record_id, head + blocks_in(article, role), marked_up=True)
    except InputError as error:
        return Skipped(record_id, str(error))


def role(element: Element) -> str:
    if element.tag == "label":
        return "caption" if element.getparent().tag in ("table-wrap", "fig") else "ignored"
    if element.tag in ("tex-math", "graphic", "inline-graphic"):
        return _stand_in_role(element)
    return STRUCK if "line-through" in element.get("style", "") else ROLES.get(element.tag, "inline")


def _stand_in_role(element: Element) -> str:
    """A formula or table may come in several forms, of which the most readable is read."""
    holder = element.getparent()
    if holder.tag in ("p", "td", "th"):
        return "inline" if element.tag == "tex-math" else PICTURE
    if holder.xpath("math|table|ancestor-or-self::fig"):
        return "ignored"
    if element.tag == "tex-math":
        return "inline"
    return "ignored" if holder.xpath("tex-math") else PICTURE


def _number(items: Element) -> None:
    style = LIST_STYLES.get(items.get("list-type"))
    for number, item in enumerate(items.iterchildren("list-item"), 1):
        label = item.xpath("normalize-space(label)") or (f"{numeral(number, style)}." if style else "")
        if any(map(str.isalnum, label)):
            item.set(LABEL, label)


def _raise_bare_citations(paragraph: Element) -> None:
    """Some publishers leave the raising of a citation's number to their style sheet."""
    before = paragraph.text or ""
    for child in paragraph.iterchildren("*"):
        in_brackets = max(map(before.rfind, "[(")) > max(map(before.rfind, "])"))
        if child.get("ref-type") == "bibr" and (child.text or "").isdigit() and not in_brackets:
            child.tag = "sup"
            following = child.getnext()
            if following is not None and following.tag == "xref" and (child.tail or "").strip() in (",", "-", "–"):
                child.text, child.tail = child.text + child.tail.strip(), None
        before = (before + "".join(child.itertext()) + (child.tail or ""))[-200:]
