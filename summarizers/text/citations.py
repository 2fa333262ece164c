"""Citation marks inside a sentence, told apart from the ranges, exponents and dates that look like them."""

import re

_NUMBERS = r"[1-9]\d{0,2}(?:\s?[,;–-]\s?[1-9]\d{0,2}){0,20}"
_RAISED = r"[⁰¹²³⁴-⁹]{1,3}(?:[,˒⁻–-][⁰¹²³⁴-⁹]{1,3}){0,20}"
_FUSED = r"(?:(?<=[a-z]{2}\.)|(?<=[)%]\.))[1-9]\d{0,2}(?:[,–-]\d{1,3}){0,20}"
# What may follow a full stop and still belong to its sentence.
TRAILING_MARK = rf"{_FUSED}(?=\s*$|\s+[^a-z\s])|{_RAISED}|(?: ?\[{_NUMBERS}\]){{1,9}}|\({_NUMBERS}\)"

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b"
_NAME = rf"(?!{_MONTH})[A-Z][\w’'-]{{1,30}}"
_WORK = rf"{_NAME}(?:\set\sal\.?,?|\s(?:and|&)\s{_NAME},)\s(?:19|20)\d\d[a-z]?"
MARK = re.compile(
    rf"\[(?P<numbers>{_NUMBERS})\](?:[,–-]\s?\[{_NUMBERS}\]){{0,20}}(?!\w)"
    rf"|(?:(?<=[.,;:])|(?<=[A-Za-z][a-z]{{3}})){_RAISED}"
    rf"|(?<=\.)\({_NUMBERS}\)$"
    rf"|(?<!Fig\.)(?<!fig\.){_FUSED}$"
    rf"|\({_WORK}(?:;\s(?:{_WORK}|{_NAME},\s(?:19|20)\d\d)){{0,20}}\)"
)
_AFTER_VALUE = re.compile(r"(?<![\w.-])(?!(?:19|20)\d\d\b)[\d.]*\d%?\s?$|(?:\b(?:was|were|is|are|between)|=)\s?$")
_AFTER_QUANTITY = re.compile(r"(?<![\w.-])(?<!type )[\d.]*\d\s?[\w/%µμ]{1,8}\s?$")
_SPREAD = re.compile(r"\b(?:CI|IQR|SD|[Mm]edian|[Rr]ange|interval|interquartile)\b")


def find_citations(sentence: str) -> list[tuple[int, int]]:
    return [mark.span() for mark in MARK.finditer(sentence) if not _is_data(sentence, mark)]


def without_citations(sentence: str) -> str:
    ends = [0, *(edge for mark in find_citations(sentence) for edge in mark), len(sentence)]
    return "".join(sentence[start:end].rstrip() for start, end in zip(ends[::2], ends[1::2], strict=True))


def _is_data(sentence: str, mark: re.Match[str]) -> bool:
    """As in "12 [40]", "5 days [3-8]" or "IQR [2, 9]". In doubt the brackets stay: a lost number is worse."""
    if not mark["numbers"]:
        return False
    before = sentence[max(0, mark.start() - 80) : mark.start()]
    count = len(re.findall(r"\d+", mark[0]))
    if count > 2:
        return False
    return bool(
        _AFTER_VALUE.search(before) or _SPREAD.search(before) or (count == 2 and _AFTER_QUANTITY.search(before))
    )
