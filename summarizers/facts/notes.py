"""Remarks on a summary whose sentences may each be true: lost context, and a clinical note's omissions."""

import re
from collections.abc import Iterator, Sequence

from summarizers.facts.points import Retention
from summarizers.facts.verdict import Flag
from summarizers.text.document import Document

_POINTS_BACK = re.compile(
    r"""^(?:however,\ |but\ |and\ )?(?P<opening>
        (?:this|that|these|those)(?=\ (?:is|was|were|are|has|had|have|did|does|may|might|can|could|will|would|led|\w+ed
            |suggests?|means|effects?|differences?|changes?|findings?|associations?|increase|decrease|reduction)\b)
        |it(?=\ (?:was|has|had|did|\w+ed)\b(?!.{0,40}\b(?:that|to)\b))
        |such|both\ (?:were|had)|neither\ (?:was|had)|of\ (?:these|those|them)|(?:in|by)\ contrast|conversely|instead
        |otherwise|if\ (?:so|not)|yes|yeah|nope|no(?=\ ?[,.]))\b
    |\b(?P<inside>the\ (?:former|latter|other\ (?:group|arm))|the\ same\ (?:was|is))\b""",
    re.IGNORECASE | re.VERBOSE,
)


def lost_context(document: Document, copied: Sequence[int | None]) -> Iterator[Flag]:
    """`copied` has, for each summary sentence, the source sentence that it repeats."""
    for position, index in enumerate(copied):
        if not index or (position and copied[position - 1] == index - 1):
            continue
        sentence = document.sentences[index]
        if pointer := _POINTS_BACK.search(sentence.text):
            group = pointer.lastgroup or 0
            start, end = (offset + len(sentence.quoted) - len(sentence.text) for offset in pointer.span(group))
            reason = f"“{pointer[group]}” refers to a sentence that the summary leaves out."
            yield Flag("context", reason, (start, end), (index - 1, index), position)


def omissions(retained: Sequence[Retention]) -> Iterator[Flag]:
    for each in retained:
        if not each.kept:
            reason = f"The summary leaves out a key point ({each.point.title.lower()}): “{each.point.label}”"
            yield Flag("omission", reason, evidence=each.left_out)
