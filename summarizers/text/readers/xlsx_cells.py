"""What a workbook's cell shows, given its value, fonts and number format."""

import re
from datetime import datetime, time
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple, Self

from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils.escape import unescape

from summarizers.text.document import LeftOut
from summarizers.text.readers import decoding
from summarizers.text.readers.blocks import STRUCK
from summarizers.text.readers.cells import Cell
from summarizers.text.readers.superscripts import MARK, lowered, raised, tidy
from summarizers.text.readers.symbols import in_font, underlined

LITERAL = r'(?:"[^"]*"|\\.|[ %$£€])*'
NUMBER_FORMAT = re.compile(
    rf"(?P<before>{LITERAL})(?:(?P<fraction>(?P<mixed>[#0]\\? )?[?#]+/(?P<denominator>\?+|[1-9]\d*))|General"
    rf"|(?P<whole>[#0,]*0)(?:\.(?P<decimals>0+))?)(?P<after>{LITERAL})(?:_.)?(?:;.*)?"
)
POSITIONS = {"superscript": raised, "subscript": lowered}


class Font(NamedTuple):
    name: str
    is_struck: bool
    is_underlined: bool
    position: str | None

    @classmethod
    def of(cls, name: str | None, font: Any) -> Self:
        return cls(name or "", bool(font.strike), bool(font.u), font.vertAlign)


class CellStyle(NamedTuple):
    font: Font
    number_format: str

    @classmethod
    def of(cls, cell: Any) -> Self:
        return cls(Font.of(cell.font.name, cell.font), cell.number_format)


def shown(value: object, style: CellStyle) -> Cell:
    if isinstance(value, CellRichText):
        runs = [
            (run, style.font) if isinstance(run, str) else (run.text, Font.of(run.font.rFont, run.font))
            for run in value
        ]
    else:
        runs = [(_value_text(value, style.number_format), style.font)]
    pieces, struck = [], []
    for is_struck, stretch in groupby(runs, key=lambda run: run[1].is_struck):
        text = "".join(_run_text(*run) for run in stretch)
        if is_struck and text.strip():
            struck.append(LeftOut(STRUCK, tidy(text)))
        else:
            pieces.append(text)
    text = "".join(pieces)
    if struck or MARK.search(text):
        text = "\n".join(map(tidy, text.split("\n")))
    return Cell(text.strip(), tuple(struck))


def _run_text(text: str, font: Font) -> str:
    text = decoding.whole_characters(unescape(text)).replace("\r\n", "\n")
    text = in_font(underlined(text) if font.is_underlined else text, font.name)
    return "\n".join(map(POSITIONS[font.position], text.split("\n"))) if font.position in POSITIONS else text


def _value_text(value: object, number_format: str) -> str:
    """Dates are written year first: their order on screen depends on the reader's country."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return _number_text(value, number_format)
    if isinstance(value, datetime | time):
        return str(value.replace(microsecond=0)).removesuffix(" 00:00:00").removesuffix(":00")
    return str(value)


def _number_text(value: float, number_format: str) -> str:
    """Percentages, fractions, leading zeros, decimals and units; any other format gives the plain number."""
    form = NUMBER_FORMAT.fullmatch(number_format)
    if not form:
        return _general(value)
    before, after = (re.sub(r'["\\]', "", form[side]) for side in ("before", "after"))
    if "%" in re.sub(r'"[^"]*"|\\.', "", form["before"] + form["after"]):
        value *= 100
    if form["fraction"]:
        digits = _fraction(abs(value), form["denominator"], mixed=bool(form["mixed"]))
    elif form["whole"]:
        decimals = len(form["decimals"] or "")
        width = form["whole"].count("0") + (decimals + 1 if decimals else 0)
        with localcontext(rounding=ROUND_HALF_UP):
            digits = format(Decimal(_general(abs(value))), f"0{width}{',' if ',' in form['whole'] else ''}.{decimals}f")
    else:
        digits = _general(abs(value))
    return f"{'-' if value < 0 else ''}{before}{digits}{after}"


def _general(value: float) -> str:
    return str(int(value)) if value == int(value) else f"{value:.15g}"


def _fraction(value: float, denominator: str, *, mixed: bool) -> str:
    if denominator.isdigit():
        over = int(denominator)
    else:
        over = Fraction(value).limit_denominator(10 ** len(denominator) - 1).denominator
    whole, part = divmod(round(value * over), over) if mixed else (0, round(value * over))
    if not part:
        return str(whole)
    return f"{whole} {part}/{over}" if whole else f"{part}/{over}"
