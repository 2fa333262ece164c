"""A Word file's XML, made plain: no namespaces, changes accepted, and form fields as the text that they show."""

import re
import zipfile
from typing import BinaryIO

from lxml import etree

from summarizers.text.readers import limits
from summarizers.text.readers.markup import Element
from summarizers.text.readers.numerals import whole_number
from summarizers.text.readers.superscripts import lowered, raised
from summarizers.text.readers.symbols import BLANK, TICKED, UNTICKED, box, in_font

PART = re.compile(r"word/(document|styles|numbering|header|footer|footnotes|endnotes|comments)\d*\.xml")
OFF = ("0", "false", "off")
# Tags of our own: text that is already as it is seen, and the prompt of a field that was never filled in.
SHOWN, PROMPT = "shown", "prompt"
SYMBOL_FIELD = re.compile(r'\s*SYMBOL\s+(\d{1,5})\s+\\f\s+"([^"]*)"', re.I)
FRACTION_FIELD = re.compile(r"\s*EQ\s+(\d*) ?\\f\s?\((\w+)[,;] ?(\w+)\)\s*", re.I)


def parts(stream: BinaryIO) -> list[tuple[str, Element]]:
    with zipfile.ZipFile(limits.office_archive(stream)) as archive:
        paths = filter(None, map(PART.fullmatch, sorted(archive.namelist())))
        return [(path[1], _plain(archive.read(path[0]))) for path in paths]


def value(element: Element | None, attribute: str = "val") -> str | None:
    """None without the element, and "on" for a switch with no value."""
    if element is None:
        return None
    return next((value for name, value in element.items() if name.rpartition("}")[2] == attribute), "on")


def is_on(element: Element | None) -> bool:
    return element is not None and value(element) not in OFF


def _plain(data: bytes) -> Element:
    tree = etree.fromstring(data, etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True))
    for element in tree.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    # A fallback is the second copy that Word keeps of each text box.
    for path in ("//del[*]", "//moveFrom[*]", "//tr[trPr/del]", "//Fallback", "//rPrChange", "//pPrChange"):
        for gone in tree.xpath(path):
            gone.getparent().remove(gone)
    for control in list(tree.iter("sdt")):
        _show_control(control)
    etree.strip_elements(tree, "sdtPr", "sdtEndPr", "tcPrChange", "trPrChange")
    etree.strip_tags(tree, "sdt", "sdtContent", "customXml")
    _show_fields(tree)
    return tree


def _show_control(control: Element) -> None:
    texts = control.xpath("sdtContent//r/t|sdtContent//r/sym")
    if not texts:
        return
    if (state := control.find("sdtPr/checkbox")) is not None:
        if texts[0].text not in (TICKED, UNTICKED):  # the form's author chose other marks
            texts[0].tag, texts[0].text = SHOWN, box(is_on(state.find("checked")))
    elif is_on(control.find("sdtPr/showingPlcHdr")) and control.find("sdtContent//sdt") is None:
        for text in texts:
            text.tag = PROMPT
        _show(texts[0], BLANK)


def _show_fields(tree: Element) -> None:
    """Older forms keep a tick or a choice among the field's settings, and store no text for it."""
    fields: list[
        tuple[Element, list[Element], list[Element]]
    ] = []  # where each open one starts, its code, and its result
    for element in list(tree.iter("fldChar", "instrText", "t", "sym")) if tree.find(".//fldChar") is not None else ():
        stage = value(element, "fldCharType") if element.tag == "fldChar" else ""
        if stage == "begin":
            fields.append((element, [], []))
        elif fields and stage == "end":
            start, code, result = fields.pop()
            is_empty = not any(part.tag == "sym" or (part.text or "").strip() for part in result)
            if is_empty and (text := _field_text(start.find("ffData"), "".join(part.text or "" for part in code))):
                _show(start, text)
                for part in result:
                    part.text = ""
        elif fields and not stage:
            fields[-1][1 if element.tag == "instrText" else 2].append(element)


def _field_text(settings: Element | None, code: str) -> str:
    if settings is None:
        if symbol := SYMBOL_FIELD.match(code):
            return in_font(chr(int(symbol[1])), symbol[2])
        if fraction := FRACTION_FIELD.fullmatch(code):
            return f"{fraction[1]}{raised(fraction[2])}/{lowered(fraction[3])}"
        return ""
    if (tick := settings.find("checkBox")) is not None:
        return box(is_on(next(tick.iter("checked"), tick.find("default"))))
    if (menu := settings.find("ddList")) is not None:
        entries = dict(enumerate(menu.iter("listEntry")))
        chosen = whole_number(value(next(menu.iter("result"), menu.find("default"))), 0)
        return (value(entries.get(chosen)) or "").strip() or BLANK
    return BLANK


def _show(place: Element, text: str) -> None:
    place.addnext(shown := place.makeelement(SHOWN))
    shown.text = text
