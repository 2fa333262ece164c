import pytest

from summarizers.facts import Checker
from summarizers.facts.rules.questions import is_question
from summarizers.knowledge.misspellings import corrected, respells
from summarizers.text.parse import parse

MESSAGE = (
    "Hi, I take metroprolol 50 mg and hydralazine. I don't have diabetes. My left ankle has been swollen for a week. "
    "I can't find anything about gout. Could it be the tablets?"
)


@pytest.mark.parametrize(
    ("question", "kind"),
    [
        ("Can metoprolol cause a swollen left ankle?", None),
        ("Where can I find information on gout?", None),
        ("What are the treatments for a swollen ankle?", None),
        ("Can metoprolol 500 mg cause a swollen ankle?", "number"),
        ("Can hydroxyzine cause a swollen ankle?", "term"),
        ("Why is my right ankle swollen?", "contrast"),
        ("How is my diabetes treated?", "negation"),
        ("How do I renew a parking permit?", "entailment"),
    ],
)
def test_what_a_question_takes_for_granted_is_checked(question, kind):
    verdict = Checker(parse(MESSAGE)).check(question)
    assert (verdict.flags[0].kind if verdict.flags else None) == kind


@pytest.mark.parametrize(
    "text",
    ["Aspirin halved deaths, did it not?", "What a day. He died?", "Is it gout? Or not?", "How it works", "Is ?"],
)
def test_a_statement_does_not_pass_for_a_question(text):
    assert not is_question(text)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Pnuemonia", "pneumonia"),
        ("azithomycin", "azithromycin"),
        ("storing", None),
        ("pneumoniae", None),
        ("hydralazine", None),
        ("gowt", None),
    ],
)
def test_only_a_mistyped_name_is_corrected(typed, meant):
    assert corrected(typed) == meant


@pytest.mark.parametrize(
    ("word", "typed"), [("hyperthyroidism", "hypothyrodism"), ("snoring", "storing"), ("prednisolone", "prednisone")]
)
def test_another_word_is_no_respelling(word, typed):
    assert not respells(word, [typed])
