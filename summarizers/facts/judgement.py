"""From the entailment model's probabilities and the rules' flags to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from summarizers.facts.lexicon import DOWN, GENERIC, UP
from summarizers.facts.premise import excerpt, model_input, select_premise
from summarizers.facts.reading import Word, content_keys
from summarizers.facts.rules import doubts, hints
from summarizers.facts.source import MOST_EVIDENCE, Alignment
from summarizers.facts.verdict import Flag, Span, Verdict, distinct
from summarizers.models.entailment import Entailment, Probabilities

# The model's probabilities.
ENTAILED = 0.4  # of entailment, at which a claim passes
ENTAILED_IN_SPEECH = 0.8
ENTAILED_DESPITE_DOUBT = 0.85
CONTRADICTED = 0.85  # of contradiction, at which a failed claim is more than unverified,
CONTRADICTED_ALONE = 0.6  # provided that one sentence by itself reaches this

SECOND_READING = 2.2  # times as many words
SUSPECTS = 3  # sentences that are read one by one, to find the one that conflicts
LONGEST_QUOTE = 45  # words

_NOTHING_ALIKE = "Nothing in the source resembles this."
Case = tuple[Alignment, list[int]]  # a claim and its premise


def judge(model: Entailment, claims: Sequence[tuple[Alignment, tuple[Flag, ...]]]) -> list[Verdict]:
    """Each claim comes with the rules' flags."""
    cases = [(alignment, select_premise(alignment)) for alignment, _ in claims]
    answers = ask(model, cases)
    # In speech a fact is spread over many turns, so a claim that fails is read again with more of them.
    again = {
        index: (alignment, wider)
        for index, (alignment, premise) in enumerate(cases)
        if _is_speech(alignment) and answers[index].entailment < ENTAILED_IN_SPEECH
        if len(wider := select_premise(alignment, SECOND_READING)) > len(premise)
    }
    for index, answer in zip(again, ask(model, list(again.values())), strict=True):
        cases[index], answers[index] = again[index], answer
    return [_verdict(model, *parts) for parts in zip(cases, (flags for _, flags in claims), answers, strict=True)]


def _is_speech(alignment: Alignment) -> bool:
    return alignment.source.document.genre == "dialogue"


def ask(model: Entailment, cases: Sequence[Case]) -> list[Probabilities]:
    pairs = [model_input(*case) for case in cases if case[1]]
    answers = iter(model(pairs) if pairs else ())
    return [next(answers) if premise else Probabilities(0.0, 1.0, 0.0) for _, premise in cases]


def _verdict(model: Entailment, case: Case, flags: tuple[Flag, ...], answer: Probabilities) -> Verdict:
    alignment, premise = case
    evidence = tuple(dict.fromkeys((*alignment.indexes, *premise[:2])))[:MOST_EVIDENCE]
    doubtful = doubts(alignment)
    bar = ENTAILED_DESPITE_DOUBT if doubtful else ENTAILED_IN_SPEECH if _is_speech(alignment) else ENTAILED
    if answer.entailment < bar:
        flags = distinct((*flags, *doubtful) or hints(alignment))
    elif not flags:
        return Verdict(True, 0.5 + 0.5 * (answer.entailment - bar) / (1 - bar), (), evidence)
    is_denied = answer.contradiction >= CONTRADICTED and not any(flag.conflict for flag in flags)
    if is_denied and (found := _contradiction(model, alignment, premise)):
        if flags:  # a rule knows better which words are wrong
            reason = f"{flags[0].reason} It says “{found.conflict.rstrip('.')}”."
            found = replace(found, kind=flags[0].kind, reason=reason, span=flags[0].span or found.span)
        flags = distinct((found, *flags[1:]))
    elif not flags:
        reason = "The closest source sentences do not say this." if alignment.evidence else _NOTHING_ALIKE
        span = _doubtful_words(alignment, alignment.claim.words, premise)
        is_telling = span and " " in alignment.claim.text[slice(*span)]  # one new word is most often a rewording
        flags = (Flag("entailment", reason, span if is_telling else None, evidence),)
    return Verdict(False, 0.49 * min(answer.entailment / bar, 1), flags, evidence)


def _contradiction(model: Entailment, alignment: Alignment, premise: list[int]) -> Flag | None:
    """The sentence that conflicts with the claim by itself, if one does. A question is read with its answer."""
    statements = alignment.source.statements
    suspects = [
        [index, index + 1] if statements[index].text.endswith("?") and index + 1 in premise else [index]
        for index in premise[:SUSPECTS]
    ]
    chances = [answer.contradiction for answer in ask(model, [(alignment, suspect) for suspect in suspects])]
    if max(chances) < CONTRADICTED_ALONE:
        return None
    # Alone, any sentence about something else may seem to conflict, so one on the claim's subject comes first.
    likely = [suspect for suspect, chance in zip(suspects, chances, strict=True) if chance >= 0.7 * max(chances)]
    named = content_keys(word for word in alignment.claim.words if word.mention)
    culprit = max(likely, key=lambda suspect: bool(named & statements[suspect[0]].keys))
    said = " ".join(excerpt(statements[index], alignment.claim, LONGEST_QUOTE) for index in culprit)
    keys = set().union(*(statements[index].keys for index in culprit))
    phrases = (list(words) for _, words in groupby(alignment.claim.words, lambda word: word.phrase))
    closest = [words for words in phrases if content_keys(words) & keys - GENERIC] or [alignment.claim.words]
    words = [word for phrase in closest for word in phrase]
    span = _doubtful_words(alignment, words, culprit) or (words[0].start, words[-1].end)
    return Flag("entailment", f"The source says “{said.rstrip('.')}”.", span, tuple(culprit), conflict=said)


def _doubtful_words(alignment: Alignment, words: list[Word], indexes: list[int]) -> Span | None:
    """From the first to the last of the words that these sentences lack. A new verb is most often a rewording."""
    found = GENERIC.union(*(alignment.source.statements[index].keys for index in indexes))
    new = [word for word in words if word.content and word.key not in found]
    new = [word for word in new if not word.is_verb or word.key in UP | DOWN]
    return (new[0].start, new[-1].end) if new else None
