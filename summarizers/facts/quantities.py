"""Numbers in any spelling, with their units and comparison signs."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_VALUES = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
# These state a number in a source, but in a claim they are as often plain words.
_LOOSE: dict[str, float] = {word: value for value, word in enumerate(_ORDINALS.split(), 1)} | {
    "a": 1, "an": 1, "single": 1, "once": 1, "twice": 2, "both": 2, "couple": 2, "half": 0.5, "dozen": 12,
    "ii": 2, "iii": 3, "iv": 4,
}  # fmt: skip

# spellings: (dimension, size)
_UNIT_TABLE = {
    "%|percent|per cent|percentage point": ("%", 1),
    "kg|kilogram|kilo": ("g", 1e3), "g|gram|gm": ("g", 1), "mg|milligram|m g": ("g", 1e-3),
    "μg|µg|ug|mcg|microgram": ("g", 1e-6), "ng|nanogram": ("g", 1e-9), "pg|picogram": ("g", 1e-12),
    "l|liter|litre": ("l", 1), "dl|deciliter|decilitre": ("l", 0.1), "ml|milliliter|millilitre|cc": ("l", 1e-3),
    "μl|µl|ul|microliter|microlitre": ("l", 1e-6),
    "km|kilometer|kilometre": ("m", 1e3), "m|meter|metre": ("m", 1), "cm|centimeter|centimetre": ("m", 1e-2),
    "mm|millimeter|millimetre": ("m", 1e-3), "μm|µm|micron": ("m", 1e-6), "nm": ("m", 1e-9),
    "mol": ("mol", 1), "mmol|millimole": ("mol", 1e-3), "μmol|µmol|umol|micromole": ("mol", 1e-6),
    "nmol": ("mol", 1e-9), "pmol": ("mol", 1e-12), "meq": ("meq", 1), "iu|u|unit": ("unit", 1),
    "miu|mu": ("unit", 1e-3), "mmhg|mm hg|millimeters of mercury|millimetres of mercury": ("mmhg", 1),
    "kpa": ("kpa", 1), "gy|gray": ("gy", 1), "cgy": ("gy", 0.01), "lb|pound": ("lb", 1), "inch|inches": ("inch", 1),
    "°c|° c|degrees celsius": ("°c", 1), "°f|° f|degrees fahrenheit": ("°f", 1),
    "ms|millisecond": ("day", 1e-3 / 86400), "sec|second": ("day", 1 / 86400), "min|minute": ("day", 1 / 1440),
    "h|hr|hour": ("day", 1 / 24), "d|day": ("day", 1), "wk|week": ("day", 7),
    "mo|month": ("day", 365 / 12), "yr|year": ("day", 365),
}  # fmt: skip
_UNITS = {spelling: unit for spellings, unit in _UNIT_TABLE.items() for spelling in spellings.split("|")}
_CASELESS_UNITS = {spelling.casefold(): unit for spelling, unit in _UNITS.items()}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_UNIT_AFTER = re.compile(
    rf"(?:[\s‐-]?| (?:more|further|additional|consecutive) )(?P<unit>{_UNIT})s?(?![^\W\d²³])"
    rf"(?:(?: ?/ ?| per )(?P<per>{_UNIT})s?(?![^\W\d²³]))?",
    re.IGNORECASE,
)

_DIGIT = "|".join(_SMALL.split()[1:10])
_UNDER_100 = rf"(?:(?:{_TENS.replace(' ', '|')})(?:[ -](?:{_DIGIT})\b)?|{'|'.join(_SMALL.split())})\b"
_UNDER_1000 = rf"(?:(?:(?:{_UNDER_100}|a) )?hundred\b(?: (?:and )?{_UNDER_100})?|{_UNDER_100})"
_DECIMALS = rf" point(?: (?:zero|oh|{_DIGIT})\b)+"
_IN_WORDS = (
    rf"(?:(?:{_UNDER_1000}|a) thousand\b(?: (?:and )?{_UNDER_1000})?|{_UNDER_1000})"
    rf"(?:{_DECIMALS}| and a half)?|(?<!this )(?<!that )(?<!the )(?<!one )(?<!\ba ){_DECIMALS[1:]}"
)
_IN_DIGITS = r"[1-9]\d{0,2}(?:[,\u2009\u202f]\d{3}){1,4}(?!\d)(?:\.\d+)?|\d{1,30}(?:[.·]\d+)?|(?<![)%])\.\d+"
_NUMBER = re.compile(
    r"(?P<minus>(?<![^\s(=\[])(?<![\d%]\s)[-−–](?=[\d.]))?(?:(?<![\w.])|(?<=\d[x×])|(?<=[a-z]\.)"
    r"|(?<=[a-z]{4})(?=\d+\.\d))"
    rf"(?:(?P<digits>{_IN_DIGITS})(?:st|nd|rd|th)?(?: (?P<scale>thousand|million|billion)\b)?"
    rf"|(?P<words>{_IN_WORDS})|(?P<loose>{'|'.join(_LOOSE)})\b)",
    re.IGNORECASE,
)
_SIGNS = {
    "≤": r"≤|⩽|<=|at most|up to|no more than|not more than|nothing over",
    "≥": r"≥|⩾|>=|at least|no less than|no fewer than",
    "<": r"<|(?:less|fewer|lower|younger|smaller|shorter) than|below|under",
    ">": r">|(?:more|greater|higher|older|larger|longer) than|above|over|exceed(?:s|ed|ing)?",
}
_SIGN_BEFORE = re.compile(rf"(?<![a-z](?=[a-z]))(?:{'|'.join(f'({words})' for words in _SIGNS.values())}) ?$", re.I)
_SIGN_AFTER = re.compile(r" (?:or|and) (?:(less|fewer|under|below|younger|lower)|more|over|above|older|higher)\b")
_ROUGHLY = re.compile(r"(?:\b(?:about|around|approximately|roughly|nearly|almost)|[~≈]) ?$", re.IGNORECASE)
_DIGIT_BY_DIGIT = re.compile(rf"\b(?:{_DIGIT})(?: (?:zero|oh|{_DIGIT})\b){{2,9}}", re.IGNORECASE)
_RANGE = re.compile(r" ?(?:[-–—±x×/]|to|and|or|vs\.?|versus) ?")


@dataclass(frozen=True)
class Quantity:
    start: int
    end: int
    value: float
    dimension: str = ""  # "" without a unit; "g/l" for mg/dL
    size: float = 1  # of the unit, within its dimension
    sign: str = ""  # one of < ≤ > ≥
    loose: bool = False  # "one", "second", "a week", "the two arms"
    rough: bool = False  # "about 40"

    def same_value(self, other: "Quantity") -> bool:
        """Whether the other states this number. A fall of 4 may be written there as -4."""
        return self.value in (other.value, abs(other.value)) or self.same_amount(other)

    def same_amount(self, other: "Quantity") -> bool:
        """0.5 g is 500 mg, and a year is 52 weeks."""
        converted = self.dimension == "day" and self.size != other.size
        return (
            bool(self.dimension)
            and self.dimension == other.dimension
            and math.isclose(self.value * self.size, other.value * other.size, rel_tol=0.004 if converted else 1e-9)
        )

    def same_unit(self, other: "Quantity") -> bool:
        """A missing unit fits any, and "5 mg" fits "5 mg/day"."""
        if not self.dimension or not other.dimension or self.same_amount(other):
            return True
        return self.dimension == other.dimension and math.isclose(self.size, other.size)


def find_quantities(text: str) -> list[Quantity]:
    found: list[Quantity] = []
    for number in _NUMBER.finditer(text):
        if found and number.start() < found[-1].end:
            continue
        quantity = _with_unit(text, Quantity(number.start(), number.end(), _value(number)))
        if number[0].lower() in ("a", "an") and quantity.dimension != "day":
            continue
        before = text[max(number.start() - 20, 0) : number.start()]
        sign = ""
        if signed := _SIGN_BEFORE.search(before):
            sign = list(_SIGNS)[(signed.lastindex or 1) - 1]
        elif signed := _SIGN_AFTER.match(text, quantity.end):
            sign = "≤" if signed[1] else "≥"
        loose = bool(number["loose"]) or (number[0].lower() == "one" and not quantity.dimension)
        loose = loose or (number[0] == "two" and not quantity.dimension and before.lower().endswith("the "))
        found.append(replace(quantity, sign=sign, loose=loose, rough=bool(_ROUGHLY.search(before))))
    for index in reversed(range(len(found) - 1)):  # "from 124 to 133 mmol/L"
        this, following = found[index : index + 2]
        if not this.dimension and not following.loose and _RANGE.fullmatch(text, this.end, following.start):
            found[index] = replace(this, dimension=following.dimension, size=following.size)
    return found


def spoken_quantities(text: str, quantities: Sequence[Quantity]) -> Iterator[Quantity]:
    """Second readings of neighbouring number words: "one forty four" is 144, and "nineteen sixty" is 1960."""
    for first, second in pairwise(quantities):
        is_spelt = text[first.start].isalpha() and text[second.start].isalpha() and not first.dimension
        gap = text[first.end : second.start]
        if is_spelt and gap == (" oh " if second.value < 10 else " ") and second.value < 100:
            yield replace(second, start=first.start, value=first.value * 100 + second.value, loose=False)
        if is_spelt and gap == " " and first.value >= 10 > second.value:  # a fever of "thirty-eight nine"
            yield replace(second, start=first.start, value=round(first.value + second.value / 10, 1), loose=False)
    for digits in _DIGIT_BY_DIGIT.finditer(text):
        yield Quantity(*digits.span(), float("".join(str(_VALUES.get(word, 0)) for word in digits[0].lower().split())))


def in_words(digits: str) -> str:
    """As a small number is spoken; a larger one stays as it is."""
    return next((word for word, value in _VALUES.items() if str(value) == digits), digits)


def _with_unit(text: str, quantity: Quantity) -> Quantity:
    written = _UNIT_AFTER.match(text, quantity.end)
    if not written or written["unit"].casefold() not in _CASELESS_UNITS:
        return quantity
    dimension, size = _CASELESS_UNITS[written["unit"].casefold()]
    per_dimension, per_size = _CASELESS_UNITS.get((written["per"] or "").casefold(), ("", 1))
    if per_dimension in ("", "day"):  # how often is a word of its own, like "daily"
        end = written.end("unit") if per_dimension else written.end()
        return replace(quantity, end=end, dimension=dimension, size=size)
    return replace(quantity, end=written.end(), dimension=f"{dimension}/{per_dimension}", size=size / per_size)


def _value(number: re.Match[str]) -> float:
    if number["loose"]:
        return _LOOSE.get(number["loose"].casefold(), 1)
    if number["words"]:
        return _spelled_value(number["words"].casefold())
    value = float(re.sub(r"[,\s]", "", number["digits"]).replace("·", "."))
    return round(value * _SCALES.get((number["scale"] or "").casefold(), 1), 12) * (-1 if number["minus"] else 1)


def _spelled_value(words: str) -> float:
    whole, _, decimals = f" {words}".partition(" point ")
    total = group = 0
    for word in re.split("[ -]", whole):
        if word == "thousand":
            total, group = max(group, 1) * 1000, 0
        elif word == "hundred":
            group = max(group, 1) * 100
        else:
            group += _VALUES.get(word, 0)
    fraction = "5" if whole.endswith("half") else "".join(str(_VALUES.get(digit, 0)) for digit in decimals.split())
    return float(f"{total + group}.{fraction}0")
