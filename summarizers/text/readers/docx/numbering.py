"""The labels of Word's automatic lists, which it works out as it draws them."""

import re
from collections import defaultdict

from summarizers.text.readers.docx.package import value
from summarizers.text.readers.docx.styles import Styles, own_look
from summarizers.text.readers.markup import Element
from summarizers.text.readers.numerals import numeral, whole_number
from summarizers.text.readers.superscripts import tidy
from summarizers.text.readers.symbols import TICKED, UNTICKED, in_font

BULLET = "•"
FORMATS = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    def __init__(self, tree: Element | None, styles: Styles) -> None:
        self._styles = styles
        self._levels: dict[str | None, dict[int, Element]] = {}
        self._restarts: dict[str | None, dict[int, int]] = {}
        # Lists with one definition share one count.
        self._counts: dict[str | None, dict[int, int]] = {}
        counts: dict[Element, dict[int, int]] = defaultdict(dict)
        if tree is None:
            return
        definitions = {value(entry, "abstractNumId"): entry for entry in tree.iterchildren("abstractNum")}
        linked = {value(link): link.getparent() for link in tree.iter("styleLink")}
        for instance in tree.iterchildren("num"):
            if (definition := definitions.get(value(instance.find("abstractNumId")))) is None:
                continue
            definition = linked.get(value(definition.find("numStyleLink")), definition)
            name = value(instance, "numId")
            self._levels[name] = {_depth(level): level for level in (*definition.iter("lvl"), *instance.iter("lvl"))}
            starts = instance.iter("startOverride")
            self._restarts[name] = {_depth(start.getparent()): whole_number(value(start), 1) for start in starts}
            self._counts[name] = counts[definition]

    def label(self, paragraph: Element) -> str:
        """Counts the paragraph. Empty outside a list, and `BULLET` for a mark that says nothing."""
        name = self._styles.get(paragraph, "pPr/numPr/numId")
        if name in (None, "0"):
            return ""
        levels = self._levels.get(name, {})
        depth = whole_number(self._styles.get(paragraph, "pPr/numPr/ilvl"), 0)
        if depth not in levels:
            return BULLET
        level = levels[depth]
        pattern = value(level.find("lvlText")) or ""
        if value(level.find("numFmt")) == "bullet":
            mark = tidy(in_font(pattern, own_look(level).get("font", "")))
            return mark if mark in (TICKED, UNTICKED, "✗", "✘", "↑", "↓") else BULLET
        counts = self._counts[name]
        following = counts[depth] + 1 if depth in counts else _start(level)
        counts[depth] = self._restarts[name].pop(depth, following)
        for deeper in [at for at in counts if at > depth and at in levels]:
            if depth < whole_number(value(levels[deeper].find("lvlRestart")), deeper):
                del counts[deeper]

        def number(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            own: Element = levels.get(at, level)
            form = value(own.find("numFmt")) if level.find("isLgl") is None else ""
            count = counts.setdefault(at, _start(own))
            return "" if form == "none" else numeral(count, FORMATS.get(form or "", "1"))

        return tidy(re.sub(r"%([1-9])", number, pattern[:100]))


def _depth(level: Element) -> int:
    return whole_number(value(level, "ilvl"), 0)


def _start(level: Element) -> int:
    return whole_number(value(level.find("start")), 0)
