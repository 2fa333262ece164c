"""Remarks on a summary whose sentences may each be true: lost context, and a clinical note's omissions."""

import re
from collections.abc import Iterator, Sequence

from summarizers.facts.reading import Statement
from summarizers.facts.source import Source
from summarizers.facts.verdict import Flag
from summarizers.text.document import Document

_POINTS_BACK = re.compile(
    r"""^(?:however,\ |but\ |and\ )?(?P<opening>
        (?:this|that|these|those)(?=\ (?:is|was|were|are|has|had|have|did|does|may|might|can|could|will|would|led|\w+ed
            |suggests?|means|effects?|differences?|changes?|findings?|associations?|increase|decrease|reduction)\b)
        |it(?=\ (?:was|has|had|did|\w+ed)\b(?!.{0,40}\b(?:that|to)\b))
        |such|both\ (?:were|had)|neither\ (?:was|had)|of\ (?:these|those|them)|(?:in|by)\ contrast|conversely|instead
        |otherwise|if\ (?:so|not)|yes|yeah|nope|no(?=\ ?[,.]))\b
    |\b(?P<inside>the\ (?:former|latter|other\ (?:group|arm))|the\ same\ (?:was|is))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ALLERGY = re.compile(r"\ballerg(?:y|ies|ic to)\b|\banaphyla", re.IGNORECASE)
_NO_ALLERGY = re.compile(r"\b(?:no|not|nil|none|denies|any|nkda|seasonal)\b", re.IGNORECASE)
_CHANGE = re.compile(
    r"\b(?:(?:re)?start|stop|discontinu|increas|decreas|reduc|switch|chang|commenc|beg[aiu]n|hold|held|withh[eo]ld"
    r"|ceas|prescrib|add(?:ed)?\b|taper|replac|initiat|doubl|halv|new\b)",
    re.IGNORECASE,
)
_FOLLOW_UP = re.compile(
    r"\bfollow(?:ed)?[ -]?up\b|\bf/u\b|\b(?:return|recheck|repeat|review|reviewed|clinic|appointment|booked|come back"
    r"|see (?:you|him|her)|be seen)\b.{0,60}\b(?:in|within|next) (?:\S+ ){0,3}(?:day|week|month|year)",
    re.IGNORECASE,
)
_PAST_FOLLOW_UP = re.compile(r"\b(?:here|presents?|presenting|seen|returns) (?:today )?for\b|\bat follow", re.I)


def lost_context(document: Document, copied: Sequence[int | None]) -> Iterator[Flag]:
    """`copied` has, for each summary sentence, the source sentence that it repeats."""
    for position, index in enumerate(copied):
        if not index or (position and copied[position - 1] == index - 1):
            continue
        sentence = document.sentences[index]
        if pointer := _POINTS_BACK.search(sentence.text):
            group = pointer.lastgroup or 0
            start, end = (offset + len(sentence.quoted) - len(sentence.text) for offset in pointer.span(group))
            reason = f"“{pointer[group]}” refers to a sentence that the summary leaves out."
            yield Flag("context", reason, (start, end), (index - 1, index), position)


def omissions(source: Source, sentences: Sequence[str]) -> Iterator[Flag]:
    if source.document.genre not in ("note", "dialogue"):
        return
    summary = [source.reader.read(sentence) for sentence in sentences]
    stated = [statement for statement in source.statements if not statement.text.endswith("?")]

    allergies = [s for s in stated if _ALLERGY.search(s.text) and (_drugs(s) or not _NO_ALLERGY.search(s.text))]
    kept = [statement for statement in summary if _ALLERGY.search(statement.text)]
    for statement in allergies:
        if not kept or (_drugs(statement) and not any(_drugs(statement).keys() & _drugs(s).keys() for s in kept)):
            yield Flag("omission", "The summary leaves out an allergy.", evidence=(statement.index,))
            break

    covered = {drug for statement in summary for drug in _changed_drugs(statement)}
    for statement in stated:
        changed = _changed_drugs(statement)
        if missing := [name for drug, name in changed.items() if drug not in covered]:
            reason = f"The summary leaves out a medication change: {', '.join(missing)}."
            yield Flag("omission", reason, evidence=(statement.index,))
            covered.update(changed)

    plans = [s for s in stated if _FOLLOW_UP.search(s.text) and not _PAST_FOLLOW_UP.search(s.text)]
    plans += [s for s in stated if any(map(_FOLLOW_UP.search, source.document.sentences[s.index].headings))]
    if plans and not any(_FOLLOW_UP.search(s.text) or any(plan.keys <= s.keys for plan in plans) for s in summary):
        yield Flag("omission", "The summary leaves out the follow-up.", evidence=(plans[-1].index,))


def _drugs(statement: Statement) -> dict[str, str]:
    return {mention.id: mention.term for mention in statement.mentions if mention.kind == "drug"}


def _changed_drugs(statement: Statement) -> dict[str, str]:
    """Drugs named within a few words of a change, or under a heading that states one."""
    heading, colon, _ = statement.text.partition(":")
    if colon and len(heading) < 40 and _CHANGE.search(heading):
        return _drugs(statement)
    changes = [word for word in statement.words if _CHANGE.match(word.text) and not word.negated]
    return {
        word.mention.id: word.mention.term
        for word in statement.words
        if word.mention and word.mention.kind == "drug"
        if any(change.clause == word.clause and abs(change.position - word.position) <= 6 for change in changes)
    }
