"""The Symbol font draws μ where the text says m, so 50 μg would be read as 50 mg."""

_CODES = "abcdefghijklmnopqrstuvwxyzDFGLPQSWY-\xa3\xb3\xb4\xb9\xbb\xac\xad\xae\xaf\xb8\xa5\xa2\xb7"
_SHOWN = "αβχδεφγηιϕκλμνοπθρστυϖωξψζΔΦΓΛΠΘΣΩΨ−≤≥×≠≈←↑→↓÷∞′•"
SYMBOL_FONT = str.maketrans(_CODES, _SHOWN)
# Word and its PDFs keep the font's characters in the private use area, at U+F000 plus the code.
PRIVATE_SYMBOLS = {
    0xF000 + code: chr(code).translate(SYMBOL_FONT) for code in (*range(0x20, 0x7F), 0xB0, 0xB1, *SYMBOL_FONT)
}
