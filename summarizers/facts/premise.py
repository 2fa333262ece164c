"""What the entailment model reads: a few source sentences, and the claim in the source's own terms."""

import re
from collections.abc import Iterable

from summarizers.facts.reading import Statement, content_keys
from summarizers.facts.source import Alignment, Source

_LEANS_BACK = re.compile(r"(?:\w+: )?(?:it|this|these|they|that|yes|yeah|no|nope|there was no such)\b", re.IGNORECASE)
SHORT_WORDS, WIDE_WORDS = 90, 170
_LONGEST_SENTENCE = 80


def short_premise(alignment: Alignment) -> list[int]:
    """The evidence, with the question that a sentence answers, its answer, or what its "it" stands for."""
    statements = alignment.source.statements
    chosen = list(alignment.indexes)
    for statement in alignment.evidence:
        if statement.text.endswith("?"):
            chosen.append(statement.index + 1)
        elif _LEANS_BACK.match(statement.text) and not alignment.claim.keys <= statement.keys:
            chosen.append(statement.index - 1)
    return _within(SHORT_WORDS, (index for index in chosen if 0 <= index < len(statements)), alignment.source)


def wide_premise(alignment: Alignment) -> list[int]:
    """For a claim in other words: the likeliest sentences and those around them."""
    best = [*alignment.indexes, *(statement.index for statement in alignment.candidates[:3])] or [0]
    around = (index + step * side for step in range(1, 30) for index in best[:2] for side in (1, -1))
    count = len(alignment.source.statements)
    return _within(WIDE_WORDS, (index for index in (*best, *around) if 0 <= index < count), alignment.source)


def _within(budget: int, indexes: Iterable[int], source: Source) -> list[int]:
    chosen: list[int] = []
    for index in dict.fromkeys(indexes):
        budget -= min(source.document.sentences[index].words, _LONGEST_SENTENCE)
        if budget < 0:
            break
        chosen.append(index)
    return chosen


def model_input(alignment: Alignment, indexes: list[int]) -> tuple[str, str]:
    """The model knows few brand names and none of the document's abbreviations, so it is spared them."""
    statements = [alignment.source.statements[index] for index in sorted(indexes)]
    terms = {mention.id: mention.term for statement in statements[::-1] for mention in statement.mentions}
    claim = alignment.claim.text
    written = {mention.term.lower() for statement in statements for mention in statement.mentions}
    for mention in reversed(alignment.claim.mentions):
        if mention.term.lower() not in written:
            claim = claim[: mention.start] + terms.get(mention.id, mention.term) + claim[mention.end :]
    return " ".join(_excerpt(statement, alignment.claim) for statement in statements), claim


def _excerpt(statement: Statement, claim: Statement) -> str:
    """The sentence, or the stretch of an overlong one that shares most with the claim."""
    words = statement.words
    if len(words) <= _LONGEST_SENTENCE:
        return statement.text
    windows = (words[start : start + _LONGEST_SENTENCE] for start in range(0, len(words), 10))
    best = max(windows, key=lambda window: len(claim.keys & content_keys(window)))
    return statement.text[best[0].start : best[-1].end]
