"""What the entailment model reads: a few source sentences, and the claim in the source's own terms."""

import re
from collections.abc import Iterable

from summarizers.facts.reading import Statement, content_keys
from summarizers.facts.source import Alignment, Source
from summarizers.facts.verdict import Span

_LEANS_BACK = re.compile(r"(?:\w+: )?(?:it|this|these|they|that|yes|yeah|no|nope|there was no such)\b", re.IGNORECASE)
_JARGON = [
    (re.compile(jargon), plain)
    for jargon, plain in {
        r"\b[Aa](?:febrile|pyrexial)\b": "without fever",
        r"^Significant for\b": "There is",
        r"\bNKDA\b": "no known drug allergies",
        r"\b(?:[Bb][Ii]?[Dd]\b|b\.i\.d\.)": "twice daily",
        r"\b(?:TID|tid|TDS|tds)\b": "three times daily",
        r"\b(?:PRN|prn)\b": "as needed",
        r"(?<=[A-Z][A-Z\d])\+(?!\w)": "-positive",
        r"(?<=[A-Z][A-Z\d])[-−–](?=[\s,;./)]|$)": "-negative",
        r" (?=n't\b|[,.?](?: |$))|(?<=\bgon) (?=na\b)|(?<=\bwan) (?=na\b)": "",  # as transcripts space them
    }.items()
]
SHORT_WORDS, WIDE_WORDS = 80, 140
_LONGEST_SENTENCE = 80
_FEW_SHARED_WORDS = 0.5  # of the claim's weight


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
    source = alignment.source
    best = [*alignment.indexes, *(statement.index for statement in alignment.candidates[:3])]
    if alignment.coverage < _FEW_SHARED_WORDS and source.document.words > WIDE_WORDS:
        best = [*source.closest_in_meaning(alignment), *best]
    best = best or [0]
    around = (index + step * side for step in range(1, 30) for index in best[:2] for side in (1, -1))
    count = len(source.statements)
    return _within(WIDE_WORDS, (index for index in (*best, *around) if 0 <= index < count), source)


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
    premise = " ".join(_excerpt(statement, alignment.claim) for statement in statements)
    claim = alignment.claim.text
    for (start, end), spelling in sorted(_respellings(alignment.claim, statements).items(), reverse=True):
        claim = claim[:start] + spelling + claim[end:]
    return _in_plain_words(premise), _in_plain_words(claim.strip())


def _respellings(claim: Statement, statements: list[Statement]) -> dict[Span, str]:
    """The premise's own words for the claim's concepts and amounts."""
    found = {}
    for mention in claim.mentions:
        terms = [other.term for statement in statements for other in statement.mentions if other.id == mention.id]
        if terms and mention.term.lower() not in map(str.lower, terms):
            found[mention.start, mention.end] = terms[0]
    for word, quantity in claim.numbers:
        amounts = [
            statement.text[other.start : other.end]
            for statement in statements
            for other, stated in statement.numbers
            if quantity.same_amount(stated) and not other.text[-1].isdigit() and not other.mention
        ]
        if amounts and not word.mention and not word.text[-1].isdigit() and word.text not in amounts:
            found[word.span] = amounts[0]
    return found


def _in_plain_words(text: str) -> str:
    for jargon, plain in _JARGON:
        text = jargon.sub(plain, text)
    return text


def _excerpt(statement: Statement, claim: Statement) -> str:
    """The sentence, or the stretch of an overlong one that shares most with the claim."""
    words = statement.words
    if len(words) <= _LONGEST_SENTENCE:
        return statement.text
    windows = (words[start : start + _LONGEST_SENTENCE] for start in range(0, len(words), 10))
    best = max(windows, key=lambda window: len(claim.keys & content_keys(window)))
    return statement.text[best[0].start : best[-1].end]
