import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks.significance import KINDS, simulate
from summarizers.metrics.significance import LEVEL, MIN_ROWS, all_pairs, holm, mean_interval, sign_flip_p


def standard_noise(rows: int) -> np.ndarray:
    noise = np.random.default_rng(1).normal(size=rows)
    return (noise - noise.mean()) / noise.std()


def paired(differences):
    return all_pairs({"pair": differences}, (0, 1))["pair"]


@pytest.mark.parametrize(
    ("differences", "p_value"), [([0.1] * 4 + [0] * 8, 0.125), ([0] * 12, 1), ([-0.3] * 10, 2 / 1024)]
)
def test_p_is_exact_for_few_documents(differences, p_value):
    assert paired(differences).p_value == p_value


@given(st.lists(st.integers(-6, 6), min_size=2, max_size=7))
def test_p_is_scipys(tenths):
    expected = stats.permutation_test((tenths,), np.sum, permutation_type="samples").pvalue
    assert sign_flip_p(np.array(tenths) / 10) == pytest.approx(expected)


@pytest.mark.parametrize(("z", "p_value"), [(1, 0.317), (1.96, 0.05), (-1.96, 0.05)])
def test_many_documents_give_what_normal_theory_does(z, p_value):
    error = 0.1 / 100
    test = paired(0.1 * standard_noise(10_000) + z * error)
    assert test[1:4] == pytest.approx((z * error, (z - 1.96) * error, (z + 1.96) * error), abs=error / 10)
    assert test.p_value == pytest.approx(p_value, rel=0.15)


def test_p_is_never_zero():
    assert sign_flip_p([1] * 40, flips=999) == 0.001


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("documents", [10, 20, 50])
def test_identical_methods_are_rarely_told_apart_and_intervals_hold_their_level(kind, documents, ties):
    false_findings, *coverage = simulate(kind, documents, ties, runs=150)
    assert false_findings <= 0.06
    assert min(coverage) >= 0.92


@pytest.mark.parametrize("documents", [10, 20, 50])
def test_a_win_rates_interval_holds_its_level_at_every_rate(documents):
    intervals = [mean_interval(np.arange(documents) < wins, (0, 1)) for wins in range(documents + 1)]
    for rate in np.linspace(0.01, 0.99, 99):
        covering = [wins for wins, (_, low, high) in enumerate(intervals) if low <= rate <= high]
        assert stats.binom.pmf(covering, documents, rate).sum() >= 0.92


def test_scores_that_never_vary_claim_no_certainty():
    assert mean_interval([0] * 10, (0, 1)) == pytest.approx((0, *stats.binomtest(0, 10).proportion_ci()))


@given(st.lists(st.integers(-3, 10), min_size=MIN_ROWS, max_size=13), st.sampled_from([-10, 10]))
def test_an_interval_never_contradicts_its_test(tenths, divisor):
    test = paired(np.array(tenths) / divisor)
    assert -1 <= test.low <= test.difference <= test.high <= 1
    assert test.low * test.high >= 0 if test.p_value < LEVEL else test.low <= 0 <= test.high


@pytest.mark.parametrize("rows", [1, MIN_ROWS - 1])
def test_too_few_rows_get_no_interval_and_no_test(rows):
    assert mean_interval([1] * rows, (0, 1)) is None
    assert paired([1] * rows) == (rows, 1, None, None, None, None)


def test_bad_scores_are_refused():
    with pytest.raises(ValueError, match="finite"):
        paired([float("nan")] * 20)


def test_memory_is_bounded_on_a_large_corpus():
    values = standard_noise(100_000)
    tracemalloc.start()
    try:
        assert sign_flip_p(values, flips=205) > 0.9
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 40_000_000


@pytest.mark.parametrize(
    ("p_values", "adjusted"),
    [([], []), ([0.04], [0.04]), ([0.01, 0.04, 0.03, 0.005], [0.03, 0.06, 0.06, 0.02]), ([0.6, 0.7], [1, 1])],
)
def test_holm(p_values, adjusted):
    assert holm(p_values) == pytest.approx(adjusted)
