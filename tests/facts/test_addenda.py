import pytest

from summarizers.facts import Checker
from summarizers.text.parse import parse

REPORT = """SURGICAL PATHOLOGY
DIAGNOSIS: Adenocarcinoma of the sigmoid colon, 32 mm. Margins negative. Lymph nodes negative (0/14).
ADDENDUM (16:20): Deeper levels show metastatic carcinoma in 2 of 14 lymph nodes.
ADDENDUM (17:05): Oncology has been told."""


@pytest.fixture(scope="module")
def checker():
    return Checker(parse(REPORT))


@pytest.mark.parametrize("claim", ["The lymph nodes are negative.", "DIAGNOSIS: Lymph nodes negative (0/14)."])
def test_a_line_that_an_addendum_undoes_fails_even_if_it_is_copied(checker, claim):
    verdict = checker.check(claim)
    assert not verdict.supported
    assert "2 of 14" in verdict.flags[0].reason


@pytest.mark.parametrize(
    "claim",
    [
        "The margins are negative.",
        "It is a 32 mm adenocarcinoma of the sigmoid colon.",
        "An addendum reports metastatic carcinoma in 2 of 14 lymph nodes.",
    ],
)
def test_the_addendum_and_the_rest_of_the_report_pass(checker, claim):
    assert checker.check(claim).flags == ()
