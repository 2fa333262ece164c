"""The little of CSS that changes what a page says: hiding, striking, raising, symbol fonts and list labels."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from summarizers.text.readers.blocks import HIDDEN, STRUCK
from summarizers.text.readers.markup import Element
from summarizers.text.readers.symbols import in_font

LOOK, LIST_STYLE = "look", "type"  # the attributes in which the outcome is left
MAX_RULES_FOR_A_NAME = 50

COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.S)
DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|vertical-align|text-decoration|font|list-style)(?:-line|-family|-type)?\s*:([^;!]*)"
)
COMPOUND = re.compile(r"[a-z\d]*(?:[.#][\w-]+)*", re.I)
FONT_SIZE = re.compile(r"^.*?\d(?:p[txc]|r?em|%)(?:/\S+)?\s+")
RAISING = re.compile(r"super|(?:[1-9][\d.]*|0?\.[2-9]\d*)(?:p[tx]|em|ex|%)")
LIST_STYLES = {"decimal": "1", "lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
TABLE_PARTS = ("table", "tr", "td", "th", "tbody", "thead", "tfoot", "img", "input")


@dataclass(frozen=True)
class Rule:
    rank: tuple[int, int, int]  # ids, classes, place in the sheet
    path: list[frozenset[str]]  # what an element and then its ancestors must be named: "td", ".stopped", "#plan"
    properties: dict[str, str]


def apply_styles(page: Element) -> None:
    """Spells out symbol fonts in place, and leaves the role that its style gives an element in `LOOK`."""
    rules: dict[str, list[Rule]] = defaultdict(list)
    # Pages that were pasted together repeat their sheets.
    for rule in {(*rule.path, *rule.properties.items()): rule for rule in _rules(page)}.values():
        rules[min(rule.path[0])].append(rule)
    _apply(page, {name: found[-MAX_RULES_FOR_A_NAME:] for name, found in rules.items()}, [], "")


def _apply(element: Element, rules: dict[str, list[Rule]], ancestors: list[set[str]], font: str) -> None:
    names = {element.tag}
    properties: dict[str, str] = {}
    if rules:
        names.update((f"#{element.get('id')}", *(f".{name}" for name in element.get("class", "").split())))
        matching = [rule for name in names for rule in rules.get(name, ()) if _matches(rule, names, ancestors)]
        for rule in sorted(matching, key=lambda rule: rule.rank):
            properties |= rule.properties
    if style := element.get("style"):
        properties |= _properties(style)
    if face := properties.get("font") or element.get("face"):
        font = font if face == "inherit" else FONT_SIZE.sub("", face).partition(",")[0]
    if properties:
        _mark(element, properties)
    if element.text and (shown := in_font(element.text, font)) != element.text:
        element.text = shown
    ancestors.append(names)
    for child in element:
        _apply(child, rules, ancestors, font)
        if child.tail and (shown := in_font(child.tail, font)) != child.tail:
            child.tail = shown
    ancestors.pop()


def _mark(element: Element, properties: dict[str, str]) -> None:
    decoration, alignment = properties.get("text-decoration", ""), properties.get("vertical-align", "")
    if properties.get("display") == "none" or properties.get("visibility") in ("hidden", "collapse"):
        element.set(LOOK, HIDDEN)
    elif "line-through" in decoration:
        element.set(LOOK, STRUCK)
    elif element.tag not in TABLE_PARTS and (alignment == "sub" or RAISING.fullmatch(alignment)):
        element.set(LOOK, "lowered" if alignment == "sub" else "raised")
    elif "underline" in decoration and element.tag != "a":
        element.set(LOOK, "underlined")
    if element.tag in ("ol", "ul"):
        for word in properties.get("list-style", "").replace("latin", "alpha").split():
            if word in LIST_STYLES:
                element.set(LIST_STYLE, LIST_STYLES[word])


def _matches(rule: Rule, names: set[str], ancestors: list[set[str]]) -> bool:
    outward = reversed(ancestors)
    return rule.path[0] <= names and all(any(step <= ancestor for ancestor in outward) for step in rule.path[1:])


@lru_cache(maxsize=256)
def _properties(declarations: str) -> dict[str, str]:
    return {name: value.strip() for name, value in DECLARATION.findall(declarations.lower())}


def _rules(page: Element) -> Iterator[Rule]:
    sheets = (sheet.text or "" for sheet in page.iter("style") if sheet.get("media") != "print")
    for place, (selectors, declarations, is_conditional) in enumerate(_rule_sets(COMMENT.sub("", "\n".join(sheets)))):
        properties = _properties(declarations)
        if is_conditional:  # what is shown on some screen is shown
            properties = {"display": "block"} if properties.get("display", "none") != "none" else {}
        for selector in selectors.split(",") if properties else ():
            steps = selector.replace(">", " ").split()
            if steps and all(map(COMPOUND.fullmatch, steps)):
                names = (re.findall(r"[.#]?[\w-]+", step) for step in reversed(steps))
                path = [frozenset(name if name[0] in ".#" else name.lower() for name in step) for step in names]
                yield Rule((selector.count("#"), selector.count("."), place), path, properties)


def _rule_sets(sheet: str) -> Iterator[tuple[str, str, bool]]:
    """Selectors, declarations, and whether they hold only for some media."""
    preludes: list[tuple[str, bool]] = []
    parts = re.split(r"([{}])", sheet)
    for text, brace in zip(parts[::2], parts[1::2], strict=False):
        if brace == "{":
            prelude = text.rpartition(";")[2].strip()
            is_nested = bool(preludes) and (preludes[-1][1] or preludes[-1][0] not in ("@media screen", "@media all"))
            preludes.append((prelude, is_nested))
        elif preludes:
            prelude, is_nested = preludes.pop()
            yield prelude, text, is_nested
