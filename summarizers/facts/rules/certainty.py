"""Claims that are surer than their source."""

import re
from collections.abc import Iterator

from summarizers.facts.lexicon import HEDGES, SOFT_HEDGES, stem
from summarizers.facts.reading import Statement, Word, content_keys, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_SIGNIFICANT = stem("significant")
_P_VALUE = re.compile(r"\bp(?:[ -]value)? ?(?:of )?([=<>≤≥]) ?(0?\.\d+)", re.IGNORECASE)
_FELL_SHORT = re.compile(
    r"(?:too (?:small|few)|underpowered|short of|missed|borderline)\b.{0,30}significan|\b(?:due to|by) chance\b"
    r"|significan\w+ (?:\w+ )?(?:was|were) not\b|\(NS\)"
)
_PLAINLY_SIGNIFICANT = re.compile(r"(?<!not )(?<!borderline )\bsignificantly\b")
_LEVEL = 0.05
_NOT_A_HEDGE = re.compile(
    r"(?:more|less|as|times) likely|could not|(?:in|of|\d|th) may\b|may \d|could (?:i|yo)|^suggest[ :]"
)


def lost_hedges(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    if alignment.source.document.genre == "dialogue":  # speakers say "probably" of what they know
        return
    if any(word.text in SOFT_HEDGES for word in claim.words) or any(map(claim.leaves_open, claim.clauses)):
        return
    keys = topic_keys(word for word in claim.words if not word.negated)
    for statement in alignment.evidence:
        for clause in statement.clauses:
            doubted = _doubted(statement, clause)
            taken = topic_keys(doubted) & keys - topic_keys(w for w in statement.words if w not in doubted)
            is_central = any(word.mention and word.key in taken for word in doubted)
            if not taken or not (is_central or 2 * len(taken) >= len(topic_keys(doubted))):
                continue
            wanted = keys & statement.keys
            plain = (
                other
                for found, other in _source_clauses(alignment, taken)
                if found is not statement and not _doubted(found, other) and 2 * len(wanted & found.keys) > len(wanted)
            )
            if not any(plain):
                words = [word for word in claim.words if word.key in taken]
                reason = f"The source is less sure: {statement.quote(*clause)}."
                yield Flag("hedge", reason, (words[0].start, words[-1].end), (statement.index,))
                return


def _source_clauses(alignment: Alignment, keys: set[str]) -> Iterator[tuple[Statement, list[Word]]]:
    """The clauses that share the most of these keys."""
    statements = dict.fromkeys(alignment.evidence + alignment.candidates)
    scored = [(len(keys & content_keys(c)), statement, c) for statement in statements for c in statement.clauses]
    most = max((count for count, *_ in scored), default=0)
    return ((statement, clause) for count, statement, clause in scored if count == most > 0)


def _doubted(statement: Statement, clause: list[Word]) -> list[Word]:
    if statement.leaves_open(clause):
        return clause
    for index, word in enumerate(clause):
        around = statement.text[max(word.start - 6, 0) : word.end + 4].lower()
        if word.text in HEDGES and not word.bracketed and not _NOT_A_HEDGE.search(around):
            # "Sepsis was suspected" doubts what came before.
            return clause[index + 1 :] if topic_keys(clause[index + 1 :]) else clause[:index]
    return []


def invented_significance(alignment: Alignment) -> Iterator[Flag]:
    for word in alignment.claim.words:
        if word.key != _SIGNIFICANT or not alignment.evidence or alignment.claim.text.startswith(" for", word.end):
            continue
        keys = topic_keys(alignment.claim.clause_of(word)) - {_SIGNIFICANT}
        statement = max(alignment.evidence + alignment.candidates, key=lambda s: alignment.source.weight(keys & s.keys))
        if _findings(statement) == {word.negated} and not _FELL_SHORT.search(alignment.claim.text):
            reason = f"The source reports this as {'' if word.negated else 'not '}significant."
            yield Flag("significance", reason, word.span, (statement.index,), conflict=statement.text)


def _findings(statement: Statement) -> set[bool]:
    """Whether each result in the sentence is significant, by its words or else by its p-values."""
    if _FELL_SHORT.search(statement.text):
        return {False} | {True for _ in _PLAINLY_SIGNIFICANT.finditer(statement.text)}
    in_words = {not word.negated for word in statement.words if word.key == _SIGNIFICANT}
    return in_words or {float(value) <= _LEVEL and sign not in ">≥" for sign, value in _P_VALUE.findall(statement.text)}
