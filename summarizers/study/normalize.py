"""Puts every summary in one format, so that layout does not tell a rater who wrote it. Exports keep the original."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from summarizers.study.markdown import without_blocks
from summarizers.text.citations import without_citations

_QUOTES = str.maketrans("‘’“”", "''\"\"")
# Only labels that say nothing about the patient or the trial go. "Discontinued medications" must stay.
_ANYWHERE = r"abstract|summary|key (?:points|findings)|(?:authors' )?conclusions?(?: and relevance)?"
_IN_ARTICLES = r"background|introduction|(?:materials? and )?methods?|(?:main )?results?|findings|interpretation"
# Words that are about their label, and say nothing without it.
_NOT_YET = r"(?![ :]+(?:not (?:yet|available|known|back)|still|pending|await|to follow|none))"
# A goal's label goes only if the words after it still read as a goal: "Aim: INR 2-3" is no finding.
_GOAL = r"(?:objectives?|aims?|purpose)(?=[ :*•-]+(?:to |(?:we|th\w+ \w+) (?:aim|sought|set out|was to|is to)))"
_MARKS = (
    (r"(?<![\w*])(\*{1,3}|_{1,3}|`)(?=[^\s*_])(.{1,300}?)(?<=[^\s*_])\1(?![\w*])", r"\2"),  # emphasis
    (r"~~(.{1,300}?)~~", r"(struck out: \1)"),
    (r"^(?:[-*] )?\[[xX]\] ", "Ticked: "),
    (r"^(?:[-*] )?\[ \] ", "Not ticked: "),
    (r"^(?:#{1,6} |(?=[A-Z]{4}))LABEL (?=[-*•A-Z\d])", ""),  # surely a heading
    (r"^(?:#{1,6} |[-*–] |• ?|\d{1,2}[.)] (?=\D))+", ""),  # a heading's or a list item's mark
    (r"(?<=:) (?:[*•]|[-–](?= [^\W\d])|1[.)](?= [A-Z]))(?= )", ""),  # "Base excess: - 5" keeps its sign
    # Not "Method A was faster", nor "Results: pending", which would not say what is.
    (r"^LABEL(?: ?: (?=\S+ \S)|[:.]?$| (?:[-*•] )?(?=[A-Z][a-z]+ ))", ""),
    (r" (?=[,;:.)](?: |$))|(?<=\() ", ""),  # a tokenizer's spaces
)
# Pictures that decorate. Those that say yes, no, up, down or how urgent stay.
_DECORATION = re.compile(r"(?<!\w)(?![🚫🛑🚨🔴🟠🟡🟢👍👎📈📉🔺🔻])[\U0001f300-\U0001faff][\ufe0f\u200d⚕♀♂]* ?")
_ITEM = re.compile(r"(\d{1,2})[.)] ")
_SHOUTED_LABEL = re.compile(r"^(?=[A-Z ]*[A-Z]{7})[A-Z ]+(?=:)")
_SMALL_START = re.compile(r"^(?:a|[a-z]{2,})(?=[ ,])")  # not pH, mRNA or p
_ENDED = re.compile(r"""[.!?…:]["')\]]*$""")


def normalize(sentences: Iterable[str], clinical: bool = False) -> tuple[str, ...]:
    """In a `clinical` text, "Background" is the patient's past and "Results" are those of tests, so they stay."""
    given = [" ".join(words) for sentence in sentences if (words := sentence.translate(_QUOTES).split())]
    lines = _unnumbered([_DECORATION.sub("", line).strip() for line in given])
    return tuple(filter(None, (_plain(line, clinical) for line in without_blocks(lines)))) or tuple(given)


def _unnumbered(lines: list[str]) -> Iterator[str]:
    """Alone, "1. 5 mg" may be a broken decimal. With a "2." it is a list's item, which must not be read as one."""
    numbers = [int(item[1]) if (item := _ITEM.match(line)) else None for line in lines]
    listed = set(numbers)
    for line, number in zip(lines, numbers, strict=True):
        yield line.partition(" ")[2] if number and listed & {number - 1, number + 1} else line


@cache
def _marks(clinical: bool) -> list[tuple[re.Pattern[str], str]]:
    label = f"(?i:(?:{_ANYWHERE}|{_GOAL}{'' if clinical else f'|{_IN_ARTICLES}'}){_NOT_YET})"
    return [(re.compile(pattern.replace("LABEL", label)), replacement) for pattern, replacement in _MARKS]


def _plain(sentence: str, clinical: bool) -> str:
    sentence = sentence if clinical else without_citations(sentence).strip()  # "Hb [95]" cites nothing
    for _ in range(2):  # marks nest, as in "## Summary **Results:** ..."
        for pattern, replacement in _marks(clinical):
            sentence = pattern.sub(replacement, sentence)
    for pattern in (_SHOUTED_LABEL, _SMALL_START):
        sentence = pattern.sub(lambda found: found[0].capitalize(), sentence)
    return sentence if not sentence or _ENDED.search(sentence) else f"{sentence.rstrip(',;')}."
