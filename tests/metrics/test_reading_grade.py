import pytest
from hypothesis import given
from hypothesis import strategies as st
from readability import langdata

from summarizers.metrics.reading_grade import HIGHEST, LOWEST, reading_grade


@pytest.mark.parametrize(
    ("text", "sentences", "words", "syllables"),
    [
        ("The cat sat on the mat.", 1, 6, 6),
        ("Dr. Lee saw him. He is better.", 2, 7, 9),
        ("1. Rest the leg\n2. Take 2.5 mg", 2, 6, 6),
        ("Abdominal surgery was interrupted.", 1, 4, 12),
    ],
)
def test_it_is_the_published_formula(text, sentences, words, syllables):
    assert reading_grade(text) == pytest.approx(0.39 * words / sentences + 11.8 * syllables / words - 15.59)


def test_no_word_of_the_text_is_kept():
    reading_grade("Mrs Quellingford fell.")
    assert "quellingford" not in langdata.fallback_cache


@given(st.text())
def test_any_text_has_a_grade_within_the_bounds_or_none(text):
    grade = reading_grade(text)
    assert grade is None or LOWEST - 1e-9 <= grade <= HIGHEST
