"""A line taken from under a heading that changes its meaning, or put under one that it never had."""

import re
from collections.abc import Iterator

from summarizers.facts.reading import Statement, topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag
from summarizers.text.headings import kind_of
from summarizers.text.wordlists import RELATIVE

_NO_LONGER = r"no longer|withdr|\boff\b|previous|used to|\bhold|\bno[t ]|->|→|chang|switch|until|complet|finish"
# What the heading says, and the words with which a claim may say it too.
_MEANINGS = [
    (re.compile(heading, re.IGNORECASE), re.compile(rf"{heading}|{restated}", re.IGNORECASE))
    for heading, restated in {
        r"\bfamily (?:\w+ ){0,2}h(?:istory|x)|\bfhx?\b": rf"{RELATIVE}|famil|relative",
        r"discontinu(?:e|at)|\bstop|ceased|\bheld|on hold|(?:previous|prior|past) medic": _NO_LONGER,
        r"allerg|intoleran": r"react|caus|anaphyla|\bnkda\b|\bg[ai]ve|makes?|tolerat|avoid|can(?:not|'t)? take",
        r"exclu": r"eligib|not |ruled out",
        r"differential": r"possib|\bmay\b|might|could|consider|suspect|likely",
        r"contraindicat|avoid": r"\bnot\b|n't",
        r"denie[sd]|negatives|ruled out": r"\bno\b|\bnot\b|without|negative",
    }.items()
]
_OTHER_FATES = re.compile(
    r"start|\bcontinu|switch|replac|instead|favou?r|\btak|given|add|need|\bif\b|so ", re.IGNORECASE
)
_GOVERNS_PROSE = re.compile(r"family|(?:discontinued|stopped|previous) (?:medic|drug)", re.IGNORECASE)


def lost_headings(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    keys = topic_keys(claim.words)
    for statement in alignment.evidence:
        if not (heading := _missing_heading(alignment, statement)):
            continue
        taken = keys & statement.keys
        # Only what the claim can have from nowhere else counts.
        for other in alignment.candidates + alignment.evidence:
            if not _missing_heading(alignment, other) and (taken <= other.keys or other in alignment.evidence):
                taken = taken - other.keys
        words = [word for word in claim.words if word.key in taken]
        if words and (statement is alignment.evidence[0] or any(word.mention for word in words)):
            reason = f"In the source this stands under “{heading}”."
            yield Flag("heading", reason, (words[0].start, words[-1].end), (statement.index,))


def borrowed_headings(alignment: Alignment) -> Iterator[Flag]:
    """A drug that the source lists, said to be stopped or an allergy although no mention of it says so."""
    claim, sentences = alignment.claim, alignment.source.sentences
    if _OTHER_FATES.search(claim.text):
        return
    for heading, restated in _MEANINGS[1:3]:
        for word in claim.words:
            clause = claim.clause_of(word)
            says = any(heading.match(other.text) and not other.negated for other in clause)
            if not (says and word.mention and word.mention.kind == "drug") or word.bracketed:
                continue
            named = [alignment.source.statements[index] for index in alignment.source.sentences_with.get(word.key, ())]
            listed = [s for s in named if kind_of(sentences[s.index].context) in ("drugs", "allergies")]
            said = (
                " ".join([*sentences[s.index].headings, s.spelt, *(sense.text for sense in s.senses)]) for s in named
            )
            if named and listed == named and not any(map(restated.search, said)):
                reason = f"The source lists this as “{listed[0].text}”."
                yield Flag("heading", reason, word.span, (listed[0].index,))


def _missing_heading(alignment: Alignment, statement: Statement) -> str:
    sentence = alignment.source.sentences[statement.index]
    label = re.match(r"([^:.]{3,30}):", sentence.text)
    own_words = [word for word in statement.words if word.start >= alignment.source.own_start(statement)]
    is_sentence = sentence.text.endswith(".") and any(word.is_verb for word in own_words)
    for heading in filter(None, (sentence.context, label and label[1])):
        # Under most headings, a full sentence speaks for itself.
        is_prose = is_sentence and not _GOVERNS_PROSE.search(heading)
        meanings = [restated for pattern, restated in _MEANINGS if pattern.search(heading)]
        if meanings and not is_prose and not any(restated.search(alignment.claim.text) for restated in meanings):
            return heading
    return ""
