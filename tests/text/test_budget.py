from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers.text.budget import default_budget, fill, window


@pytest.mark.parametrize(("source", "budget"), [(3, 3), (250, 65), (4000, 255), (100_000, 500)])
def test_the_default_follows_the_source(source, budget):
    assert default_budget(source) == budget


def test_the_best_sentences_are_taken_when_they_fit():
    assert fill([30, 30, 35, 10, 10], 100, 999) == [0, 1, 2]


def test_a_sentence_that_would_overshoot_is_passed_over():
    assert fill([60, 70, 35], 100, 999) == [0, 2]


@given(st.lists(st.integers(1, 90), min_size=1, max_size=9), st.integers(1, 700))
def test_the_window_is_met_whenever_any_choice_meets_it(lengths, budget):
    low, high = window(budget)
    totals = {sum(chosen) for size in range(1, len(lengths) + 1) for chosen in combinations(lengths, size)}
    total = sum(lengths[index] for index in fill(lengths, budget, sum(lengths)))
    assert total > 0
    assert (low <= total <= high) == any(low <= possible <= high for possible in totals)
