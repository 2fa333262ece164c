"""The properties of a paragraph or run, set on it or inherited from its styles."""

from summarizers.text.readers.docx.package import OFF, value
from summarizers.text.readers.markup import Element

MAX_LINEAGE = 10
RUN_PROPERTIES = ("b", "u", "vanish", "strike", "dstrike", "vertAlign", "position", "rStyle")
RunFormat = dict[str, str]  # a run's properties by tag; one that is switched off is empty


class Styles:
    def __init__(self, tree: Element | None) -> None:
        styles = {} if tree is None else {value(style, "styleId"): style for style in tree.iter("style")}
        self._lineages: dict[str | None, list[Element]] = {}
        self._looks: dict[str | None, RunFormat] = {}
        for name, style in styles.items():
            lineage = self._lineages[name] = [style]
            while len(lineage) < MAX_LINEAGE and (parent := styles.get(value(lineage[-1].find("basedOn")))) is not None:
                lineage.append(parent)

    def lineage(self, paragraph: Element) -> list[Element]:
        return self._lineages.get(value(paragraph.find("pPr/pStyle")), [])

    def get(self, paragraph: Element, path: str) -> str | None:
        values = (value(holder.find(path)) for holder in (paragraph, *self.lineage(paragraph)))
        return next((found for found in values if found is not None), None)

    def look(self, run: Element, paragraph_style: str | None) -> RunFormat:
        own = own_look(run)
        return self._style_look(paragraph_style) | self._style_look(own.get("rStyle")) | own

    def _style_look(self, name: str | None) -> RunFormat:
        if name not in self._looks:
            looks = map(own_look, reversed(self._lineages.get(name, [])))
            self._looks[name] = {tag: setting for look in looks for tag, setting in look.items()}
        return self._looks[name]


def own_look(holder: Element) -> RunFormat:
    look = {}
    for properties in holder.iterchildren("rPr"):
        for setting in properties.iterchildren(*RUN_PROPERTIES):
            text = value(setting) or ""
            look[setting.tag] = "" if text in (*OFF, "none") else text
        for fonts in properties.iterchildren("rFonts"):
            if font := next((name for script in ("ascii", "hAnsi") if (name := value(fonts, script)) != "on"), ""):
                look["font"] = font
    return look
