"""How a claim's number may follow from the source's: by rounding, a change of unit or one simple sum."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import combinations, permutations, product
from typing import NamedTuple

from summarizers.facts.quantities import Quantity
from summarizers.facts.source import Alignment

Operand = tuple[str, Quantity]  # as written, and its value

MOST_OPERANDS = 12  # among more, some sum fits by chance
# From one dimension's base unit to another's.
_CONVERSIONS: dict[tuple[str, str], Callable[[float], float]] = {
    ("lb", "g"): lambda pounds: pounds * 453.59,
    ("g", "lb"): lambda grams: grams / 453.59,
    ("inch", "m"): lambda inches: inches * 0.0254,
    ("m", "inch"): lambda metres: metres / 0.0254,
    ("°f", "°c"): lambda degrees: (degrees - 32) / 1.8,
    ("°c", "°f"): lambda degrees: degrees * 1.8 + 32,
}
_ADDS = re.compile(r"\b(?:total|in all|altogether|combined|together|overall|sum|both|all|of)|\b(?:a|per|each) day\b")
_SUBTRACTS = re.compile(
    r"\b(?:by|differ|more|less|fewer|than|los[ts]|gain|net|balance|remain|other|rest|points?|drop|fall|rise|later"
    r"|increase|decrease|reduction|down|up|not|after|before|lasted|took|stay)"
)
_MULTIPLIES = re.compile(r"\b(?:total|in all|altogether|daily|(?:a|per|each) (?:day|week|dose)|24 hours|pack.years?)")


class Derivation(NamedTuple):
    working: str  # in words that the entailment model can read
    sentence: int  # the last one that it draws on


def derivation(alignment: Alignment, claimed: Quantity) -> Derivation | None:
    """From one sentence if possible, and from numbers with units. Whether it makes sense is for the model to say."""
    claim, evidence = alignment.claim, list(dict.fromkeys(alignment.evidence + alignment.candidates[:2]))
    result = next(word.text for word, quantity in claim.numbers if quantity is claimed)
    for statements, needs_unit in product([*([one] for one in evidence), evidence], (True, False)):
        numbers = [(word.text, quantity) for statement in statements for word, quantity in statement.numbers]
        operands = [(text, q) for text, q in numbers if not q.loose or text in ("twice", "half", "one")][:MOST_OPERANDS]
        for working, value in _workings(claim.text.lower(), claimed, operands, needs_unit):
            if _rounds_to(value, claimed):
                about = "about " if claimed.rough else ""
                return Derivation(f"{working} is {about}{result}", max(one.index for one in statements))
    return None


def _workings(claim: str, claimed: Quantity, operands: list[Operand], needs_unit: bool) -> Iterator[tuple[str, float]]:
    """Each with its result in the claim's unit."""
    alike = []
    for text, quantity in operands:
        if convert := _CONVERSIONS.get((quantity.dimension, claimed.dimension)):
            yield text, convert(quantity.value * quantity.size) / claimed.size
        elif quantity.dimension == claimed.dimension:
            alike.append((text, quantity.value * quantity.size / claimed.size))
        elif not needs_unit and not (quantity.dimension and claimed.dimension):
            is_millilitres = claimed.dimension == "l" and claimed.size == 1 and quantity.value >= 100
            alike.append((text, quantity.value / 1000 if is_millilitres else quantity.value))
    # "3 days" is no rounding of 2.6 days or of 20 days' 2.9 weeks, unless it says so.
    yield from ((text, value) for text, value in alike if claimed.rough or claimed.value >= 10 or claimed.value % 1)
    if _ADDS.search(claim):
        for terms in (*combinations(alike, 2), *zip(alike, alike[1:], alike[2:], strict=False)):
            yield f"in total, {' plus '.join(text for text, _ in terms)}", sum(value for _, value in terms)
    if _SUBTRACTS.search(claim):
        for (first, before), (second, after) in combinations(alike, 2):
            yield f"the difference between {first} and {second}", abs(before - after)
    if _MULTIPLIES.search(claim) or claimed.rough:
        for text, value in alike:
            for other_text, other in operands:
                if other.dimension == "day" and 0 < other.value * other.size < 1:
                    yield f"in total a day, {text} every {other_text}", value / (other.value * other.size)
                elif other.dimension in ("", "day") and other_text != text:
                    yield f"in total, {text} times {other.value:g}", value * other.value
    if claimed.dimension == "%":
        for (part, one), (whole, other) in permutations(operands, 2):
            if 0 < one.value < other.value and one.same_unit(other):
                yield f"{part} of {whole}", 100 * one.value / other.value
                if _SUBTRACTS.search(claim):
                    yield f"the fall from {whole} to {part}", 100 - 100 * one.value / other.value


def _rounds_to(value: float, claimed: Quantity) -> bool:
    """To as many decimals as the claim gives. "About 40%" may stand for 41.2%."""
    decimals = len(f"{claimed.value:g}".partition(".")[2])
    near = abs(value - claimed.value) <= 0.5 * 10**-decimals and math.isclose(value, claimed.value, rel_tol=0.05)
    return near or (claimed.rough and math.isclose(value, claimed.value, rel_tol=0.07))
