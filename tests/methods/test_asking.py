import pytest

from summarizers import compare
from summarizers.methods.asking import explicit_questions
from summarizers.methods.t5.questions import own_opening
from summarizers.text.parse import parse


@pytest.mark.parametrize(
    ("before", "question", "after", "opening"),
    [
        ("Hello doctor, hope you are well? I have a dry cough.", "should i stop ramipril?", "Thanks, Jo", "Should I"),
        ("good morning. my mum fell yesterday.", "does she need an x ray.", "thank you", ""),
        ("Hi there! Quick question. He ate a coin.", "Do we have to go to hospital?", "Cheers", "Do we have to"),
        ("My ankles are swollen. Can you help?", "Is it safe to fly?", "Any ideas?", ""),
    ],
)
def test_the_explicit_question_wins(before, question, after, opening):
    message = f"{before} {question} {after}"
    assert compare(message, ["textrank"], task="question")["textrank"].text == question
    assert own_opening(parse(message)) == opening


def test_a_message_that_asks_nothing_gives_its_statement():
    result = compare("hiya, how are you? my wound is oozing. pls help", ["textrank"], task="question")["textrank"]
    assert result.text == "my wound is oozing."


def test_a_clinicians_questions_are_not_the_patients():
    assert explicit_questions(parse("Doctor: Any fever?\nPatient: No.\nDoctor: Any cough?\nPatient: A dry one.")) == []
