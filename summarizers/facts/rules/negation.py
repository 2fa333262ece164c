"""A negation added or dropped. Where the claim has words of its own, they may carry it, and the model decides."""

from collections.abc import Iterator

from summarizers.facts.lexicon import NEGATIONS, NEGATIONS_AFTER, stems
from summarizers.facts.reading import Word, content_keys, topic_keys
from summarizers.facts.rules.context import source_clauses
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_EMPTY = stems("report show see find note reveal present evidence sign any complain experience") | stems(
    " ".join(NEGATIONS_AFTER)
)


def changed_negations(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    for clause in claim.clauses:
        keys = topic_keys(clause) - _EMPTY
        matches = list(source_clauses(alignment, keys))
        if not matches or not keys <= content_keys(matches[0][1]):
            continue
        denied = _denies(clause, keys)
        # The answer to a question is in the next turn.
        if any(_denies(other, keys) == denied or statement.text.endswith("?") for statement, other in matches):
            continue
        statement, other = matches[0]
        if all(any(word.text == "negative" for word in words) for words in (clause, other)):
            continue  # "HIV negative" is "negative for HIV"
        if denied and any(word.text in NEGATIONS for word in other) and not statement.text.endswith("."):
            continue  # in unpunctuated speech, how far a negation reaches is a guess
        doubtful = [word for word in clause if word.key in keys and word.negated == denied] or clause
        verdict = "does not deny this" if denied else "denies this"
        reason = f"The source {verdict}: {statement.quote(*other)}."
        yield Flag("negation", reason, (doubtful[0].start, doubtful[-1].end), (statement.index,))


def _denies(clause: list[Word], keys: set[str]) -> bool:
    """Whether any of the keys is there only in denial."""
    relevant = [word for word in clause if word.key in keys | _EMPTY and word.content]
    affirmed = {word.key for word in relevant if not word.negated}
    return any(word.negated and word.key not in affirmed and (word.key in keys or word.is_verb) for word in relevant)
