"""Raised text in plain text: citations become [3, 8] and exponents 10^9, so that neither fuses with its neighbour."""

import re

# Noncharacters, which no document holds, mark raised text until its neighbours are known.
OPEN, CLOSE = "\ufdd0", "\ufdd1"

RAISED = re.compile(f"(?P<stop>[.,;:]?)(?P<gap> ?){OPEN}(?P<text>[^{OPEN}{CLOSE}]*){CLOSE}")
NUMBERS = re.compile(r"[\[(]?(\d{1,3}(?: ?[,–−-] ?\d{1,3}| \d{1,3})*)[\])]?,?")
POWER_OF_TEN = re.compile(r"(?<![\d.,\-–])(?<![A-WYZa-wyz])10$")
SQUARED = re.compile(r"(?<![^\W\d])(?:[cdkmnμµ]?m|ft|s|sec|[Rrχxτη]|I|X|[Cc]hi|[Tt]au)$")
ISOTOPE = re.compile(r"(?:[A-Z]|Tc|Ga|Lu|In|Cu|Zr|Ra|Tl|Cr|Xe|Rb|Sr)(?![a-z])")
ORDINALS = ("st", "nd", "rd", "th")


def raised(text: str) -> str:
    return OPEN + text.replace(OPEN, "").replace(CLOSE, "") + CLOSE


def tidy(text: str) -> str:
    """One line with single spaces and no marks."""
    text = " ".join(text.replace("\xad", "").replace("\u200b", "").split())
    text = RAISED.sub(_spelled, text.replace(CLOSE + OPEN, "").replace(f"{CLOSE} {OPEN}", " "))
    return " ".join(text.replace(OPEN, "").replace(CLOSE, "").split())


def _spelled(match: re.Match[str]) -> str:
    stop, gap, text = match["stop"], match["gap"], match["text"].strip()
    space = " " if match["text"].endswith(" ") else ""
    before = match.string[max(match.start() - 8, 0) : match.start()]
    after = match.string[match.end() : match.end() + 4]
    if text in ORDINALS or not any(map(str.isalnum, text)):
        return stop + gap + text + space
    if numbers := NUMBERS.fullmatch(text):
        if (gap or not before or before[-1] in "([-/") and ISOTOPE.match(after.removeprefix("m")):
            return stop + gap + text
        is_power = POWER_OF_TEN.search(before) or (text in ("2", "3") and SQUARED.search(before))
        if stop or not text.isdigit() or not is_power:
            return f" [{numbers[1]}]{stop}{' ' if after[:1].isalnum() else space}"
    if re.fullmatch(r"\d[+−-]", text) or not before:  # an ion's charge, or a footnote's letter
        return stop + gap + text + (space if before else " ")
    return f"{stop}{gap}^{text.replace('−', '-').replace('–', '-')}{space}"
