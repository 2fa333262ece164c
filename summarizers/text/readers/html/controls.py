"""What a browser draws though it is not the page's text: ticks, choices, typed values and a list's numbers."""

from summarizers.text.readers.html.styles import LIST_STYLE, LOOK
from summarizers.text.readers.markup import LABEL, Element
from summarizers.text.readers.numerals import numeral, whole_number
from summarizers.text.readers.symbols import BLANK, box

NO_ANSWER = ("hidden", "password", "submit", "reset", "button", "image", "file", "search")
PICTURED_BOXES = {"checked": True, "ticked": True, "[x]": True, "unchecked": False, "not checked": False, "[ ]": False}


def spell_out(page: Element) -> None:
    for control in list(page.iter("input", "select", "textarea", "img")):
        if (text := _shown(control)) is not None:
            _replace(control, text)
    for drawn in page.xpath("//*[@aria-checked][not(descendant-or-self::*[@name='box'])]"):
        drawn.text = box(drawn.get("aria-checked") == "true") + (drawn.text or "")
    for items in page.iter("ol", "ul"):
        if items.tag == "ol" or items.get(LIST_STYLE) in ("1", "a", "A", "i", "I"):
            _number(items)


def _shown(control: Element) -> str | None:
    if control.tag == "img":  # reports draw their ticks as pictures, and journals their signs
        alt = control.get("alt", "").strip().lower()
        if alt in PICTURED_BOXES:
            return box(PICTURED_BOXES[alt])
        return control.get("alt") if len(alt) == 1 and not alt.isascii() else None
    kind = control.get("type", "").lower()
    if kind in NO_ANSWER:
        return None
    if kind in ("checkbox", "radio"):
        control.attrib.pop(LOOK, None)  # a hidden one has been redrawn by the style sheet
        control.set("name", "box")
        return box("checked" in control.attrib)
    if control.tag == "select":
        value = _chosen(control)
    else:
        value = control.get("value", "") if control.tag == "input" else control.text or ""
    closes = (control.tail or "")[:1] in tuple(".,;:)")
    return f" {value.strip() or BLANK}{'' if closes else ' '}"


def _chosen(select: Element) -> str:
    options = list(select.iter("option"))
    chosen = [option for option in options if "selected" in option.attrib]
    if "multiple" not in select.attrib:
        chosen = chosen[-1:] or options[:1]
    # An option with an empty value is a prompt, such as "Choose one".
    answers = [option for option in chosen if option.get("value") != "" and "disabled" not in option.attrib]
    return ", ".join(" ".join("".join(option.itertext()).split()) for option in answers)


def _replace(control: Element, text: str) -> None:
    del control[:]
    control.tag = "span"
    control.text, *lines = text.split("\n")
    for line in lines:
        control.append(line_break := control.makeelement("br"))
        line_break.tail = line


def _number(items: Element) -> None:
    own = items.findall("li")
    step = -1 if "reversed" in items.attrib else 1
    number = whole_number(items.get("start"), len(own) if step < 0 else 1)
    for item in own:
        number = whole_number(item.get("value"), number)
        item.set(LABEL, f"{numeral(number, items.get(LIST_STYLE, '1')[:1])}.")
        number += step
