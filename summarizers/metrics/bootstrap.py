"""Seeded bootstrap intervals and paired tests over per-document scores."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 2000
# With fewer rows, a percentile interval is much narrower than the 95% that it claims.
MIN_ROWS = 10
_DRAWS_PER_BATCH = 1_000_000
Key = TypeVar("Key")


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


class Difference(NamedTuple):
    mean: float
    low: float
    high: float
    p_value: float


class PairedTest(NamedTuple):
    documents: int
    difference: float
    low: float | None = None  # None from here on: too few documents
    high: float | None = None
    p_value: float | None = None
    p_holm: float | None = None


def mean_interval(values: ArrayLike, *, resamples: int = RESAMPLES, seed: int = 0) -> Interval | None:
    """The mean with its 95% percentile interval, or None under MIN_ROWS rows."""
    rows = _rows(values)
    return _interval(rows, _resampled_means(rows, resamples, seed)) if len(rows) >= MIN_ROWS else None


def paired_difference(first: ArrayLike, second: ArrayLike, *, resamples: int = RESAMPLES) -> Difference | None:
    """The mean of `first - second`, its 95% interval and a two-sided p-value, or None under MIN_ROWS rows."""
    left, right = _rows(first), _rows(second)
    if len(left) != len(right):
        raise ValueError(f"Paired scores differ in length: {len(left)} and {len(right)}.")
    if len(left) < MIN_ROWS:
        return None
    differences = left - right
    means = _resampled_means(differences, resamples, seed=0)
    # Reading p from the interval's own resamples keeps the two in step; adding one keeps it above zero.
    tail = min(int(np.sum(means <= 0)), int(np.sum(means >= 0)))
    return Difference(*_interval(differences, means), p_value=min(1.0, 2 * (tail + 1) / (resamples + 1)))


def all_pairs(gaps: Mapping[Key, ArrayLike], resamples_a_pair: int) -> dict[Key, PairedTest]:
    """Tests each pair of methods that has any per-document differences, and corrects for the number of tests."""
    # Holm multiplies the smallest possible p, 2 / resamples, by the number of pairs, so more pairs need more resamples.
    resamples, tests = max(RESAMPLES, resamples_a_pair * len(gaps)), {}
    for pair, values in gaps.items():
        if len(rows := _rows(values)):
            tested = paired_difference(rows, np.zeros(len(rows)), resamples=resamples)
            tests[pair] = PairedTest(len(rows), *tested) if tested else PairedTest(len(rows), float(rows.mean()))
    p_values = {pair: test.p_value for pair, test in tests.items() if test.p_value is not None}
    corrected = dict(zip(p_values, holm(list(p_values.values())), strict=True))
    return {pair: test._replace(p_holm=corrected.get(pair)) for pair, test in tests.items()}


def holm(p_values: Sequence[float]) -> list[float]:
    """P-values adjusted for multiple comparisons (Holm 1979), in the order given."""
    order = np.argsort(p_values)
    scaled = np.sort(p_values) * np.arange(len(order), 0, -1)
    return np.maximum.accumulate(scaled).clip(max=1)[order.argsort()].tolist()


def _rows(values: ArrayLike) -> NDArray[np.float64]:
    rows = np.asarray(values, dtype=np.float64)
    if rows.ndim != 1 or not np.isfinite(rows).all():
        raise ValueError("Scores must be one finite number a row.")
    return rows


def _resampled_means(rows: NDArray[np.float64], resamples: int, seed: int) -> NDArray[np.float64]:
    rng = np.random.default_rng(seed)
    batch = max(1, _DRAWS_PER_BATCH // len(rows))
    sizes = (min(batch, resamples - done) for done in range(0, resamples, batch))
    return np.concatenate([rng.choice(rows, (size, len(rows))).mean(axis=1) for size in sizes])


def _interval(rows: NDArray[np.float64], means: NDArray[np.float64]) -> Interval:
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(rows.mean()), float(low), float(high))
