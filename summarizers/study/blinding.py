"""Which summary each rater sees under which letter."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random, SystemRandom

from summarizers.study.model import Case, Turn


def deal(cases: Sequence[Case], raters: int, rng: Random | None = None) -> list[tuple[Turn, ...]]:
    """A queue a rater. Each of n summaries gets each letter once among n raters, and once among n documents."""
    rng = rng or SystemRandom()
    alike = defaultdict(list)
    for number in _shuffled(len(cases), rng):
        alike[tuple(candidate.methods for candidate in cases[number].candidates)].append(number)
    orders = {}
    for line_up, numbers in alike.items():
        size = len(line_up)
        for start in range(0, len(numbers), size):
            square = _latin_square(size, rng)
            for offset, number in enumerate(numbers[start : start + size]):
                orders[number] = square[offset:] + square[:offset]
    # Shuffled anew, so that one document's order says nothing of the next's; shared, so that unfinished queues overlap.
    queue = _shuffled(len(cases), rng)
    return [tuple(Turn(n, orders[n][rater % len(orders[n])]) for n in queue) for rater in range(raters)]


def _latin_square(size: int, rng: Random) -> list[tuple[int, ...]]:
    rows, columns, symbols = (_shuffled(size, rng) for _ in range(3))
    return [tuple(symbols[(row + column) % size] for column in columns) for row in rows]


def _shuffled(count: int, rng: Random) -> list[int]:
    return rng.sample(range(count), count)
