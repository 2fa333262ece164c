"""Numbers that the source lacks, or gives with another unit or comparison sign."""

import math
import re
from collections.abc import Iterator

from summarizers.facts.quantities import Quantity
from summarizers.facts.source import Alignment
from summarizers.facts.verdict import Flag

_SHARE = re.compile(r"%|per ?cent|\b100\b|hundred", re.IGNORECASE)
_SIDE = {"<": -1, "≤": -1, "": 0, "≥": 1, ">": 1}


def changed_numbers(alignment: Alignment) -> Iterator[Flag]:
    claim = alignment.claim
    for word, quantity in claim.numbers:
        if quantity.loose or (word.mention and word.mention.id in alignment.source.concepts):
            continue
        anywhere = [other for other in alignment.source.quantities if quantity.same_value(other)]
        if not anywhere:
            if not any(_rounds_to(other, quantity) for found in alignment.evidence for _, other in found.numbers):
                yield Flag("number", f"The source does not give {claim.quote(word)}.", word.span, alignment.indexes[:1])
            continue
        stated = [
            (statement, other_word, other)
            for statement in alignment.evidence
            for other_word, other in statement.numbers
            if quantity.same_value(other) and not other.loose
        ]
        if not stated:
            if not any(map(quantity.same_unit, anywhere)):
                yield Flag("unit", f"The source does not give {claim.quote(word)} in this unit.", word.span)
            continue
        statement, other_word, other = stated[0]
        if not any(quantity.same_unit(other) for *_, other in stated):
            reason = f"The source says {statement.quote(other_word)}, not {claim.quote(word)}."
            yield Flag("unit", reason, word.span, (statement.index,))
        elif (
            quantity.dimension == "%"
            and not any(o.dimension == "%" for o in anywhere)
            and not _SHARE.search(statement.text)
        ):
            reason = f"The source gives {statement.quote(other_word)} as a count, not a percentage."
            yield Flag("unit", reason, word.span, (statement.index,))
        elif all(_SIDE[quantity.sign] * _SIDE[other.sign] < 0 for *_, other in stated):
            reason = f"The source says {other.sign} {other.value:g}, not {quantity.sign} {quantity.value:g}."
            yield Flag("sign", reason, word.span, (statement.index,))


def _rounds_to(exact: Quantity, claimed: Quantity) -> bool:
    """ "About 40%" may stand for 41.2%."""
    return claimed.rough and claimed.same_unit(exact) and math.isclose(claimed.value, exact.value, rel_tol=0.05)
