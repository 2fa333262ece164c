"""Every method against every other, on the documents that both finished."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from summarizers.corpus.tally import CEILING, Tally
from summarizers.metrics.bootstrap import RESAMPLES, holm, paired_difference

LEVEL = 0.05
# Holm multiplies the smallest possible p, 2 / resamples, by the number of pairs. This keeps that well under LEVEL.
RESAMPLES_A_PAIR = 200


@dataclass(frozen=True)
class Pair:
    ahead: str
    behind: str
    metric: str
    documents: int
    difference: float
    low: float | None = None  # None from here on: too few documents
    high: float | None = None
    p_value: float | None = None
    p_holm: float | None = None

    @property
    def real(self) -> bool:
        return self.p_holm is not None and self.p_holm < LEVEL


def contenders(tally: Tally) -> list[str]:
    return [name for name, method in tally.methods.items() if method.scored and name != CEILING]


def pairs(tally: Tally, metric: str) -> list[Pair]:
    names = list(combinations(contenders(tally), 2))
    resamples = max(RESAMPLES, RESAMPLES_A_PAIR * len(names))
    found = [pair for both in names if (pair := _pair(tally, *both, metric, resamples))]
    adjusted = iter(holm([pair.p_value for pair in found if pair.p_value is not None]))
    return [pair if pair.p_value is None else replace(pair, p_holm=next(adjusted)) for pair in found]


def _pair(tally: Tally, first: str, second: str, metric: str, resamples: int) -> Pair | None:
    one, other = tally.methods[first], tally.methods[second]
    shared, in_one, in_other = np.intersect1d(one.scored, other.scored, assume_unique=True, return_indices=True)
    if not len(shared):
        return None
    higher, lower = np.asarray(one.scores[metric])[in_one], np.asarray(other.scores[metric])[in_other]
    if higher.mean() < lower.mean():
        first, second, higher, lower = second, first, lower, higher
    tested = paired_difference(higher, lower, resamples=resamples)
    if not tested:
        return Pair(first, second, metric, len(shared), float((higher - lower).mean()))
    return Pair(first, second, metric, len(shared), *tested)
