"""Tick boxes. What stands beside an empty one is a choice that was not made, so it must never read as a finding."""

import re
from itertools import pairwise

Span = tuple[int, int]

BOX = re.compile(r"(?P<empty>[☐□❏❑◻⬜]|\[[ _]?\]|\( \))|[☒☑✓✔✅⊠]|\[[xX✓]\]|\([xX]\)")
TYPED_TICK = re.compile(r"\[[xX✓]\]|\([xX]\)")
_ANSWER = r"(?:yes|no|y|n|n/a|unknown|unsure)"
_ANSWER_AFTER = re.compile(rf"\s*{_ANSWER}(?=\s*$|[,;]|\s+(?-i:[^a-z\s]))", re.IGNORECASE)
_YES = re.compile(r"[☐☒☑\])] ?y(?:es)?\b", re.IGNORECASE)
_ANSWER_BEFORE = re.compile(rf"(?<!\S){_ANSWER}:?\s*$", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"\s*[;|]|\s+(?=[A-Z][\w/]*[:?]\s*$)|\s{2,}(?=[A-Z][\w/ ]*[:?])")
_FIELD_START = re.compile(r"[;|]\s*|[:?]\s+(?=\S)")


def unticked(sentence: str, typed: bool) -> list[Span]:
    """The spans of the empty boxes with their words. With `typed`, [ ] is such a box too, and not a job to do."""
    boxes = [box for box in BOX.finditer(sentence) if typed or not box[0].isascii()]
    if not any(box["empty"] for box in boxes):
        return []
    lead = sentence[: boxes[0].start()].strip()
    after = _NEXT_FIELD.split(sentence[boxes[-1].end() :], 1)[0]
    words_first = bool(lead) and not any(map(str.isalnum, after))  # "Asthma ☐  Gout ☒"
    edges = [0, *(edge for box in boxes for edge in box.span()), len(sentence)]
    between = list(pairwise(edges))[::2]
    spans = [
        _with_words_before(sentence, between[n][0], box) if words_first else _with_words_after(sentence, box, end)
        for n, (box, (_, end)) in enumerate(zip(boxes, between[1:], strict=True))
        if box["empty"]
    ]
    if len(spans) < len(boxes):
        return spans
    # Nothing is ticked, so the words round the boxes are a question without an answer, unless they are a filled field.
    is_filled = not words_first and (
        re.search(r": \w[^;|]*$", lead) or re.search(r"[;|].*: \w", sentence[spans[-1][1] :])
    )
    return spans if is_filled and lead else [(0, len(sentence))]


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
