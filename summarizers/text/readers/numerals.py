"""The labels that a program, not the writer, puts before a list's items."""

_ROMAN = (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"), (40, "xl")
_ROMAN_UNITS = (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")


def numeral(number: int, style: str) -> str:
    """`style` is how the list's first label looks: 1, 01, a, A, i or I."""
    if style.lower() not in ("a", "i") or not 0 < number < 4000:
        return str(number).zfill(len(style))
    if style.lower() == "a":
        text = chr(ord("a") + (number - 1) % 26) * ((number + 25) // 26)
    else:
        text = ""
        for value, letters in (*_ROMAN, *_ROMAN_UNITS):
            count, number = divmod(number, value)
            text += letters * count
    return text.upper() if style.isupper() else text


def whole_number(text: str | None, default: int) -> int:
    """An attribute that should hold a number, and often holds something else."""
    digits = (text or "").strip()
    return int(digits) if len(digits) < 10 and digits.removeprefix("-").isdecimal() else default
