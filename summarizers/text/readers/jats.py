"""JATS, the full-text XML of PubMed Central and most publishers."""

from summarizers.errors import InputError
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import Block
from summarizers.text.readers.markup import Element, blocks_in, text_in
from summarizers.text.readers.records import Record, Skipped

ROLES = {
    **dict.fromkeys(("p", "sec", "body", "list", "def-item", "disp-quote", "disp-formula", "boxed-text"), "block"),
    **dict.fromkeys(("ref", "contrib", "aff", "kwd", "term", "def", "statement", "speech"), "block"),
    **dict.fromkeys(("tex-math", "annotation", "object-id", "journal-meta", "alt-text", "counts"), "ignored"),
    **dict.fromkeys(("fig", "fig-group", "caption", "supplementary-material", "table-wrap-foot"), "caption"),
    **dict.fromkeys(("back", "ack", "sub-article", "response"), "back matter"),
    **dict.fromkeys(("front", "trans-abstract"), "front matter"),
    **{"title": "heading", "list-item": "item", "sup": "raised", "break": "break", "table": "table"},
    **{"table-wrap": "block", "floats-group": "block", "ref-list": "references", "fn": "footnote"},
}
# Bibliographic fields follow one another with no space between.
FIELDS = ("element-citation", "citation", "name", "person-group", "article-meta", "pub-date", "date", "subj-group")


def record(article: Element, default_id: str) -> Record | Skipped:
    pmc = article.xpath("string(front//article-id[@pub-id-type='pmc' or @pub-id-type='pmcid'])").strip()
    in_set = article.getparent() is not None
    record_id = f"PMC{pmc.removeprefix('PMC')}" if pmc and in_set else default_id
    for field in (field for parent in article.iter(*FIELDS) for field in parent):
        field.tail = field.tail or " "
    for paragraph in article.iter("p"):
        _raise_bare_citations(paragraph)
    head = []
    if (title := article.find("front//title-group/article-title")) is not None:
        head.append(Block("title", text_in(title, role)))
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
    return ROLES.get(element.tag, "inline")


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
