from summarizers.facts import Checker
from summarizers.text.parse import parse

NOTE = [
    "He came in with a swollen ankle.",
    "He is allergic to penicillin.",
    "Amlodipine was stopped.",
    "He takes atorvastatin at night.",
    "Follow up in 2 weeks.",
]


def notes(source, summary):
    return Checker(parse(source)).notes(summary)


def test_a_note_s_omissions():
    found = notes(" ".join(NOTE), NOTE[:1])
    assert [(flag.kind, flag.evidence) for flag in found] == [("omission", (index,)) for index in (1, 2, 4)]


def test_omissions_may_be_made_good_in_other_words():
    summary = ["Penicillin allergy.", "Norvasc was discontinued.", "Review in two weeks."]
    assert notes(" ".join(NOTE), summary) == []


def test_no_allergy_is_no_omission():
    assert notes("He has a cough. No known allergies.", ["He has a cough."]) == []


def test_articles_may_omit_anything():
    assert notes(f"Case presentation\n\n{' '.join(NOTE)}\n\nDiscussion\n\nSwelling is common.", NOTE[:1]) == []


def test_lost_context():
    source = ["Weight fell with the diet.", "This was not seen among controls."]
    (flag,) = notes(" ".join(source), source[1:])
    assert (flag.kind, flag.sentence, flag.span, flag.evidence) == ("context", 0, (0, 4), (0, 1))
    assert notes(" ".join(source), source) == []
