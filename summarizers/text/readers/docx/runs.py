"""A paragraph's runs -> the line that a person sees, and what is struck out or hidden in it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from summarizers.text.readers.blocks import HIDDEN, STRUCK, UNFILLED, Block
from summarizers.text.readers.docx.package import PROMPT, SHOWN, value
from summarizers.text.readers.docx.styles import RunFormat, Styles
from summarizers.text.readers.formulas import omml
from summarizers.text.readers.markup import Element
from summarizers.text.readers.numerals import whole_number
from summarizers.text.readers.superscripts import lowered, raised, tidy
from summarizers.text.readers.symbols import UNKNOWN, font_table, in_font, underlined

CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "object": UNKNOWN}
MIN_SHIFT = 4  # half points by which a number is moved up or down by hand


@dataclass(frozen=True)
class RunText:
    text: str
    is_bold: bool
    unread: list[Block]


def runs_in(element: Element) -> Iterator[Element]:
    """A formula counts as one run. A text box lies inside a run, so its runs are not among these."""
    for child in element:
        if child.tag in ("r", "oMath"):
            yield child
        elif child.tag != "pPr":
            yield from runs_in(child)


def read_runs(runs: list[Element], styles: Styles, paragraph_style: str | None) -> RunText:
    unread: dict[str, list[str]] = defaultdict(list)

    def shown(run: Element) -> tuple[str, RunFormat]:
        if run.tag == "oMath":
            return omml(run, lambda inner: shown(inner)[0]), {}
        look = styles.look(run, paragraph_style)
        text = _run_text(run, look)
        unread[UNFILLED] += [prompt.text or "" for prompt in run.iterchildren(PROMPT)]
        kind = HIDDEN if look.get("vanish") else STRUCK if look.get("strike") or look.get("dstrike") else ""
        for other, texts in unread.items():  # stretches that lie apart must not fuse
            if other != kind and text and texts[-1:] != [" "]:
                texts.append(" ")
        if not kind:
            return text, look
        unread[kind].append(text)
        return " " if kind == STRUCK and text != text.strip() else "", look

    pieces = [(text, look) for text, look in map(shown, runs) if text]
    stretches = groupby(pieces, key=lambda piece: bool(piece[1].get("u")))
    joined = ((is_underlined, "".join(text for text, _ in stretch)) for is_underlined, stretch in stretches)
    text = "".join(underlined(text) if is_underlined else text for is_underlined, text in joined)
    weights = [look.get("b") for text, look in pieces if text.strip()]
    return RunText(
        "\n".join(filter(None, map(tidy, text.split("\n")))),
        bool(weights) and all(weights),
        [Block(kind, words) for kind, texts in unread.items() if (words := tidy("".join(texts)))],
    )


def _run_text(run: Element, look: RunFormat) -> str:
    text = ""
    for child in run.iterchildren("t", "sym", SHOWN, "AlternateContent", *CHARACTERS):
        if child.tag == "t":
            text += in_font(child.text or "", look.get("font", ""))
        elif child.tag in ("sym", "AlternateContent"):
            text += "".join(map(_symbol, child.iter("sym") if child.tag == "sym" else child.iterfind("*/symEx")))
        else:
            text += CHARACTERS.get(child.tag) or child.text or ""
    if not text.strip():
        return text
    shift = whole_number(look.get("position"), 0) if text.strip().lstrip("-−").isdigit() else 0
    if look.get("vertAlign") == "superscript" or shift >= MIN_SHIFT:
        return raised(text)
    return lowered(text) if look.get("vertAlign") == "subscript" or shift <= -MIN_SHIFT else text


def _symbol(element: Element) -> str:
    code, font = int(value(element, "char") or "", 16), value(element, "font") or ""
    if font_table(font):
        return in_font(chr(code | 0xF000), font).translate(dict.fromkeys([code | 0xF000], UNKNOWN))
    return UNKNOWN if 0xF000 <= code <= 0xF0FF else chr(code)
