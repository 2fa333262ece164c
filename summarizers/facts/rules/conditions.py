"""An instruction about a drug that has lost its condition."""

import re
from collections.abc import Iterator

from summarizers.facts.lexicon import SOFT_HEDGES
from summarizers.facts.reading import topic_keys
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_CONDITION = re.compile(
    r"(?<!see )(?<!even )(?<!\bas )(?<!mine )(?<!sked )\b(?:if|unless|only (?:after|when|once))\b[^,;.]*"
    r"|(?P<on_demand>\b(?:as|when) (?:needed|required)|\bp\.?r\.?n\b)",
    re.IGNORECASE,
)
_RESTATED = re.compile(r"\b(?:if|unless|when|once|after|until|should|need|requir|p\.?r\.?n|up to|in case|rescue)", re.I)
_SCHEDULE = re.compile(r"\b(?:every|daily|a day|nightly|hourly|[bt]\.?i?\.?d|q\.?\d)", re.IGNORECASE)
LONGEST = 35  # words; in a longer sentence, what a condition governs is a guess


def lost_conditions(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    if _RESTATED.search(claim.text) or any(word.text in SOFT_HEDGES for word in claim.words):
        return
    for statement in alignment.evidence[:1]:
        condition = _CONDITION.search(statement.text)
        if (
            not condition
            or len(statement.words) > LONGEST
            or (condition["on_demand"] and not _SCHEDULE.search(claim.text))
        ):
            continue
        inside = [word for word in statement.words if condition.start() <= word.start < condition.end()]
        drugs = [
            word for word in statement.words if word.mention and word.mention.kind == "drug" and word not in inside
        ]
        if not drugs or topic_keys(inside) & claim.keys:
            continue
        governed = min(drugs, key=lambda word: abs(word.start - condition.start()))
        if words := [word for word in claim.words if word.key == governed.key]:
            yield Flag(
                "hedge", f"The source sets a condition: “{condition[0].strip()}”.", words[0].span, (statement.index,)
            )
