"""Characters that are not what they are stored as: the Symbol font draws μ for m, so 50 μg would be read as 50 mg."""

import re
from collections.abc import Mapping
from functools import lru_cache

TICKED, UNTICKED = "☒", "☐"
BLANK = "____"  # a field that nobody filled in; without it "is ____ pregnant" would close up
UNKNOWN = "\ufffd"
BOXES = re.compile("(?P<ticked>[☒☑⊠⌧⮽🗵🗷🗹])|[☐□◻⬜❏❐❑❒🞎🞏🞐]")

_PRIVATE = 0xF000  # Word and its PDFs keep a symbol font's characters at U+F000 plus the code
_UNDERLINED = {">": "≥", "<": "≤", "+": "±"}

SYMBOL_FONT = {
    **str.maketrans("abcdefghijklmnopqrstuvwxyz", "αβχδεφγηιϕκλμνοπθρστυϖωξψζ"),
    # The capitals that look Latin stay so.
    **str.maketrans("CDFGJLPQRSUVWXY", "ΧΔΦΓϑΛΠΘΡΣΥςΩΞΨ"),
    **str.maketrans("-@\\^\xa2\xa3\xa4\xa5\xab\xac\xad\xae\xaf\xb2\xb3\xb4\xb6", "−≅∴⊥′≤⁄∞↔←↑→↓″≥×∂"),
    **str.maketrans("\xb7\xb8\xb9\xba\xbb\xbc\xc6\xce\xd2\xd3\xd4\xd6\xdb\xdc\xdd\xde\xdf", "•÷≠≡≈…∅∈®©™√⇔⇐⇑⇒⇓"),
    **str.maketrans("\xa7\xbe\xe2\xe3\xe4\xe5\xf2", "•—®©™∑∫"),
}
PRIVATE_SYMBOLS: dict[int, str | int] = {
    **{_PRIVATE + code: chr(code).translate(SYMBOL_FONT) for code in (*range(0x20, 0x7F), 0xB0, 0xB1, *SYMBOL_FONT)},
    _PRIVATE + 0xB5: "∝",
    _PRIVATE + 0xD7: "·",
    # Where the font's name is lost, these codes are far more likely to be those of Wingdings.
    **str.maketrans("\uf0a8\uf0d8\uf0e0\uf0e8\uf0fb\uf0fc\uf0fd\uf0fe", "☐•→→✗✓☒☒"),
}


def _dingbats(shown: dict[str, str]) -> dict[int, str]:
    """A picture that we have no character for is marked unknown, and never read as its letter."""
    table = dict.fromkeys((*range(0x21, 0xA0), *range(0xA1, 0x100)), UNKNOWN) | {0x20: " "}
    table |= {ord(code): character for character, codes in shown.items() for code in codes}
    return table | {_PRIVATE + code: character for code, character in table.items()}


_FONTS: dict[str, Mapping[int, str | int]] = {
    "symbol": SYMBOL_FONT | PRIVATE_SYMBOLS,
    "wingdings": _dingbats(
        {TICKED: "xy\xfd\xfe", UNTICKED: "opqr\xa8", "✓": "\xfc", "✗": "\xfb", "○": "m\xa1\xa2", "◉": "\xa4\xa5"}
        | {"←": "\xdf\xe7\xef", "→": "\xe0\xe8\xf0", "↑": "\xe1\xe9\xf1", "↓": "\xe2\xea\xf2", "↔": "\xf3"}
        | {"↗": "\xe4\xec\xf6", "↘": "\xe6\xee\xf8", "•": "lnstuvw\x9e\x9f\xa7\xab\xd8", "☺": "J", "☹": "L", "☎": "()"}
    ),
    "wingdings2": _dingbats(
        {TICKED: "QRST", UNTICKED: "\xa3\xa4*", "✓": "P", "✗": "O", "○": "\x99\x9a", "◉": "UV\x9d\x9e"}
        | {"•": "\x95\x96\x97\x98\xa0\xa1\xa2"}
    ),
    "wingdings3": _dingbats({"←": "!f", "→": '"g', "↑": "#h", "↓": "$i", "↔": "1", "↗": "&k", "↘": "(m", "•": "u}"}),
    "webdings": _dingbats({UNTICKED: "c", "✓": "a", "✗": "r", "•": "4<=gn"}),
    "zapfdingbats": _dingbats(
        {UNTICKED: "opqr", "✓": "34", "✗": "5678", "○": "m", "•": "Hlnuv", "→": "\xd4\xd5\xd9\xdc\xde", "↔": "\xd6"}
    ),
}
_FONT_NAME = re.compile(r"(?:itc)?(symbol|wingdings[23]?|webdings|zapfdingbats)(?:mt|ps|std|itc|regular|bold|italic)*")


@lru_cache(maxsize=256)
def font_table(font: str) -> Mapping[int, str | int] | None:
    """What a symbol font draws for each character; None for an ordinary font."""
    match = _FONT_NAME.fullmatch(re.sub(r"[\W_]", "", font.casefold()))
    return _FONTS[match[1]] if match else None


def in_font(text: str, font: str) -> str:
    """The characters that a person sees."""
    table = font_table(font)
    return text if not table and text.isascii() else text.translate(table or PRIVATE_SYMBOLS)


def underlined(text: str) -> str:
    """Typists make ≥, ≤ and ± by underlining the sign alone."""
    sign = text.strip()
    return text.replace(sign, _UNDERLINED[sign]) if sign in _UNDERLINED else text


def box(is_ticked: bool) -> str:
    return TICKED if is_ticked else UNTICKED
