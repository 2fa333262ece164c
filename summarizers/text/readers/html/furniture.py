"""Tells a page's own text from the menus, teasers and footers round it. In doubt, text is the page's own."""

import re

from summarizers.text.readers.alerts import is_clinical
from summarizers.text.readers.markup import Element

FURNITURE = "page furniture"
MAIN_PARTS = {"//main|//*[@role='main']": 0.25, "//article[not(ancestor::article)]": 0.6}  # least share of the text
MAX_WARNING_CHARACTERS = 1500

CONTROLS = ("nav", "button", "dialog", "navigation", "search")  # as a tag or a role
MARGINS = ("footer", "banner", "contentinfo")
ASIDES = ("aside", "complementary")
NOT_TEXT = ("script", "style", "template", "noscript", "title", "svg")
MARGIN_NAME = re.compile(r"(?<![a-z])(?:related|teaser|promo|advert|cookie|newsletter|breadcrumb)s?(?![a-z])", re.I)
WARNING_NAME = re.compile(r"(?<![a-z])(?:alert|warning|caution|danger|important|urgent|callout)(?![a-z])", re.I)


def mark_furniture(page: Element) -> Element:
    """Gives furniture that role, and returns the part of the page that holds its own text."""
    sizes: dict[Element, tuple[int, int]] = {}
    total, _ = _measure(page, sizes)
    main = _main_part(page, sizes, total)
    outside = [
        sibling
        for ancestor in (main, *main.iterancestors())
        for sibling in (*ancestor.itersiblings(preceding=True), *ancestor.itersiblings())
        if sibling.tag != "h1" and sibling.find(".//h1") is None
    ]
    _mark(page, set(outside), sizes, total)
    return main


def _measure(element: Element, sizes: dict[Element, tuple[int, int]]) -> tuple[int, int]:
    """Its characters outside links, and inside them."""
    plain, linked = len((element.text or "").strip()), 0
    for child in element:
        inner = _measure(child, sizes)
        plain, linked = plain + inner[0] + len((child.tail or "").strip()), linked + inner[1]
    if element.tag in NOT_TEXT:
        plain = linked = 0
    elif element.tag in CONTROLS or (element.tag == "a" and "href" in element.attrib):
        plain, linked = 0, plain + linked
    sizes[element] = plain, linked
    return plain, linked


def _main_part(page: Element, sizes: dict[Element, tuple[int, int]], total: int) -> Element:
    """A teaser is an <article> too, so markup is believed only of a part that holds much of the text."""
    margins = page.xpath("//footer[not(ancestor::footer|ancestor::main|ancestor::article)]")
    total -= sum(sizes[margin][0] for margin in margins)
    for path, share in MAIN_PARTS.items():
        if len(found := page.xpath(path)) == 1 and sizes[found[0]][0] > share * total:
            return found[0]
    return page


def _mark(parent: Element, outside: set[Element], sizes: dict[Element, tuple[int, int]], total: int) -> None:
    for element in parent:
        names = (element.tag, element.get("role"))
        plain, linked = sizes[element]
        is_margin = element in outside or any(name in MARGINS for name in names)
        is_margin = is_margin or (2 * plain < total and bool(MARGIN_NAME.search(_classes(element))))
        if any(name in CONTROLS for name in names):
            element.set("role", FURNITURE)
        elif any(name in ASIDES for name in names) and not linked:
            continue
        elif is_margin or any(name in ASIDES for name in names):
            _keep_warnings(element, sizes)
        else:
            _mark(element, outside, sizes, total)


def _classes(element: Element) -> str:
    return f"{element.get('class', '')} {element.get('id', '')} {element.get('role', '')}"


def _keep_warnings(margin: Element, sizes: dict[Element, tuple[int, int]]) -> None:
    """A warning keeps its box whole, since its heading and its list make sense only together."""
    plain, linked = sizes[margin]
    text = " ".join(margin.itertext()) if plain else ""
    is_warning = plain and WARNING_NAME.search(_classes(margin)) and "cookie" not in text.lower()
    if margin.tag in CONTROLS or not (is_warning or (plain and is_clinical(text))):
        margin.set("role", FURNITURE)
    elif margin.tag != "p" and (plain < 2 * linked or plain > MAX_WARNING_CHARACTERS or "©" in text):
        for part in margin.iterchildren("div", "section", "aside", "header", "footer", "nav", "p", "ul", "ol", "a"):
            _keep_warnings(part, sizes)
