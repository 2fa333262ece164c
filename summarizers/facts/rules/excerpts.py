"""Claims that keep the source's words but cut what they depend on: a condition, a denial, a taper, a catch, an arm."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from summarizers.facts.lexicon import BROADER, SOFT_HEDGES, stems
from summarizers.facts.reading import Statement, content_keys, topic_keys
from summarizers.facts.rules.pairs import paired_numbers
from summarizers.facts.rules.schedules import drug_orders
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

LEAST_COPIED = 0.75
LONGEST = 45  # words; in a longer sentence, what a condition governs is a guess
LONGEST_GOVERNED = 10  # words before a condition
_OPEN = ("", "and", "but", "so", "about")
_LIGHT = stems("get done perform order arrange obtain plan")
# Notes and speech put no comma between a condition and what follows from it.
_CONSEQUENCE = (
    r" then | ?->| > [a-z]|→| (?:we|I)(?:['’]ll| will) |(?<!\bto)(?<!\byou)(?<!\bthey)(?<!not)(?<!n't)"
    r" (?:start|restart|resume|give|stop|hold|add|refer|admit|call|repeat|discuss|d/w) (?=\w)"
)
_CONDITION = re.compile(
    r"(?<!see )(?<!even )(?<!\bas )(?<!mine )(?<!sked )(?<!sure )(?<!nder )(?<!lear )(?<!heck )(?<!know )(?<!eful )"
    r"\b(?:(?:only )?if|unless|provided that|as long as|subject to|in (?:the )?(?:event|case) of"
    r"|only (?:after|when|once)|in (?:an?|the|one) (?:[\w-]+ )?(?:post.hoc|subgroup|exploratory) analys[ie]s)\b"
    r"(?! in doubt| (?:your|the) \w+:)"  # the latter heads a list
    rf"(?:(?!{_CONSEQUENCE})[^,;:()])*",
    re.IGNORECASE,
)
_RESTATED = re.compile(
    r"\b(?:if|unless|when|once(?! (?:a|daily))|until|provided|as long as|in case|depend|but|although|only|may|might"
    r"|could|consider|subject to|pending|need|requir|post.hoc|subgroup|explorator)|^should",
    re.IGNORECASE,
)
_DENIAL_BEFORE = re.compile(
    r"(\b(?:false|untrue|not|no|never|nothing|unclear|unlikely|doubt\w*|reject\w*|den(?:y|ie[sd])|myth|hypothes\w+"
    r"|mistaken\w*|wrong\w*|fear\w*|worried|hoped?)\b[^,;]{0,40} that|\bwhether) (?:\w+ )?$",
    re.IGNORECASE,
)
_CATCH_AFTER = re.compile(
    r"[ ,(]*((?:except|(?:but|although|though|yet) (?:it(?!['’])|this|they|only|not|at the (?:cost|expense)|with|also"
    r"|(?!recover|resolv|settl|improv)[a-z]{3,}ed|the (?:difference|effect|benefit)))\b[^;]*)",
    re.IGNORECASE,
)
_PART = re.compile(r"(?P<whole>\w+)(?:, | \(| [-–] )(?P<part>[^\W\d][\w ]{0,24})\)?:")
_PAUSED, (_CONTINUED,) = stems("stop hold held withheld withhold pause"), stems("continue")
_ON_DEMAND = re.compile(r"\b(?:as|when|if) (?:needed|required)|\bp\.?r\.?n\b", re.IGNORECASE)
_AT_NEED = re.compile(r"\b(?:if|when|need|requir|p\.?r\.?n|up to|rescue|may|can)", re.IGNORECASE)
_STEP = re.compile(r"\b(?:then|followed by|thereafter|(?:reduc|decreas|increas|wean)ing|taper\w*)\b", re.IGNORECASE)
_STEP_RESTATED = re.compile(r"\b(?:then|follow|thereafter|reduc|decreas|wean|taper|initial|first|load|starting)", re.I)


def misleading_cuts(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    for statement in alignment.evidence[:2]:
        if len(statement.words) <= LONGEST:
            cuts = _condition(alignment, statement), _from_copy(claim, statement), _from_dose(claim, statement)
            for cut in (cut for found in cuts for cut in found):
                yield Flag("excerpt", f"This leaves out “{cut.strip(' ,.')}”.", None, (statement.index,))


def half_truths(alignment: Alignment) -> Iterator[Flag]:
    """What holds for one part, said of the whole: one margin of two, or one drug of a class."""
    said = topic_keys(alignment.claim.words)
    for other in alignment.candidates[1:4]:
        labels = [_PART.match(statement.text) for statement in (alignment.candidates[0], other)]
        if labels[0] and labels[1] and labels[0]["whole"] == labels[1]["whole"]:
            is_whole = said <= alignment.candidates[0].keys and not stems(labels[0]["part"]) & said
            if is_whole and stems(labels[0]["whole"]) <= said and not said <= other.keys:
                yield Flag("excerpt", f"This leaves out “{other.text.rstrip('.')}”.", None, (other.index,))
    if said & _PAUSED and _CONTINUED not in said:
        classes = [BROADER[key] for key in said & BROADER.keys() - alignment.source.keys]
        for statement in alignment.evidence:
            for drug, _ in drug_orders(statement):
                is_member = any(pattern.search(drug.text) for pattern in classes) and drug.key not in said
                if is_member and _CONTINUED in content_keys(phrase := statement.phrase_of(drug)):
                    yield Flag("excerpt", f"This leaves out {statement.quote(*phrase)}.", None, (statement.index,))


def _condition(alignment: Alignment, statement: Statement) -> Iterator[str]:
    """The claim repeats what a condition governs: the phrase before it, or else the one after it."""
    claim = alignment.claim
    for condition in () if _RESTATED.search(claim.spelt) else _CONDITION.finditer(statement.text):
        own = alignment.source.own_start(statement)
        before = re.split(r"[;:,(]\s*(?=\S)", statement.text[own : condition.start()].rstrip(" ,("))[-1]
        before = " ".join(before.split(" ")[-LONGEST_GOVERNED:])  # speech runs on
        opens = statement.text[: condition.start()].endswith("; ") or before.lower().rpartition(" ")[2] in _OPEN
        opens |= bool(re.compile(_CONSEQUENCE, re.IGNORECASE).match(statement.text, condition.end()))
        start = condition.end() if opens else statement.text.rindex(before, 0, condition.start())
        end = start + len(statement.text[start:].partition(";")[0]) if opens else condition.start()
        governed = topic_keys(word for word in statement.words if start <= word.start < end) - _LIGHT
        within = [word for word in statement.words if condition.start() <= word.start < condition.end()]
        inside = topic_keys(within) | content_keys(word for word in within if word.quantity and word.quantity.sign)
        taken, said = governed & claim.keys, topic_keys(claim.words) - _LIGHT
        is_copy = len(taken) >= LEAST_COPIED * len(said) or len(taken) >= max(LEAST_COPIED * len(governed), 2)
        is_copy |= taken == governed and said <= statement.keys
        is_unconditional = any(other is not statement and taken <= other.keys for other in alignment.candidates)
        if taken and is_copy and not is_unconditional and not (inside - governed) & claim.keys:
            yield condition[0]


def _from_copy(claim: Statement, statement: Statement) -> Iterator[str]:
    ours, theirs = ([word for word in one.words if word.content] for one in (claim, statement))
    matcher = SequenceMatcher(None, [word.key for word in ours], [word.key for word in theirs], autojunk=False)
    copied = [word for _, start, size in matcher.get_matching_blocks() for word in theirs[start : start + size]]
    if not copied or len(copied) < LEAST_COPIED * len(ours):
        return
    is_qualified = any(word.negated or word.text in SOFT_HEDGES for word in claim.words)
    if not is_qualified and (denial := _DENIAL_BEFORE.search(statement.text, 0, copied[0].start)):
        yield denial[1]
    if not _RESTATED.search(claim.text) and (catch := _CATCH_AFTER.match(statement.text, copied[-1].end)):
        yield catch[1]
    for one, other in paired_numbers(statement):
        arm = [word for word in statement.phrase_of(one.word) if word.start > copied[-1].start]
        is_alone = one.word in copied[-2:] and not (other.label | one.label | {other.word.key}) & claim.keys
        if is_alone and one.label & content_keys(arm):
            yield statement.text[arm[0].start : arm[-1].end]


def _from_dose(claim: Statement, statement: Statement) -> Iterator[str]:
    """A dose or schedule in any words, without its "as needed" or its next step."""
    is_scheduled = any(word.text in ("every", "daily", "day", "nightly", "regular") for word in claim.words)
    for drug, words in drug_orders(statement):
        if drug.key not in claim.keys:
            continue
        end = words[-1].end
        on_demand = _ON_DEMAND.search(statement.text, drug.end, end)
        if on_demand and is_scheduled and not _AT_NEED.search(claim.text):
            yield on_demand[0]
        if (step := _STEP.search(statement.text, drug.end, end)) and not _STEP_RESTATED.search(claim.text):
            doses = [w for w in words if w.quantity and w.quantity.dimension != "day" and w.text[0].isdigit()]
            first = content_keys(word for word in doses if word.start < step.start())
            later = content_keys(word for word in doses if word.start > step.start())
            if first & claim.keys and later and not later & claim.keys:
                yield statement.text[step.start() : end]
