import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.facts.quantities import find_quantities, spoken_quantities


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("12,500 and 0.50 and .05 and 3·5", [12500, 0.5, 0.05, 3.5]),
        ("two hundred and forty-one, then ninety eight point six", [241, 98.6]),
        ("two and a half", [2.5]),
        ("1.2 million", [1_200_000]),
        ("3-5 and (−0.4)", [3, 5, -0.4]),
        ("128/76", [128, 76]),
        ("HbA1c and CD4 for a patient, often", []),
    ],
)
def test_values(text, values):
    assert [quantity.value for quantity in find_quantities(text)] == values


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("25 μg", "25 micrograms", True),
        ("0.25 g", "250 mg", True),
        ("a year", "52 weeks", True),
        ("9 g/dL", "90 g/L", True),
        ("25 μg", "25 g", False),
        ("4 weeks", "1 month", False),
        ("9 mg/dL", "9 mg/L", False),
    ],
)
def test_amounts(one, other, same):
    assert find_quantities(one)[0].same_amount(find_quantities(other)[0]) == same


@pytest.mark.parametrize(
    ("text", "sign"), [("p<0.05", "<"), ("at least 3", "≥"), ("no more than 3", "≤"), ("65 years or older", "≥")]
)
def test_signs(text, sign):
    assert find_quantities(text)[0].sign == sign


def test_spoken_numbers():
    text = "one thirty eight over eighty"
    assert [quantity.value for quantity in spoken_quantities(text, find_quantities(text))] == [138]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**9), st.integers(0, 99))
def test_any_decimal_is_read_with_or_without_commas(whole, cents):
    for written in (f"{whole:,}.{cents:02}", f"{whole}.{cents:02}"):
        assert [q.value for q in find_quantities(f"Took {written} mg.")] == [float(f"{whole}.{cents:02}")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(["1", ",000", ".", "-", " ", "ſix", "İ", "mg", "/", "point", "ten"]) | st.text()))
def test_quantities_never_overlap(parts):
    text, position = "".join(parts), 0
    for quantity in find_quantities(text):
        assert position <= quantity.start < quantity.end <= len(text)
        position = quantity.end
