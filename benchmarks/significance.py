"""How often identical methods are told apart, and how often an interval holds the truth. Seeded, so figures repeat."""

from itertools import combinations

import numpy as np

from benchmarks.common import print_table
from summarizers.metrics.significance import LEVEL, all_pairs, mean_interval

METHODS, GAIN, DIFFERING = 5, 0.03, 1 / 3
# How to draw scores, their true mean, and their bounds.
KINDS = {
    "ROUGE": (lambda rng, shape: rng.beta(2, 8, shape), 0.2, (0, 1)),
    "Ratings": (lambda rng, shape: rng.choice([1, 2, 3, 4, 5], shape, p=[0.05, 0.05, 0.15, 0.3, 0.45]), 4.05, (1, 5)),
}


def simulate(kind: str, documents: int, ties: bool, runs: int) -> tuple[float, float, float]:
    """The share of runs with a false finding, and the coverage of a mean's and of a real difference's interval."""
    rng, (draw, truth, bounds) = np.random.default_rng(0), KINDS[kind]
    gain, counts = GAIN * (bounds[1] - bounds[0]), np.zeros(3)
    for _ in range(runs):
        differs = rng.random(documents) < (DIFFERING if ties else 1)
        scores = np.where(differs, draw(rng, (METHODS, documents)), draw(rng, documents))
        tests = all_pairs({(a, b): scores[a] - scores[b] for a, b in combinations(range(METHODS), 2)}, bounds)
        mean = mean_interval(scores[0], bounds)
        (gap,) = all_pairs({0: scores[0] - scores[1] + gain * differs}, bounds).values()
        counts += [
            any(test.p_holm < LEVEL for test in tests.values()),
            mean.low <= truth <= mean.high,
            gap.low <= gain * (DIFFERING if ties else 1) <= gap.high,
        ]
    return tuple(counts / runs)


if __name__ == "__main__":
    rows = []
    for documents in (10, 20, 50):
        for ties in (False, True):
            false, *covered = np.array([simulate(kind, documents, ties, 1000) for kind in KINDS]).T
            shares = false.max(), *(each.min() for each in covered)
            rows.append([documents, "yes" if ties else "no", *(f"{share:.1%}" for share in shares)])
    print_table(["Documents", "Ties", "False findings", "Coverage of a mean", "Coverage of a difference"], rows)
