"""Tells a page's own text from the menus, teasers and footers round it. In doubt, text is the page's own."""

import re

from summarizers.text.readers.alerts import is_clinical
from summarizers.text.readers.markup import Element

FURNITURE = "page furniture"
MAIN_PARTS = {"//main|//*[@role='main']": 0.25, "//article[not(ancestor::article)]": 0.6}  # least share of the text
MAX_WARNING_CHARACTERS = 1500

# Each as a tag or as a role.
CONTROLS = {"nav", "button", "dialog", "navigation", "search"}
MARGINS = {"footer", "banner", "contentinfo"}
ASIDES = {"aside", "complementary"}
NOT_TEXT = ("script", "style", "template", "noscript", "title", "svg")
Sizes = dict[Element, tuple[int, int]]  # an element's characters outside links, and inside them

TEASER_CLASS = re.compile(r"(?<!\S)(?:related|teaser|promo|advert|cookie|newsletter|breadcrumb)s?(?![a-z])", re.I)
BOILERPLATE = re.compile(r"©|copyright|rights reserved|privacy|cookie|subscri|newsletter|terms of|powered by", re.I)
WARNING_NAME = re.compile(r"(?<![a-z])(?:alert|warning|caution|danger|important|urgent|callout)(?![a-z])", re.I)


def mark_furniture(page: Element) -> Element:
    """Gives furniture that role, and returns the part of the page that holds its own text."""
    sizes: Sizes = {}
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


def _measure(element: Element, sizes: Sizes) -> tuple[int, int]:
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


def _main_part(page: Element, sizes: Sizes, total: int) -> Element:
    """A teaser is an <article> too, so markup is believed only of a part that holds much of the text."""
    margins = page.xpath("//footer[not(ancestor::footer|ancestor::main|ancestor::article)]")
    total -= sum(sizes[margin][0] for margin in margins)
    for path, share in MAIN_PARTS.items():
        if len(found := page.xpath(path)) == 1 and sizes[found[0]][0] > share * total:
            return found[0]
    return page


def _mark(parent: Element, outside: set[Element], sizes: Sizes, total: int) -> None:
    for element in parent:
        names = {element.tag, element.get("role")}
        plain, linked = sizes[element]
        if names & CONTROLS:
            element.set("role", FURNITURE)
        elif not linked and (names & ASIDES or (names & MARGINS and _is_statement(element))):
            continue
        elif element in outside or names & (MARGINS | ASIDES) or (2 * plain < total and _is_teaser(element, linked)):
            _keep_warnings(element, sizes)
        else:
            _mark(element, outside, sizes, total)


def _is_statement(margin: Element) -> bool:
    words = " ".join(margin.itertext()).split()
    return len(words) > 4 and words[-1].endswith((".", "!")) and not BOILERPLATE.search(" ".join(words))


def _is_teaser(element: Element, linked: int) -> bool:
    if element.tag == "article" and element.xpath("(h2|h3|h4)/a[@href][not(starts-with(@href, '#'))]"):
        return True
    return bool(TEASER_CLASS.search(element.get("class", "")) and (linked or element.find("article") is not None))


def _keep_warnings(margin: Element, sizes: Sizes) -> None:
    """A warning keeps its box whole, since its heading and its list make sense only together."""
    plain, linked = sizes[margin]
    text = " ".join(margin.itertext()) if plain else ""
    is_called_so = WARNING_NAME.search(" ".join(margin.get(name, "") for name in ("class", "id", "role")))
    if not (is_clinical(text) or (text and is_called_so and not BOILERPLATE.search(text))):
        margin.set("role", FURNITURE)
    elif margin.tag != "p" and (plain < 2 * linked or plain > MAX_WARNING_CHARACTERS or BOILERPLATE.search(text)):
        for part in margin.iterchildren("div", "section", "aside", "header", "footer", "nav", "p", "ul", "ol", "a"):
            _keep_warnings(part, sizes)
