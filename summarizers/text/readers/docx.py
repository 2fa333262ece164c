"""Word documents, with tracked changes as if accepted."""

import re
import zipfile
from collections.abc import Iterator
from typing import BinaryIO

from lxml import etree

from summarizers.text.readers import limits
from summarizers.text.readers.article import assemble
from summarizers.text.readers.blocks import Block, could_be_heading, table_block, text_block
from summarizers.text.readers.markup import Element
from summarizers.text.readers.records import Record, Skipped
from summarizers.text.readers.superscripts import raised, tidy
from summarizers.text.readers.symbols import PRIVATE_SYMBOLS, SYMBOL_FONT

SIDE_PARTS = {
    "header": "running head",
    "footer": "running head",
    "footnotes": "footnote",
    "endnotes": "footnote",
    "comments": "comment",
}
STYLE_KINDS = {
    "title$": "title",
    "heading|abstract ?title": "heading",
    ".*caption": "caption",
    ".*bibliography": "references",
    r"toc \d": "contents",
    "list (bullet|number)": "item",
}
UNSEEN = "struck-out or hidden text"
CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def records(name: str, stream: BinaryIO) -> Iterator[Record | Skipped]:
    with zipfile.ZipFile(limits.office_archive(stream)) as archive:
        parts = [
            (match[1], _parse(archive.read(path)))
            for path in sorted(archive.namelist())
            if (match := re.fullmatch(rf"word/(document|styles|{'|'.join(SIDE_PARTS)})\d*\.xml", path))
        ]
    trees = dict(parts)
    styles = Styles(trees.get("styles"))
    blocks = list(_blocks(trees["document"].find("body"), styles))
    for part, tree in parts:
        if part in SIDE_PARTS:
            blocks += [Block(SIDE_PARTS[part], block.text) for block in _blocks(tree, styles)]
    yield assemble(name, blocks)


def _parse(data: bytes) -> Element:
    """The tree without namespaces, deleted text, or the second copy that Word keeps of each text box."""
    tree = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True))
    for element in tree.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    for path in ("//del[*]", "//moveFrom[*]", "//tr[trPr/del]", "//Fallback", "//rPrChange", "//pPrChange"):
        for gone in tree.xpath(path):
            gone.getparent().remove(gone)
    return tree


def _value(element: Element | None, attribute: str = "val") -> str | None:
    """None without the element, and "on" for a switch with no value."""
    if element is None:
        return None
    return next((value for name, value in element.items() if name.endswith(f"}}{attribute}")), "on")


class Styles:
    """A property of a paragraph or run, set on it or inherited from its style."""

    def __init__(self, tree: Element | None) -> None:
        styles = {} if tree is None else {_value(style, "styleId"): style for style in tree.iter("style")}
        self._lineages: dict[str | None, list[Element]] = {}
        for name, style in styles.items():
            lineage = self._lineages[name] = [style]
            while len(lineage) < 10 and (parent := styles.get(_value(lineage[-1].find("basedOn")))) is not None:
                lineage.append(parent)

    def lineage(self, element: Element) -> list[Element]:
        return self._lineages.get(_value(element.find(f"{element.tag}Pr/{element.tag}Style")), [])

    def get(self, element: Element, path: str, attribute: str = "val") -> str:
        """Empty when it is unset or switched off."""
        for holder in (element, *self.lineage(element)):
            if (value := _value(holder.find(path), attribute)) is not None:
                return "" if value in ("0", "false", "off") and "outlineLvl" not in path else value
        return ""


def _blocks(container: Element, styles: Styles) -> Iterator[Block]:
    runs: list[Element] = []
    for child in container:
        if child.tag == "p":
            runs += _own(child, "r")
            if not child.xpath("pPr/rPr/del|pPr/rPr/moveFrom"):  # a deleted paragraph mark joins two paragraphs
                yield from _paragraph(child, runs, styles)
                runs = []
            for box in _own(child, "txbxContent"):
                yield from _blocks(box, styles)
        elif child.tag == "tbl" and child.xpath("tr/tc[2]") and child.find(".//tbl") is None:
            yield from _table(child, styles)
        else:  # content controls, and tables that only lay the page out
            yield from _blocks(child, styles)
    if runs:
        yield from _paragraph(container, runs, styles)


def _own(paragraph: Element, tag: str) -> list[Element]:
    """Leaves out those of a text box inside the paragraph."""
    return [element for element in paragraph.iter(tag) if next(element.iterancestors("p")) is paragraph]


def _paragraph(paragraph: Element, runs: list[Element], styles: Styles) -> Iterator[Block]:
    shown: dict[Element, str] = {}
    unseen = []
    for run in runs:
        text = _run_text(run, styles)
        if any(styles.get(run, f"rPr/{switch}") for switch in ("vanish", "strike", "dstrike")):
            unseen.append(text)
        else:
            shown[run] = text
    lines = filter(None, map(tidy, "".join(shown.values()).split("\n")))
    text, kind = "\n".join(lines), _kind(paragraph, styles)
    bold = _all_bold([run for run, text in shown.items() if text.strip()], styles)
    if not kind or (kind == "item" and bold and could_be_heading(text)) or (kind == "heading" and len(text) > 200):
        yield text_block(text, bold=bold and "\n" not in text)
    else:
        yield Block(kind, text.replace("\n", " "))
    yield Block(UNSEEN, tidy("".join(unseen)))


def _all_bold(runs: list[Element], styles: Styles) -> bool:
    return bool(runs) and all(styles.get(run, "rPr/b") for run in runs)


def _run_text(run: Element, styles: Styles) -> str:
    text = ""
    for child in run:
        if child.tag == "t":
            text += child.text or ""
        elif child.tag == "sym":
            code = int(_value(child, "char") or "", 16)
            text += chr(code | 0xF000) if _value(child, "font") == "Symbol" else "\ufffd"
        else:
            text += CHARACTERS.get(child.tag, "")
    if styles.get(run, "rPr/rFonts", "ascii") == "Symbol":
        text = text.translate(SYMBOL_FONT)
    text = text.translate(PRIVATE_SYMBOLS)
    is_raised = styles.get(run, "rPr/vertAlign") == "superscript" or run.getparent().tag == "sup"
    return raised(text) if is_raised and text.strip() else text


def _kind(paragraph: Element, styles: Styles) -> str:
    for style in styles.lineage(paragraph):
        name = (_value(style.find("name")) or "").lower()
        if kind := next((kind for pattern, kind in STYLE_KINDS.items() if re.match(pattern, name)), ""):
            return kind
    if styles.get(paragraph, "pPr/outlineLvl") not in ("", "9"):
        return "heading"
    return "item" if styles.get(paragraph, "pPr/numPr/numId") else ""


def _table(table: Element, styles: Styles) -> Iterator[Block]:
    rows = list(table.iter("tr"))
    cells = [[list(_blocks(cell, styles)) for cell in row.iter("tc")] for row in rows]
    has_header = rows[0].find("trPr/tblHeader") is not None or _all_bold(rows[0].xpath(".//r[t]"), styles)
    texts = [[" ".join(block.text for block in cell if block.kind != UNSEEN) for cell in row] for row in cells]
    yield table_block(texts, has_header=has_header)
    yield from (block for row in cells for cell in row for block in cell if block.kind == UNSEEN)
