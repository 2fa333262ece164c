"""Puts every summary in one format, so that layout does not tell a rater who wrote it. Exports keep the original."""

import re
from collections.abc import Iterable

from summarizers.text.citations import without_citations

_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Only labels that say nothing about the patient or the trial go. "Discontinued medications" must stay.
_LABEL = (
    r"(?i:abstract|summary|background|introduction|objectives?|aims?|purpose|(?:materials? and )?methods?"
    r"|(?:main )?results?|(?:key )?findings|key points|interpretation|(?:authors' )?conclusions?(?: and relevance)?)"
)
_MARKS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<![\w*])(\*{1,3}|__|`)(?=[^\s*])(.{1,300}?)(?<=[^\s*])\1(?![\w*])", r"\2"),  # emphasis
        (rf"^(?:#{{1,6}} |(?=[A-Z]{{4}})){_LABEL} (?=[-*•A-Z\d])", ""),  # surely a heading
        (r"^(?:#{1,6} |[-*–] |• ?|\d{1,2}[.)] (?=\D))+", ""),  # a heading's or a list item's mark
        (r"(?<=:) (?:[*•]|[-–](?= [^\W\d])|1[.)](?= [A-Z]))(?= )", ""),  # "Base excess: - 5" keeps its sign
        (rf"^{_LABEL}(?: ?: |\.$| (?:[-*•] )?(?=[A-Z][a-z]+ ))", ""),  # not "Method A was faster"
        (r" (?=[,;:.)](?: |$))|(?<=\() ", ""),  # a tokenizer's spaces
    )
]
_SHOUTED_LABEL = re.compile(r"^(?=[A-Z ]*[A-Z]{7})[A-Z ]+(?=:)")
_SMALL_START = re.compile(r"^(?:a|[a-z]{2,})(?=[ ,])")  # not pH, mRNA or p
_ENDED = re.compile(r"""[.!?…:]["')\]]*$""")


def normalize(sentences: Iterable[str]) -> tuple[str, ...]:
    given = [" ".join(words) for sentence in sentences if (words := sentence.translate(_QUOTES).split())]
    return tuple(filter(None, map(_plain, given))) or tuple(given)


def _plain(sentence: str) -> str:
    sentence = without_citations(sentence).strip()
    for _ in range(2):  # marks nest, as in "## Summary **Results:** ..."
        for pattern, replacement in _MARKS:
            sentence = pattern.sub(replacement, sentence)
    for pattern in (_SHOUTED_LABEL, _SMALL_START):
        sentence = pattern.sub(lambda found: found[0].capitalize(), sentence)
    return sentence if not sentence or _ENDED.search(sentence) else f"{sentence.rstrip(',;')}."
