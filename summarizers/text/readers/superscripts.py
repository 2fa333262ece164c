"""Raised and lowered text in plain text: [3, 8], 10^9 and 1 1/2, so that no number fuses with its neighbour."""

import re

from summarizers.text.readers.symbols import BOXES, box

# Noncharacters, which no document holds, mark such text until its neighbours are known.
OPEN, CLOSE, LOW_OPEN, LOW_CLOSE, LINK = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
MARK = re.compile(f"[{OPEN}-{LINK}]")

RAISED = re.compile(f"(?P<stop>[.,;:]?)(?P<gap> ?){OPEN}(?P<text>[^{OPEN}{CLOSE}]*){CLOSE}")
FRACTION = re.compile(
    rf"{OPEN}(?P<over>\d{{1,3}})(?:{CLOSE} ?[/⁄∕] ?|[/⁄∕]{CLOSE}){LOW_OPEN}(?P<under>\d{{1,4}} ?){LOW_CLOSE}"
    # With a denominator on the line, 10^6/20 and m^2/24 h are no fractions.
    rf"|(?<![^\W\d])(?<!10){OPEN}(?P<over_line>\d){CLOSE}[/⁄∕](?P<line>\d\d?)\b"
    rf"|(?<=\d){OPEN}(?P<whole>\d/\d\d? ?){CLOSE}"
)
TOUCHING_NUMBERS = re.compile(rf"(?<=\d){LOW_OPEN}(?=\d)|(?<=\d){LOW_CLOSE}(?=\d)")
NUMBERS = re.compile(r"(?P<bracket>[\[(])?(?P<list>[1-9]\d{0,2}(?: ?[,–−-] ?\d{1,3}| \d{1,3})*)[\])]?,?")
POWER_OF_TEN = re.compile(r"(?<!\d)(?<![A-WYZa-wyz])(?<![A-Z]-)10$")
# Neither a year nor the end of a name such as CD4 or COVID-19.
QUANTITY = re.compile(r"(?:(?<![\w.,–-])|(?<=[\d\s][x–-]))(?!(?:19|20)\d\d$)\d[\d.,]*$")
SQUARED = re.compile(
    r"(?<![^\W\d])(?:[cdkmnuμµ]m|[a-zα-ω]|ft|sec|min|[RIXΧ]|[Cc]hi|[Tt]au|[Ee]ta|[Hh]t|[Hh]eight|radius|diameter)$"
    r"|\d ?in$|[/×*÷] ?\([^()]*\)$"
)
# The nuclides of medicine, whose mass number may stand on either side.
NUCLIDES = {
    "H|hydrogen": "1 2 3",
    "C|carbon": "11 13 14",
    "N|nitrogen": "13 15",
    "O|oxygen": "15 18",
    "F|FDG|fluorine": "18 19",
    "P|phosphorus": "31 32",
    "Cr|chromium": "51",
    "Co|cobalt": "57 60",
    "Fe|iron": "59",
    "Cu|copper": "64 67",
    "Ga|gallium": "67 68",
    "Se|selenium": "75",
    "Kr|krypton": "81m",
    "Rb|rubidium": "82",
    "Sr|strontium": "89 90",
    "Zr|zirconium": "89",
    "Y|yttrium": "90",
    "Tc|technetium": "99 99m",
    "Pd|palladium": "103",
    "Ru|ruthenium": "106",
    "In|indium": "111",
    "I|iodine|radioiodine": "123 124 125 131",
    "Xe|xenon": "129 133",
    "Cs|caesium|cesium": "131 137",
    "Sm|samarium": "153",
    "Ho|holmium": "166",
    "Lu|lutetium": "177",
    "Re|rhenium": "186 188",
    "Ir|iridium": "192",
    "Tl|thallium": "201",
    "Ra|radium": "223 226",
    "Ac|actinium": "225",
}
ISOTOPES = {(name, mass) for names, masses in NUCLIDES.items() for name in names.split("|") for mass in masses.split()}
ELEMENT = re.compile(r"m?[A-Z](?![a-z])")
WORD_BEFORE, WORD_AFTER = re.compile(r"([A-Za-z]*)-?$"), re.compile(r"m?([A-Z][a-z]?)(?![a-z])|-?([A-Za-z]*)")
ORDINALS = ("st", "nd", "rd", "th")


def raised(text: str, *, is_link: bool = False) -> str:
    """A raised link is more likely a citation than a power."""
    return OPEN + (LINK if is_link else "") + MARK.sub("", text) + CLOSE


def lowered(text: str) -> str:
    return LOW_OPEN + MARK.sub("", text) + LOW_CLOSE


def tidy(text: str) -> str:
    """One line with single spaces, one kind of box and no marks."""
    if not text.isascii():
        text = BOXES.sub(_spaced_box, text.replace("\xad", "").replace("\u200b", ""))
    text = " ".join(text.split())
    if not MARK.search(text):
        return text
    text = text.replace(CLOSE + OPEN, "").replace(f"{CLOSE} {OPEN}", " ").replace(LOW_CLOSE + LOW_OPEN, "")
    text = TOUCHING_NUMBERS.sub(lambda mark: "_" if mark[0] == LOW_OPEN else " ", FRACTION.sub(_fraction, text))
    text = RAISED.sub(_spelled, text.replace(LOW_OPEN, "").replace(LOW_CLOSE, ""))
    return " ".join(MARK.sub("", text).split())


def _spaced_box(match: re.Match[str]) -> str:
    before, after = match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1]
    return f"{'' if before in '([' else ' '}{box(bool(match['ticked']))}{'' if after in '.,;:)]' else ' '}"


def _fraction(match: re.Match[str]) -> str:
    space = " " if match.string[match.start() - 1 : match.start()].isalnum() else ""
    return space + (match["whole"] or f"{match['over'] or match['over_line']}/{match['under'] or match['line']}")


def _spelled(match: re.Match[str]) -> str:
    stop, gap, text = match["stop"], match["gap"], match["text"].replace(LINK, "").strip()
    before = match.string[max(match.start() - 30, 0) : match.start()]
    after = match.string[match.end() : match.end() + 12]
    space = " " if match["text"].endswith(" ") or after[:1].isdigit() else ""
    on_number = before[-1:].isdigit() and not stop
    if text in ORDINALS or not any(map(str.isalnum, text)):
        return stop + gap + text + space
    if on_number and text in ("o", "O", "0") and re.match(r" ?[CF]\b" if text == "0" else "", after):
        return f"°{space}"
    if _opens_isotope(text, after, stands_free=bool(gap) or not before or before[-1] in "([-/"):
        return stop + (" " if stop or before[-1:].isalnum() else gap) + text
    if not stop and _is_isotope(WORD_BEFORE.search(before), text):
        return f"{'' if before.endswith('-') else '^'}{text}{space}"
    if numbers := NUMBERS.fullmatch(text):
        if stop or numbers["bracket"] or not _is_power(before, text, looks_cited=bool(gap) or LINK in match["text"]):
            return f" [{numbers['list']}]{stop}{' ' if after[:1].isalnum() else space}"
        gap = ""
    is_charge, is_days = re.fullmatch(r"\d[+−-]", text) and not on_number, on_number and re.fullmatch(r"\+[0-6]", text)
    if is_charge or (is_days and not POWER_OF_TEN.search(before)) or not before:  # Ca2+, 32+4 weeks, a note's letter
        return stop + gap + text + (space if before else " ")
    return f"{stop}{gap}^{text.replace('−', '-').replace('–', '-')}{space}"


def _is_isotope(word: re.Match[str] | None, mass: str) -> bool:
    name = word[word.lastindex or 0] if word else ""
    return (name if len(name) < 4 else name.lower(), mass) in ISOTOPES


def _opens_isotope(mass: str, after: str, *, stands_free: bool) -> bool:
    is_likely = stands_free and mass.removesuffix("m").isdigit() and ELEMENT.match(after)
    return bool(is_likely) or _is_isotope(WORD_AFTER.match(after), mass)


def _is_power(before: str, text: str, *, looks_cited: bool) -> bool:
    """A citation is dropped from a summary, so a number on a number is a power unless it is a link or stands apart."""
    if POWER_OF_TEN.search(before):
        return "," not in text
    if text in ("2", "3") and SQUARED.search(before):
        return True
    return text.isdigit() and not looks_cited and bool(QUANTITY.search(before))
