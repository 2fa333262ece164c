"""How well a place in the source fits a place in the claim."""

from collections.abc import Iterator, Set

from summarizers.facts.reading import Statement, Word, content_keys
from summarizers.facts.source import Alignment

_REACH = 5  # content words on each side


def surroundings(statement: Statement, word: Word) -> dict[str, float]:
    """The keys around a word, weighted by nearness."""
    weights: dict[str, float] = {}
    for side in (statement.words[: word.position][::-1], statement.words[word.position + 1 :]):
        content = [other for other in side if other.content and other.key != word.key][:_REACH]
        for distance, other in enumerate(content, 1):
            weight = (1 if other.phrase == word.phrase else 0.4) / distance
            weights[other.key] = max(weights.get(other.key, 0), weight)
    return weights


def fit(claim: Statement, word: Word, statement: Statement, other: Word, ignoring: Set[str] = frozenset()) -> float:
    """1 for a shared next-door word, less for farther ones, and a little for the rest of the sentence."""
    here, there = surroundings(claim, word), surroundings(statement, other)
    near = sum(min(weight, there.get(key, 0)) for key, weight in here.items() if key not in ignoring)
    return near + 0.1 * len(claim.keys & statement.keys - {word.key, other.key})


def source_clauses(alignment: Alignment, keys: set[str]) -> Iterator[tuple[Statement, list[Word]]]:
    """The clauses that share the most of these keys."""
    statements = dict.fromkeys(alignment.evidence + alignment.candidates)
    scored = [(len(keys & content_keys(c)), statement, c) for statement in statements for c in statement.clauses]
    most = max((count for count, *_ in scored), default=0)
    return ((statement, clause) for count, statement, clause in scored if count == most > 0)
