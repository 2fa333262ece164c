"""Words that exclude each other: left and right, receptor status, Greek letters, routes and the like."""

from collections.abc import Iterator

from summarizers.facts.lexicon import CONTRASTS, stem
from summarizers.facts.reading import Statement, Word, content_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# Stems would take "weekly" for "week" and "lower" for "lowered", so only these families are matched by stem.
_BY_STEM = {
    stem(word): CONTRASTS[word] for word in ("start", "stop", "continue", "man", "woman", "oral", "intravenous")
}
_ANY_SHARED_WORD = ("left", "alpha")  # families so telling that the neighbours need not match
_LEAST_FIT, _MARGIN = 0.7, 0.35
_REACH = 5  # content words on each side


def _member(word: Word) -> tuple[str, str]:
    return CONTRASTS.get(word.text) or _BY_STEM.get(word.key) or ("", "")


def contrary_words(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    statements = dict.fromkeys(alignment.evidence + alignment.candidates[:6])
    for word in claim.words:
        family, member = _member(word)
        if not family:
            continue
        same, rivals = [-1.0], []
        for statement in statements:
            for other in statement.words:
                other_family, other_member = _member(other)
                if other_family == family and other_member == member:
                    # "15 mmHg in the left" leaves out its noun; the number shows that it is the place.
                    numbers = {near.key for near in statement.phrase_of(other) if near.quantity}
                    bonus = _MARGIN * _in_list(statement, other) + bool(numbers & content_keys(claim.phrase_of(word)))
                    same.append(_fit(claim, word, statement, other) + bonus)
                elif other_family == family and other.negated == word.negated and statement in alignment.evidence:
                    rivals.append((_fit(claim, word, statement, other), statement, other))
        if not rivals or _in_list(claim, word):
            continue
        best, statement, other = max(rivals, key=lambda rival: rival[0])
        is_telling = family.startswith(_ANY_SHARED_WORD) and member != "bilateral"
        if best >= (0.2 if is_telling else _LEAST_FIT) and best > max(same) + _MARGIN:
            said = _in_place(statement, other)
            reason = f"The source says {statement.quote(other)}, not {claim.quote(word)}: “{said}”."
            yield Flag("contrast", reason, word.span, (statement.index,), conflict=said)


def _surroundings(statement: Statement, word: Word) -> dict[str, float]:
    """The keys around a word, weighted by nearness."""
    weights: dict[str, float] = {}
    for side in (statement.words[: word.position][::-1], statement.words[word.position + 1 :]):
        content = [other for other in side if other.content and other.key != word.key][:_REACH]
        for distance, other in enumerate(content, 1):
            weight = (1 if other.phrase == word.phrase else 0.4) / distance
            weights[other.key] = max(weights.get(other.key, 0), weight)
    return weights


def _fit(claim: Statement, word: Word, statement: Statement, other: Word) -> float:
    """1 for a shared next-door word, less for farther ones, and a little for the rest of the sentence."""
    here, there = _surroundings(claim, word), _surroundings(statement, other)
    near = sum(min(weight, there.get(key, 0)) for key, weight in here.items())
    return near + 0.1 * len(claim.keys & statement.keys - {word.key, other.key})


def _in_list(statement: Statement, word: Word) -> bool:
    """ "Left and right", "mild to moderate"."""
    near = statement.words[max(word.position - 2, 0) : word.position + 3]
    family, member = _member(word)
    return family != "positive negative" and any(_member(w)[0] == family and _member(w)[1] != member for w in near)


def _in_place(statement: Statement, word: Word) -> str:
    near = statement.words[max(word.position - 2, 0) : word.position + 4]
    return statement.text[near[0].start : near[-1].end]
