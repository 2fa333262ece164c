"""A drug taken more or less often than the source says."""

import math
import re
from collections.abc import Iterator

from summarizers.facts.reading import Statement, Word
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

LONGEST_ORDER = 12  # words
_COUNTS = {"once": 1, "twice": 2, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "twelve": 12}
_SCHEDULE = re.compile(
    r"\b(?:(?P<times>once|twice|\w+(?= times))(?: times)? (?:(?:a|per|each|every) )?(?P<period>day|daily|week|weekly)"
    r"|(?P<hours>(?<=every )\w+(?= ?hours)|\d+(?= ?(?:hourly|hrly)))\w*|(?P<weekly>weekly|every week)"
    r"|(?P<daily>(?<!total )daily(?! dose)|od|nightly|(?:every|each) (?:morning|night|evening))(?! and))\b"
)


def changed_schedules(alignment: Alignment) -> Iterator[Flag]:
    claim, source = alignment.claim, alignment.source
    for drug, words in drug_orders(claim):
        # Further on, a schedule may be that of a blood test or of the next drug.
        words = [word for word in words[:LONGEST_ORDER] if word.phrase == drug.phrase]
        claimed = list(_doses_a_day(words))
        if any(_doses_a_day(claim.words[max(drug.position - 1, 0) : drug.position])):  # "weekly methotrexate"
            continue
        stated = [
            (source.statements[index], order)
            for index in source.sentences_with.get(drug.key, ())
            for other, order in drug_orders(source.statements[index])
            if other.key == drug.key and any(_doses_a_day(order))
        ]
        rates = [rate for _, order in stated for rate in _doses_a_day(order)]
        if len(claimed) != 1 or not stated or any(math.isclose(claimed[0], rate) for rate in rates):
            continue
        statement, order = stated[0]
        doses = {word.key for word in words if word.quantity and word.quantity.dimension not in ("", "day")}
        is_stepped = any(word.text in ("then", "actually") for word in order)
        if doses <= {word.key for word in order} and not is_stepped:  # another dose may be a day's total
            said = statement.text[order[0].start : order[-1].end]
            span = words[0].start, words[-1].end
            yield Flag("contrast", f"The source says “{said}”.", span, (statement.index,), conflict=said)


def drug_orders(statement: Statement) -> Iterator[tuple[Word, list[Word]]]:
    """Each drug, with the words from its name to the next drug's or the end of the clause."""
    drugs = {word.mention: word for word in reversed(statement.words) if word.mention and word.mention.kind == "drug"}
    starts = sorted(word.position for word in drugs.values())
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        drug = statement.words[start]
        yield drug, [word for word in statement.words[start:end] if word.clause == drug.clause]


def _doses_a_day(words: list[Word]) -> Iterator[float]:
    for schedule in _SCHEDULE.finditer(" ".join(word.text for word in words)):
        written = schedule["times"] or schedule["hours"] or "1"
        if count := int(written) if written.isdecimal() else _COUNTS.get(written):
            is_weekly = schedule["weekly"] or (schedule["period"] or "").startswith("week")
            yield 24 / count if schedule["hours"] else count / 7 if is_weekly else count
