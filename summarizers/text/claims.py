"""A summary that was written elsewhere, cut at its sentence ends. Every word stays: a heading joins the line below."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from summarizers.text.document import Document, Sentence, count_words, titled
from summarizers.text.headings import qualifies, title_of

LONGEST_HEADING = 3  # words; more, before a colon, are a lead-in such as "Here is a summary of the note:"
_MARKER = re.compile(r"\s*(?:(?:[-*•]|\d{1,2}[.)])\s+)?")


class Claim(NamedTuple):
    start: int
    body: int  # where its last line starts, below any headings
    end: int
    text: str  # on one line, under its headings. It ends as the stretch does, so a span in one is found in the other


def stretches(summary: Document, more_ends: Iterable[int] = ()) -> Iterator[tuple[int, int]]:
    ends = {0, len(summary.text.rstrip()), *(sentence.end for sentence in summary.sentences), *more_ends}
    return ((start, end) for start, end in pairwise(sorted(ends)) if summary.text[start:end].strip())


def claims_of(summary: Document) -> Iterator[Claim]:
    """Each entry of a list is a claim under the list's heading."""
    text, ending = summary.text, {sentence.end: sentence for sentence in summary.sentences}
    titles = ((aside.end, text[aside.start : aside.end]) for aside in summary.asides if aside.kind == "heading")
    lead_ins = [end for end, title in titles if title.endswith(":") and _is_lead_in(title_of(title))]
    for start, end in stretches(summary, lead_ins):
        sentence = ending.get(end)
        body = max(text.rfind("\n", start, max(sentence.start, start)) + 1, start) if sentence else start
        yield Claim(start, body, end, _under_headings(text[start:body], text[body:end], sentence))


def _is_lead_in(title: str) -> bool:
    return count_words(title) > LONGEST_HEADING and not qualifies(title)


def _under_headings(above: str, line: str, sentence: Sentence | None) -> str:
    needs = sentence.needs if sentence else ()
    titles = [title for title in needs if title not in above + line and not _is_lead_in(title)]
    titles += filter(None, (title_of(heading.strip()) for heading in above.splitlines()))
    return titled(titles, re.sub(r"\s", " ", _MARKER.sub("", line, count=1) if titles else line.lstrip()))
