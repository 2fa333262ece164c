"""The word budget that every method is held to, and the one way of filling it with whole sentences."""

import math
from collections.abc import Sequence

TOLERANCE = 0.15
LONGEST_DEFAULT = 500
_LOOKAHEAD = 512  # a gap of more words than this can always be filled later


def default_budget(source_words: int) -> int:
    """About 60 words for an abstract and 250 for a 4,000-word report."""
    return min(source_words, LONGEST_DEFAULT, max(20, 5 * round(0.8 * math.sqrt(source_words))))


def window(budget: int) -> tuple[int, int]:
    return math.ceil(budget * (1 - TOLERANCE)), math.floor(budget * (1 + TOLERANCE))


def fill(lengths: Sequence[int], budget: int, ceiling: int) -> list[int]:
    """Which sentences to keep, given their lengths from best to worst. At least one; otherwise within `ceiling` words.

    A sentence is passed over only if taking it would make the budget's window unreachable.
    """
    # Bit n of reachable[i] says that some of the sentences from i on add up to n words.
    reachable = [1]
    for length in reversed(lengths):
        reachable.append((reachable[-1] | reachable[-1] << length) & ((2 << _LOOKAHEAD) - 1))
    reachable.reverse()

    low, high = window(budget)
    low, high = min(low, ceiling, sum(lengths)), min(high, ceiling)
    if high <= _LOOKAHEAD and not _any_between(reachable[0], low, high):
        totals = [total for total in range(1, min(ceiling, _LOOKAHEAD) + 1) if reachable[0] >> total & 1]
        low = high = min(totals, key=lambda total: abs(total - budget), default=min(lengths, default=0))

    kept, total = [], 0
    for index, length in enumerate(lengths):
        if total >= low and (total + length > high or abs(total + length - budget) >= abs(total - budget)):
            break
        missing, room = low - total - length, high - total - length
        if room > _LOOKAHEAD or _any_between(reachable[index + 1], missing, room):
            kept.append(index)
            total += length
    return kept


def _any_between(totals: int, low: int, high: int) -> bool:
    return high >= 0 and bool((totals & ((2 << high) - 1)) >> max(low, 0))
