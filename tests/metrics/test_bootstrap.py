import tracemalloc

import numpy as np
import pytest

from summarizers.metrics.bootstrap import MIN_ROWS, holm, mean_interval, paired_difference


def standard_noise(rows: int) -> np.ndarray:
    noise = np.random.default_rng(1).normal(size=rows)
    return (noise - noise.mean()) / noise.std()


def test_interval_of_a_fair_coin_has_the_binomial_quantiles():
    assert mean_interval([0, 1] * 50, resamples=20_000) == pytest.approx((0.5, 0.4, 0.6))


def test_the_seed_decides_the_interval():
    values = standard_noise(30)
    assert mean_interval(values) == mean_interval(values) != mean_interval(values, seed=1)


@pytest.mark.parametrize(("z", "p_value"), [(1, 0.317), (1.96, 0.05), (-1.96, 0.05)])
def test_paired_difference_matches_normal_theory(z, p_value):
    error = 1 / 20
    # The spread between documents dwarfs the difference, so only a paired test can find it.
    baseline = np.linspace(0, 100, 400)
    result = paired_difference(baseline + standard_noise(400) + z * error, baseline, resamples=10_000)
    assert result[:3] == pytest.approx((z * error, (z - 1.96) * error, (z + 1.96) * error), abs=0.004)
    assert result.p_value == pytest.approx(p_value, rel=0.15)


def test_equal_scores_do_not_differ():
    assert paired_difference(range(20), range(20)) == (0, 0, 0, 1)


def test_p_is_never_zero():
    assert paired_difference(range(1, 21), range(20), resamples=999) == (1, 1, 1, 0.002)


@pytest.mark.parametrize("rows", [0, 1, MIN_ROWS - 1])
def test_too_few_rows_give_none(rows):
    assert mean_interval([1] * rows) is None
    assert paired_difference([1] * rows, [0] * rows) is None


@pytest.mark.parametrize(("second", "message"), [([1], "differ in length"), ([float("nan")] * 20, "finite")])
def test_bad_scores_are_refused(second, message):
    with pytest.raises(ValueError, match=message):
        paired_difference([1] * 20, second)


def test_memory_is_bounded_on_a_large_corpus():
    values = standard_noise(100_000)
    tracemalloc.start()
    try:
        interval = mean_interval(values, resamples=205)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 40_000_000
    assert interval.high == pytest.approx(1.96 / 100_000**0.5, rel=0.3)


@pytest.mark.parametrize(
    ("p_values", "adjusted"),
    [([], []), ([0.04], [0.04]), ([0.01, 0.04, 0.03, 0.005], [0.03, 0.06, 0.06, 0.02]), ([0.6, 0.7], [1, 1])],
)
def test_holm(p_values, adjusted):
    assert holm(p_values) == pytest.approx(adjusted)
