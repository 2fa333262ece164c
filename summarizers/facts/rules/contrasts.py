"""Words that exclude each other: left and right, receptor status, Greek letters, routes and the like."""

import re
from collections.abc import Iterator

from summarizers.facts.lexicon import CONTRASTS, stem
from summarizers.facts.reading import Statement, Word, content_keys, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# Stems would take "weekly" for "week" and "lower" for "lowered", so only these families are matched by stem.
_BY_STEM = {stem(word): CONTRASTS[word] for word in ("man", "woman", "oral", "intravenous")}
_NO_SIDE = re.compile(r"(?:left|right) (?:against|in|the|at|for|to|with|without|a|an|his|her|away|after|now)\b")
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
        if not family or _in_list(claim, word) or _NO_SIDE.match(claim.text, word.start):
            continue
        is_telling = family.startswith(_ANY_SHARED_WORD) and member != "bilateral"
        kin = [
            (statement, other) for statement in statements for other in statement.words if _member(other)[0] == family
        ]
        rivals = [
            (_fit(claim, word, statement, other), statement, other)
            for statement, other in kin
            if _member(other)[1] not in (member, "bilateral") and other.negated == word.negated
            if statement in alignment.evidence and (is_telling or not _is_of_another(alignment, word, statement))
        ]
        if not rivals:
            continue
        best, statement, other = max(rivals, key=lambda rival: rival[0])
        unmatched = content_keys(claim.phrase_of(word)) - content_keys(statement.phrase_of(other)) - {word.key}
        same = (
            _fit(claim, word, found, alike)
            + _MARGIN * _in_list(found, alike)
            + _is_elliptic(found, alike, statement, unmatched)
            for found, alike in kin
            if _member(alike)[1] == member
        )
        if best >= (0.2 if is_telling else _LEAST_FIT) and best > max(same, default=-1) + _MARGIN:
            said = _in_place(alignment, statement, other)
            reason = f"The source says {statement.quote(other)}, not {claim.quote(word)}: “{said}”."
            yield Flag("contrast", reason, word.span, (statement.index,), conflict=said)


def _is_of_another(alignment: Alignment, word: Word, statement: Statement) -> bool:
    """Whether the claim's word describes something that the source names only in other sentences."""
    near = (key for key, weight in _surroundings(alignment.claim, word).items() if weight >= 0.5)
    names = topic_keys(other for other in alignment.claim.words if not other.is_verb).intersection(near)
    return bool(names & alignment.source.keys - statement.keys)


def _is_elliptic(statement: Statement, word: Word, rival: Statement, unmatched: set[str]) -> bool:
    """ "15 mmHg in the left" and "R tube open, L blocked" leave out their noun; the rest shows that it is the place."""
    return any(near.key in unmatched and (near.quantity or statement is rival) for near in statement.phrase_of(word))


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


def _in_place(alignment: Alignment, statement: Statement, word: Word) -> str:
    """Its phrase, without the sentence's headings, and not too far each way."""
    start = min(alignment.source.own_start(statement), word.start)
    near = [w for w in statement.phrase_of(word) if abs(w.position - word.position) <= _REACH and w.start >= start]
    near = near[near[0].text in ("and", "or") :]
    said = statement.text[near[0].start : near[-1].end]
    return said + ")" * (said.count("(") > said.count(")"))
