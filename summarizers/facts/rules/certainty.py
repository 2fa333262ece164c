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
    r"(?:too (?:small|few)|underpowered|short of|missed|fail\w+ to|borderline)\b.{0,30}significan"
    r"|\b(?:due to|by) chance\b|significan\w+ (?:\w+ )?(?:was|were) not\b|\(NS\)"
)
_PLAINLY_SIGNIFICANT = re.compile(r"(?<!not )(?<!borderline )\bsignificantly\b")
_NO_DIFFERENCE = re.compile(r"\b(?:no|without) (?:\w+ )?(?:difference|effect)|\btrend\b")
_PLANNED = re.compile(r"sample size|significance level|level of significance|considered (?:\w+ ){0,3}significant")
_LEVEL = 0.05
ALIKE = 0.7  # of the best sentence's shared weight
_NOT_A_HEDGE = re.compile(
    r"(?:more|less|as|times) likely|could not|(?:in|of|\d|th) may\b|may \d|could (?:i|yo)|^suggest[ :]"
    r"|(?:you|one) (?:could|may)|\b(?:we|i) suggest|(?:few|first) (?:thought|suspec)"
)
_ENDS_A_DOUBT = re.compile(r"\s(?:[-–—>→]+|if|then)\s|[,:.]\s")


def lost_hedges(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    if alignment.source.document.genre == "dialogue":  # speakers say "probably" of what they know
        return
    if any(word.text in SOFT_HEDGES for word in claim.words) or any(map(claim.leaves_open, claim.clauses)):
        return
    keys = topic_keys(word for word in claim.words if not word.negated)
    for statement in alignment.evidence[:2]:
        for clause in statement.clauses:
            doubted = _doubted(statement, clause)
            taken = topic_keys(doubted) & keys - topic_keys(w for w in statement.words if w not in doubted)
            if not taken or not _takes_its_gist(doubted, taken):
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


def _takes_its_gist(doubted: list[Word], taken: set[str]) -> bool:
    """ "Probable colon cancer" doubts the cancer, and not the colon."""
    named = {word.mention: word.key for word in doubted if word.mention}  # each by its last word
    return bool(taken & set(named.values())) if named else 2 * len(taken) >= len(topic_keys(doubted))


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
        if word.text == "if":  # "grateful if you could" doubts nothing, and a condition has its own rule
            break
        around = statement.text[max(word.start - 6, 0) : word.end + 4].lower()
        if (
            word.text in HEDGES
            and not word.bracketed
            and not _is_month(statement, word)
            and not _NOT_A_HEDGE.search(around)
        ):
            # "Sepsis was suspected" doubts what came before.
            end = _ENDS_A_DOUBT.search(statement.text, word.end)
            after = [other for other in clause[index + 1 :] if not end or other.start < end.start()]
            return after if topic_keys(after) else clause[:index]
    return []


def _is_month(statement: Statement, word: Word) -> bool:
    return (
        word.position > 0
        and statement.text.startswith("May", word.start)
        and ":" not in statement.text[: word.start][-2:]
    )


def invented_significance(alignment: Alignment) -> Iterator[Flag]:
    """Of the sentences that report this result, none finds what the claim does."""
    claim, weight = alignment.claim, alignment.source.weight
    for word in claim.words:
        if word.key != _SIGNIFICANT or claim.text.startswith(" for", word.end) or _FELL_SHORT.search(claim.text):
            continue
        keys = topic_keys(claim.clause_of(word)) - {_SIGNIFICANT}
        shares = {statement: weight(keys & statement.keys) for statement in alignment.evidence + alignment.candidates}
        least = ALIKE * max(shares.values(), default=0)
        reporting = sorted((s for s in shares if shares[s] >= least > 0), key=lambda statement: -shares[statement])
        findings = [_findings(statement) for statement in reporting]
        # Where a claim has results of both kinds, which is whose is a guess.
        if findings[:1] == [{word.negated}] == [set().union(*findings)] and len(_findings(claim, False)) == 1:
            reason = f"The source reports this as {'' if word.negated else 'not '}significant."
            yield Flag("significance", reason, word.span, (reporting[0].index,), conflict=reporting[0].text)


def _findings(statement: Statement, by_p_values: bool = True) -> set[bool]:
    """Whether each result in the sentence is significant, by its words and by its p-values."""
    if _FELL_SHORT.search(statement.text):
        return {False} | {True for _ in _PLAINLY_SIGNIFICANT.finditer(statement.text)}
    if _PLANNED.search(statement.text):
        return set()
    in_words = {not word.negated for word in statement.words if word.key == _SIGNIFICANT}
    in_words |= {False for _ in _NO_DIFFERENCE.finditer(statement.text) if in_words}
    p_values = _P_VALUE.findall(statement.text) if by_p_values else []
    return in_words | {float(value) <= _LEVEL and sign not in ">≥" for sign, value in p_values}
