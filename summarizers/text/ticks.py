"""Tick boxes. What stands beside an empty one is a choice that was not made, so it must never read as a finding."""

import re
from itertools import pairwise

from summarizers.text.sentences import Span

BOX = re.compile(r"(?P<empty>[☐□❏❑◻⬜○]|\[[ _]?\]|\( \)|(?<!\S)__+(?= [A-Z]))|[☒☑✓✔⊠■●]|_[xX]_|\[[xX✓]\]|\([xX]\)")
TYPED_TICK = re.compile(r"_[xX]_|\[[xX✓]\]|\([xX]\)")
_ANSWER = r"(?:yes|no|y|n|n/a|unknown|unsure)"
_ANSWER_AFTER = re.compile(rf"\s*{_ANSWER}(?=\s*$|[,;]|\s+(?-i:[^a-z\s]))", re.IGNORECASE)
_YES = re.compile(r"[☐☒☑\])] ?y(?:es)?\b", re.IGNORECASE)
_ANSWER_BEFORE = re.compile(rf"(?<!\S){_ANSWER}:?\s*$", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"\s*[;|]|\s+(?=[A-Z][\w/]*[:?]\s*$)|\s{2,}(?=[A-Z][\w/ ]*[:?])")
_QUESTION = re.compile(r"[:?](?:\s|$)")
_FILLED = re.compile(r": \w[^;|:]*$")
_FIELD_START = re.compile(r"[;|]\s*|[:?]\s+(?=\S)")


def unticked(sentence: str, typed: bool) -> list[Span]:
    """The spans of the empty boxes with their words. With `typed`, [ ] is such a box too, and not a job to do."""
    boxes = [box for box in BOX.finditer(sentence) if typed or not box[0].isascii()]
    boxes = [box for box in boxes if box[0] != "○" or "●" in sentence]  # alone, it is a bullet
    if not any(box["empty"] for box in boxes):
        return []
    edges = [0, *(edge for box in boxes for edge in box.span()), len(sentence)]
    gaps = list(pairwise(edges))[::2]  # the text before each box, and after the last
    # A colon or a question mark between two boxes opens another question, which may put its boxes the other way round.
    opening = [0, *(n for n in range(1, len(boxes)) if _QUESTION.search(sentence, *gaps[n])), len(boxes)]
    spans = []
    for first, last in pairwise(opening):
        words_first = _words_come_first(sentence[slice(*gaps[first])], sentence[slice(*gaps[last])], last - first)
        spans += [
            _with_words_before(sentence, gaps[n][0], box)
            if words_first
            else _with_words_after(sentence, box, gaps[n + 1][1])
            for n, box in enumerate(boxes[first:last], first)
            if box["empty"]
        ]
    if len(spans) < len(boxes):
        return [(max(start, before), end) for (_, before), (start, end) in pairwise([(0, 0), *spans])]
    # Nothing is ticked, so the words round the boxes are a question without an answer, unless they are a filled field.
    is_filled = len(spans) == 1 and spans[0][0] == boxes[0].start() and _FILLED.search(sentence, 0, spans[0][0])
    return spans if is_filled else [(0, len(sentence))]


def _words_come_first(lead: str, tail: str, count: int) -> bool:
    """As in "Asthma ☐ Gout ☒", given the text before a question's first box and after its last."""
    if _ANSWER_BEFORE.search(lead) or not lead.strip():
        return bool(lead.strip())
    last_words = _NEXT_FIELD.split(tail, 1)[0]
    return not any(map(str.isalnum, last_words)) or bool(
        count > 1 and _FILLED.search(lead) and not _ANSWER_AFTER.match(tail)
    )


def _with_words_after(sentence: str, box: re.Match[str], limit: int) -> Span:
    answer = _ANSWER_AFTER.match(sentence, box.end(), limit)
    if answer and _YES.search(sentence, max(0, box.start() - 40), box.end() + 40):  # not "No Known Allergies"
        return box.start(), answer.end()
    field = _NEXT_FIELD.search(sentence, box.end() + 1, limit)
    return box.start(), len(sentence[: field.start() if field else limit].rstrip())


def _with_words_before(sentence: str, limit: int, box: re.Match[str]) -> Span:
    if answer := _ANSWER_BEFORE.search(sentence, limit, box.start()):
        return answer.start(), box.end()
    return max((field.end() for field in _FIELD_START.finditer(sentence, limit, box.start())), default=limit), box.end()
