"""Joins lines, telling a word that was broken from a compound by how the same document spells it elsewhere."""

import re
from collections.abc import Iterable

from summarizers.text.readers.superscripts import tidy

PREFIXES = ("self", "well", "non", "long", "short", "high", "low", "double", "single", "cross", "half", "follow")
ENDINGS = (
    *("based", "related", "associated", "induced", "specific", "free", "term", "old", "like", "controlled", "blind"),
    *("dependent", "positive", "negative", "resistant", "mediated", "treated", "year", "week", "month", "dose"),
)
BROKEN = re.compile(r"(?<!\w)(\w+)-\n(\w+)")


class Hyphenation:
    def __init__(self, lines: Iterable[str]) -> None:
        text = BROKEN.sub(" ", "\n".join(lines).casefold())
        self._words = set(re.findall(r"\w+", text))
        self._compounds = set(re.findall(r"(?<!\w)(?=(\w+-\w+))", text))

    def join(self, lines: Iterable[str]) -> str:
        text = BROKEN.sub(self._mended, "\n".join(lines))
        return tidy(re.sub(r"(?<=\w[/–—])\n|(?<=\W-)(?<! -)\n", "", text))

    def _mended(self, match: re.Match[str]) -> str:
        start, end = match.groups()
        if end in ("and", "or") and (start + end).casefold() not in self._words:  # "pre- and postoperative"
            return f"{start}- {end}"
        in_chain = "-" in (match.string[match.start() - 1 : match.start()], match.string[match.end() : match.end() + 1])
        return f"{start}-{end}" if self._is_compound(start, end, in_chain) else start + end

    def _is_compound(self, start: str, end: str, in_chain: bool) -> bool:
        if not (start.isalpha() and end.isalpha()):
            return True
        changes_case = end[0].isupper() != start[-1].isupper()
        start, end = start.casefold(), end.casefold()
        if f"{start}-{end}" in self._compounds:
            return True
        if start + end in self._words:
            return False
        both_words = start in self._words and end in self._words and (in_chain or min(len(start), len(end)) > 3)
        return changes_case or both_words or start in PREFIXES or (end in ENDINGS and len(start) > 3)
