"""Makes a true sentence untrue by one small edit, as a writing model's errors are."""

import random
import re
from collections.abc import Iterator
from itertools import combinations

from summarizers.facts.lexicon import PIVOTS
from summarizers.facts.rewriting import Rewritten
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Span

Edit = dict[Span, str]

_PAIRS = """left right; upper lower; increased decreased; increase decrease; higher lower; more less; greater smaller;
    longer shorter; better worse; improved worsened; improvement deterioration; reduced raised; positive negative;
    before after; mother father; sister brother; son daughter; wife husband; male female; men women; acute chronic;
    mild severe; benign malignant; normal abnormal; anterior posterior; medial lateral; proximal distal; high low;
    start stop; started stopped; continue discontinue; days weeks; weeks months; months years; hours days;
    daily weekly; once twice; oral intravenous; mg g; morning evening; effective ineffective; present absent;
    similar different; safe unsafe; all some; first last; early late; common rare; with without; maternal paternal"""
_OPPOSITES = {a: b for pair in _PAIRS.split(";") for a, b in (pair.split(), pair.split()[::-1])}
_NEGATIONS = {
    r"\bdenies(?: any)?\b": "reports",
    r"\bdenied(?: any)?\b": "reported",
    r"\b(?:reports|endorses|admits to)\b(?! that| s?he\b)": "denies",
    r"(?<=\s)(?:not|no|never) ": "",
    r"\bnegative for\b": "positive for",
    r"\b(has|had|showed|revealed) an?\b": r"\1 no",
}
_DENIAL = {r"\b(is|was|were|are|will|should)\b(?! not?\b)": r"\1 not"}  # fits most sentences, and teaches little
_CERTAINTIES = {
    r"\b(?:may|might|could) be\b": "is certainly",
    r"\b(?:possible|probable|suspected|likely)\b": "confirmed",
    r"\bwill (?:order|obtain|schedule)\b": "already completed",
    r" (?:if|unless|as needed)\b[^,.]*": "",
}
# The site of a cause becomes that of its effect: "infarct of the carotid artery".
_ATTACHMENTS = {
    r"(?<=\w) (?:due to|caused by|secondary to|after|following|from|with) (?:an? )?((?:[a-z]+ ){1,3}?"
    r"(?:artery|vein|valve|nerve|duct|sinus|wall|lobe|gland|cord|tract|node|bone))"
    r" (?!(?:and|in|of|with)\b)\w+": r" of the \1"
}


def contradiction(alignment: Alignment, rng: random.Random) -> str | None:
    """The claim, changed so that its evidence says otherwise."""
    negations = _NEGATIONS | _DENIAL if rng.random() < 0.1 else _NEGATIONS
    return _edited(alignment, rng, _numbers(alignment, rng), _opposites(alignment), _matches(alignment, negations))


def distortion(alignment: Alignment, rng: random.Random) -> str | None:
    """The claim, changed so that its evidence no longer says it, and may or may not deny it."""
    return _edited(alignment, rng, _terms(alignment), _matches(alignment, _CERTAINTIES | _ATTACHMENTS))


def addition(alignment: Alignment, foreign: Alignment) -> str | None:
    """The claim with a drug, a disease or a clause from a claim about another document."""
    claim, known = alignment.claim, alignment.source.keys
    for mention in claim.mentions:
        for other in foreign.claim.mentions:
            if other.kind == mention.kind != "other" and other.id not in alignment.source.concepts:
                joint = ", " if claim.text.startswith(",", mention.end) else " and "
                return Rewritten(claim.text, {(mention.start, mention.end): mention.term + joint + other.term}).text
    clause = foreign.claim.clauses[0] if foreign.claim.clauses else []
    if 3 < len(clause) < 12 and sum(word.content and word.key not in known for word in clause) > 1:
        words = foreign.claim.text[clause[0].start : clause[-1].end]
        return f"{claim.text.rstrip('.')}, and {words[0].lower()}{words[1:]}."
    return None


def _edited(alignment: Alignment, rng: random.Random, *kinds: Iterator[Edit]) -> str | None:
    """Each kind of edit is as likely as another."""
    possible = [edits for edits in map(list, kinds) if edits]
    return Rewritten(alignment.claim.text, rng.choice(rng.choice(possible))).text if possible else None


def _numbers(alignment: Alignment, rng: random.Random) -> Iterator[Edit]:
    claim = alignment.claim
    stated = [(s.text[w.start : w.end], q) for s in alignment.evidence for w, q in s.numbers if not q.loose]
    numbers = [(w, q) for w, q in claim.numbers if not w.mention and any(q.same_value(other) for _, other in stated)]
    for word, quantity in numbers:
        if digits := re.match(r"\d+", claim.text[word.start : word.end]):
            value = int(digits[0])
            changed = rng.choice(
                [value + rng.randint(1, 3) * max(value // 8, 1), max(value * 3 // 4, 0) or 4, value * 2 + 1]
            )
            yield {(word.start, word.start + digits.end()): str(changed)}
        for text, other in stated:
            if other.dimension == quantity.dimension != "" and not any(other.same_value(q) for _, q in claim.numbers):
                yield {word.span: text}
    for (first, one), (second, other) in combinations(numbers, 2):
        is_list = second.position - first.position < 3 and "respectively" not in claim.text
        if one.dimension == other.dimension and one.value != other.value and first.end < second.start and not is_list:
            yield {first.span: second.text, second.span: first.text}


def _opposites(alignment: Alignment) -> Iterator[Edit]:
    stated = {word.text for statement in alignment.evidence for word in statement.words}
    for word in alignment.claim.words:
        opposite = _OPPOSITES.get(alignment.claim.text[word.start : word.end])
        if opposite and word.text in stated and opposite not in stated and not word.negated:
            yield {word.span: opposite}


def _terms(alignment: Alignment) -> Iterator[Edit]:
    claim = alignment.claim
    near = {mention.id for statement in (claim, *alignment.evidence) for mention in statement.mentions}
    mentions = [mention for mention in claim.mentions if mention.kind != "other"]
    for mention in mentions:
        for other in alignment.source.concepts.values():
            if other.kind == mention.kind and other.id not in near and not set(other.term.split()) & claim.keys:
                yield {(mention.start, mention.end): other.term}
    for pivot in (word for word in claim.words if word.text in PIVOTS):
        for one, other in combinations(mentions, 2):
            if one.kind == other.kind and one.id != other.id and one.end <= pivot.start < other.start:
                yield {(one.start, one.end): other.term, (other.start, other.end): one.term}


def _matches(alignment: Alignment, replacements: dict[str, str]) -> Iterator[Edit]:
    for pattern, replacement in replacements.items():
        if match := re.search(pattern, alignment.claim.text):
            yield {match.span(): match.expand(replacement)}
