"""A text called what it is not: "a case report" of a discharge note, or "a randomized trial" of a cohort."""

import re
from collections.abc import Iterator

from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag, Span
from summarizers.text.document import Document

# Each kind of paper, and what a text of that kind must say somewhere.
_SIGNS = {
    r"case (?:report|study)|report of a case": r"\bcase\b|year[- ]old|we (?:report|present|describe)",
    r"case series": r"\bcases\b|\bseries\b|\bpatients\b",
    r"randomi[sz]ed(?:,? [\w-]+){0,4}? (?:trial|study)": r"random|\bRCT",
    r"(?:literature|systematic) review|review of (?:the )?literature": r"review|literature",
    r"meta-analysis": r"meta-?analy|pooled",
    r"study protocol": r"protocol|\bwill be\b",
}
_KINDS = [(re.compile(rf"\b(?:{kind})\b", re.I), re.compile(sign, re.I)) for kind, sign in _SIGNS.items()]


def false_designs(text: str, document: Document) -> Iterator[Span]:
    """A clinical document is no paper, whatever words it has."""
    for kind, sign in _KINDS:
        if named := kind.search(text):
            needed = kind if document.genre in ("note", "dialogue") else sign
            if not needed.search(document.text):
                yield named.span()


def miscast_text(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim.text
    for start, end in false_designs(claim, alignment.source.document):
        yield Flag("term", f"The source speaks of no “{claim[start:end]}”.", (start, end))
