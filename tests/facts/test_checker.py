from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.facts import Checker
from summarizers.models.entailment import Probabilities
from summarizers.text.parse import parse

SOURCE = """We gave erenumab 70 mg or topiramate to 1,150 adults with migraine.
Tingling affected 3% of the erenumab group and 28% of the topiramate group (p < 0.01).
Constipation was more common with erenumab than with topiramate. Erenumab reduced attacks by 4 days a month.
Sleep scores were better with erenumab, but the difference was not significant. No participant had a seizure.
One man had a cyst in the left kidney. His rash may have been caused by topiramate.
Serum interferon-γ was stable. One woman had a HER2-negative carcinoma. A sprained wrist healed within 3 weeks.
Her cough, which lasted all winter, was treated with codeine. She takes ramipril for hypertension.

Family history:
- Glaucoma
"""
FILLER = " ".join(f"Site number {site} returned its forms to the office by post." for site in range(200, 600))


@pytest.fixture(scope="module", params=["alone", "buried"])
def checker(request):
    return Checker(parse(SOURCE if request.param == "alone" else f"{FILLER}\n\n{SOURCE}"))


@pytest.mark.parametrize(
    ("claim", "kind", "doubtful"),
    [
        ("We gave erenumab to 1,510 adults.", "number", "1,510"),
        ("We gave erenumab 70 g.", "unit", "70 g"),
        ("Tingling affected 3% of the erenumab group (p > 0.01).", "sign", "0.01"),
        ("We gave propranolol to adults.", "term", "propranolol"),
        ("We gave zorbelimab to adults.", "term", "zorbelimab"),
        ("One man had a cyst in the right kidney.", "contrast", "right"),
        ("Serum interferon-α was stable.", "contrast", "α"),
        ("One woman had a HER2+ carcinoma.", "contrast", "+"),
        ("Sleep scores were significantly better with erenumab.", "significance", "significantly"),
        ("His rash was caused by topiramate.", "hedge", "caused by topiramate"),
        ("Glaucoma", "heading", "Glaucoma"),
    ],
)
def test_rules_point_at_the_doubtful_words(checker, claim, kind, doubtful):
    verdict = checker.screen(claim)
    assert not verdict.supported and verdict.score < 0.5
    assert (kind, doubtful) in [(flag.kind, claim[slice(*flag.span)]) for flag in verdict.flags if flag.span]


@pytest.mark.parametrize(
    "claim",
    [
        "Tingling affected 28% of the erenumab group.",
        "She takes codeine for hypertension.",
        "A participant had a seizure.",
        "Erenumab increased attacks by 4 days a month.",
        "Tingling was more common with erenumab than with topiramate.",
        "Constipation was more common with topiramate than with erenumab.",
    ],
)
def test_the_model_finds_what_conflicts_in_the_sources_own_words(checker, claim):
    verdict = checker.check(claim)
    assert verdict.verdict == "contradicted" and verdict.score < 0.5
    assert verdict.flags[0].conflict in SOURCE


@pytest.mark.parametrize(
    "claim",
    [
        "We gave Topamax or erenumab to 1150 adults.",
        "Tingling affected twenty-eight percent of the topiramate group.",
        "Constipation was less common with topiramate than with erenumab.",
        "Nobody had a seizure.",
        "A sprained wrist healed within 21 days.",
        "Her cough was treated with codeine.",
        "2. She takes ramipril for high blood pressure.",
        "There is a family history of glaucoma.",
        "One woman had cancer.",
    ],
)
def test_faithful_rewording_raises_no_alarm(checker, claim):
    verdict = checker.check(claim)
    assert verdict.supported and verdict.score >= 0.5 and not verdict.flags


def test_a_spliced_sentence_is_failed_with_the_borrowed_words(checker):
    claim = "Her cough healed within 3 weeks."
    (flag,) = checker.check(claim).flags
    assert (flag.kind, claim[slice(*flag.span)]) == ("attribution", "healed within 3 weeks")


def test_the_model_finds_what_rules_cannot(checker):
    claim = "The participants were paid for their travel."
    assert checker.screen(claim).supported
    assert [flag.kind for flag in checker.check(claim).flags] == ["entailment"]


def test_whole_copies_skip_the_model():
    def model(pairs):
        raise AssertionError(pairs)

    document = parse(SOURCE)
    claims = [sentence.quoted for sentence in document.sentences]
    verdicts = Checker(document, model).check_claims(claims)
    assert all(verdict.supported for verdict in verdicts)
    assert [verdict.evidence[0] for verdict in verdicts] == list(range(len(document.sentences)))


def test_spans_of_a_longer_claim_are_offsets_into_it(checker):
    claim = "No participant had a seizure. We gave erenumab 75 mg."
    assert [claim[slice(*flag.span)] for flag in checker.check(claim).flags] == ["75 mg"]


def test_threads_agree(checker):
    claims = ["Nobody had a seizure.", "The participants were paid.", "One woman had cancer."] * 2
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(checker.check, claims)) == list(map(checker.check, claims))


def test_an_empty_source_supports_nothing():
    assert not Checker(parse("")).check("She is well.").supported


texts = st.lists(
    st.sampled_from([*SOURCE.split(), *"(),;:+-?\n", "respectively", *["n't", "if", "BD", "2/52", "w/", "vs", "total"]])
    | st.text(max_size=4)
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(texts.map(" ".join), texts.map(" ".join))
def test_flags_stay_inside_the_claim_and_the_source(source, claim):
    document = parse(f"{source} {claim[::-1]}\n{SOURCE}")
    checker = Checker(document, lambda pairs: [Probabilities(0.0, 0.0, 1.0)] * len(pairs))
    for flag in checker.check_claims([claim])[0].flags:
        assert flag.span is None or 0 <= flag.span[0] < flag.span[1] <= len(claim)
        assert all(0 <= index < len(document.sentences) for index in flag.evidence)
