"""Intervals for a mean, and paired sign-flip tests, over per-document scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

LEVEL = 0.05
MIN_ROWS = 10
FLIPS, FLIPS_A_PAIR = 10_000, 200
STATISTICS = (
    "95% t intervals over documents, each end with one more extreme score; paired sign-flip permutation tests, "
    f"exact or with at least {FLIPS} flips from seed 0; Holm-corrected"
)
_SIGNS_PER_BATCH = 1_000_000
Key = TypeVar("Key")
Bounds = tuple[float, float]  # the lowest and highest that a score can be


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


class PairedTest(NamedTuple):
    documents: int
    difference: float
    low: float | None = None  # None from here on: too few documents
    high: float | None = None
    p_value: float | None = None
    p_holm: float | None = None


def mean_interval(values: ArrayLike, bounds: Bounds) -> Interval | None:
    """The mean with its 95% interval, or None under MIN_ROWS rows.

    Student's interval is too narrow for skewed or tied scores, as a small sample tends to lack the rare ones. So each
    end is Student's with one more score on its side, as far out as the farthest that was seen.
    """
    from scipy.special import stdtrit

    rows = _rows(values)
    if len(rows) < MIN_ROWS:
        return None
    mean, sides = float(rows.mean()), np.array([-1, 1])
    if np.ptp(rows) < 1e-12:  # nothing tells the spread, but only so many documents can differ unseen (Clopper-Pearson)
        ends = mean + (np.array(bounds) - mean) * (1 - (LEVEL / 2) ** (1 / len(rows)))
    else:
        extremes = np.clip(mean + sides * np.abs(rows - mean).max(), *bounds)
        padded = np.array([np.append(rows, extreme) for extreme in extremes])
        errors = padded.std(axis=1, ddof=1) / np.sqrt(len(rows) + 1)
        ends = padded.mean(axis=1) + sides * stdtrit(len(rows), 1 - LEVEL / 2) * errors
    return Interval(mean, *np.clip(ends, *bounds).tolist())


def sign_flip_p(differences: ArrayLike, flips: int = FLIPS) -> float:
    """How often the differences, with random signs, sum to as much either way. Exact if `flips` covers every pattern.

    `scipy.stats.permutation_test` gives the same, but takes 25 times as long, and a corpus has hundreds of tests.
    """
    rows = _rows(differences)
    rows = rows[rows != 0]  # a tie has no sign to flip
    observed = abs(rows.sum()) - 1e-12 * np.abs(rows).sum()  # equal sums may round differently

    def as_large(flipped: NDArray) -> int:
        return int(np.count_nonzero(np.abs(rows.sum() - 2 * (flipped @ rows)) >= observed))

    if (patterns := 2 ** len(rows)) <= flips:
        return as_large(np.arange(patterns)[:, None] >> np.arange(len(rows)) & 1) / patterns
    rng, batch = np.random.default_rng(0), max(1, _SIGNS_PER_BATCH // len(rows))
    sizes = (min(batch, flips - done) for done in range(0, flips, batch))
    # The observed signs count as one more pattern, which keeps p valid and above zero.
    return (1 + sum(as_large(rng.integers(2, size=(size, len(rows)), dtype=bool)) for size in sizes)) / (1 + flips)


def all_pairs(gaps: Mapping[Key, ArrayLike], bounds: Bounds) -> dict[Key, PairedTest]:
    """Tests each pair of methods that has any per-document differences, and corrects for the number of tests."""
    # Holm multiplies the smallest possible p, 1 / flips, by the number of pairs, so more pairs need more flips.
    flips, span = max(FLIPS, FLIPS_A_PAIR * len(gaps)), bounds[1] - bounds[0]
    tests = {pair: _paired(rows, span, flips) for pair, values in gaps.items() if len(rows := _rows(values))}
    p_values = {pair: test.p_value for pair, test in tests.items() if test.p_value is not None}
    corrected = dict(zip(p_values, holm(list(p_values.values())), strict=True))
    return {pair: test._replace(p_holm=corrected.get(pair)) for pair, test in tests.items()}


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for multiple comparisons (Holm 1979), in the order given."""
    order = np.argsort(p_values)
    scaled = np.sort(p_values) * np.arange(len(order), 0, -1)
    return np.maximum.accumulate(scaled).clip(max=1)[order.argsort()].tolist()


def shown_p(p_value: float) -> str:
    return "<0.001" if p_value < 0.001 else f"{p_value:.3f}"


def _paired(rows: NDArray[np.float64], span: float, flips: int) -> PairedTest:
    if not (interval := mean_interval(rows, (-span, span))):
        return PairedTest(len(rows), float(rows.mean()))
    (mean, low, high), p_value = interval, sign_flip_p(rows, flips)
    # The test alone decides whether the interval crosses zero, so that the two never contradict each other.
    if p_value >= LEVEL:
        low, high = min(low, 0.0), max(high, 0.0)
    else:
        low, high = (max(low, 0.0), high) if mean > 0 else (low, min(high, 0.0))
    return PairedTest(len(rows), mean, low, high, p_value)


def _rows(values: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(values, dtype=np.float64)
    if rows.ndim != 1 or not np.isfinite(rows).all():
        raise ValueError("Scores must be one finite number a row.")
    return rows
