import pytest

from summarizers.facts import Checker
from summarizers.facts.error_rates import error_rates
from summarizers.models.entailment import Probabilities
from summarizers.text.parse import parse

NOTE = """72F a/w L hip fx after GLF, s/p THR, now POD2.
PMH: HTN, T2DM. Brother has epilepsy.
Hgb 8.1 (10.4). CXR neg for PNA.
Gent d/c'd. Cont co-amox 625 mg TDS x5 days.
Drain: 120 ml Monday, 60 ml Tuesday.
Echo requested, not yet done. Ortho clinic 6/52."""


@pytest.fixture(scope="module")
def checker():
    return Checker(parse(NOTE))


@pytest.mark.parametrize(
    "claim",
    [
        "A 72-year-old woman broke her left hip in a fall.",
        "She has high blood pressure and type 2 diabetes.",
        "The chest X-ray showed no pneumonia.",
        "Gentamicin was stopped.",
        "She takes co-amoxiclav three times a day for five days.",
        "The drain gave 180 ml in total.",
        "She will be seen in the orthopaedic clinic in six weeks.",
        "Key findings:",
    ],
)
def test_shorthand_and_sums_support_their_plain_words(checker, claim):
    assert checker.check(claim).verdict == "supported"


@pytest.mark.parametrize(
    ("claim", "conflict"),
    [
        ("She has a right hip fracture.", "L hip"),
        ("She takes co-amoxiclav twice a day.", "TDS"),
        ("The chest X-ray showed pneumonia.", "neg for PNA"),
        ("An echocardiogram has been performed.", "not yet done"),
    ],
)
def test_a_contradiction_carries_the_words_that_conflict(checker, claim, conflict):
    verdict = checker.check(claim)
    assert (verdict.verdict, verdict.supported) == ("contradicted", False)
    assert any(flag.verdict == "contradicted" and conflict in flag.conflict for flag in verdict.flags)


@pytest.mark.parametrize("claim", ["She also has glaucoma.", "She lives in a bungalow.", "She was given warfarin."])
def test_what_the_source_does_not_say_is_only_unverified(checker, claim):
    verdict = checker.check(claim)
    assert (verdict.verdict, verdict.supported) == ("unverified", False)
    assert {(flag.verdict, flag.conflict) for flag in verdict.flags} == {("unverified", "")}


def test_a_lead_in_that_claims_something_is_checked(checker):
    assert not checker.check("She died after the following complications:").supported


@pytest.mark.parametrize("genre", ["note", "dialogue", "article", "other"])
def test_error_rates_lead_with_the_genre(genre):
    assert error_rates(genre)[0].genre == genre


@pytest.mark.parametrize(
    ("source", "claim", "supported"),
    [
        ("Plan: If lactate rises start meropenem.", "Start meropenem.", False),
        ("HOLD metformin, restart 4/2 if creatinine stable", "Restart metformin on 4/2.", False),
        ("Plan: Repeat potassium tomorrow, if K >6 call renal", "Repeat potassium tomorrow.", True),
        ("In a post hoc analysis of smokers, the drug reduced relapses.", "The drug reduced relapses.", False),
        ("INDICATION: R/o appendicitis. FINDINGS: The liver is normal.", "Appendicitis was ruled out.", False),
    ],
)
def test_a_condition_or_a_question_is_no_fact(source, claim, supported):
    assert Checker(parse(source)).check(claim).supported == supported


@pytest.mark.parametrize(
    ("sentence", "is_claim"),
    [
        ("Certainly!", False),
        ("Of course, here's a quick summary of the note.", False),
        ("Here is a summary of the trial:", False),
        ("I hope this helps!", False),
        ("Would you like me to turn this into a letter?", False),
        ("If you'd like, I can make it shorter.", False),
        ("Let me know if you have any other questions.", False),
        ("This is not medical advice.", False),
        ("Sure, she died.", True),
        ("No problem was found.", True),
        ("Let me know if it gets worse.", True),
        ("Let me know if you want more on the stroke.", True),
        ("If you'd like, I can explain why she was intubated.", True),
    ],
)
def test_a_chatbot_s_courtesies_claim_nothing(sentence, is_claim):
    doubter = Checker(parse(NOTE), lambda pairs: [Probabilities(0.0, 1.0, 0.0)] * len(pairs))
    assert doubter.check(sentence).supported != is_claim


@pytest.mark.parametrize(
    ("source", "claim", "errors"),
    [
        ("Hx ulcerative colitis, T1DM.", "The patient has type 2 diabetes.", 1),
        ("Doctor: Any fever or chills?\nPatient: None.", "She denies fever, chills or weight loss.", 1),
        ("Imp: L otitis media.", "She has right otitis media.", 1),
        ("Amoxicillin 500 mg for left otitis media.", "Amoxicillin 250 mg for right otitis media.", 2),
    ],
)
def test_each_error_gets_one_flag(source, claim, errors):
    assert len(Checker(parse(source)).check(claim).flags) == errors


def test_a_list_is_checked_entry_by_entry(checker):
    claim = "**History:**\n- Hypertension\n- Glaucoma\n- Type 2 diabetes\n"
    assert [claim[slice(*flag.span)] for flag in checker.check(claim).flags] == ["Glaucoma"]


def test_a_line_with_its_shorthand_spelt_out_is_a_copy():
    checker = Checker(parse("Plan:\n- Start rivaroxaban 15mg BD"), lambda pairs: pytest.fail("The model was asked."))
    assert checker.check("Plan: Start rivaroxaban 15 mg twice daily").supported
