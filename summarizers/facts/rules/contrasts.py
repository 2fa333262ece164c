"""Words that exclude each other: left and right, receptor status, Greek letters, routes and the like."""

from collections.abc import Iterator

from summarizers.facts.lexicon import CONTRASTS, stem
from summarizers.facts.reading import Statement, Word, content_keys
from summarizers.facts.rules.context import fit
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

# Stems would take "weekly" for "week" and "lower" for "lowered", so only these families are matched by stem.
_BY_STEM = {
    stem(word): CONTRASTS[word] for word in ("start", "stop", "continue", "man", "woman", "oral", "intravenous")
}
_ANY_SHARED_WORD = ("left", "alpha")  # families so telling that the neighbours need not match
_LEAST_FIT, _MARGIN = 0.7, 0.35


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
                    same.append(fit(claim, word, statement, other) + bonus)
                elif other_family == family and other.negated == word.negated and statement in alignment.evidence:
                    rivals.append((fit(claim, word, statement, other), statement, other))
        if not rivals or _in_list(claim, word):
            continue
        best, statement, other = max(rivals, key=lambda rival: rival[0])
        is_telling = family.startswith(_ANY_SHARED_WORD) and member != "bilateral"
        if best >= (0.2 if is_telling else _LEAST_FIT) and best > max(same) + _MARGIN:
            reason = f"The source says {_in_place(statement, other)}, not {_in_place(claim, word)}."
            yield Flag("contrast", reason, word.span, (statement.index,))


def _in_list(statement: Statement, word: Word) -> bool:
    """ "Left and right", "mild to moderate"."""
    near = statement.words[max(word.position - 2, 0) : word.position + 3]
    family, member = _member(word)
    return family != "positive negative" and any(_member(w)[0] == family and _member(w)[1] != member for w in near)


def _in_place(statement: Statement, word: Word) -> str:
    return statement.quote(*statement.words[max(word.position - 1, 0) : word.position + 2])
