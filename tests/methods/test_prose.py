import pytest

from summarizers import compare
from summarizers.facts import Checker
from summarizers.methods.analysis import Analysis
from summarizers.methods.bart.prompts import prompt
from summarizers.methods.generation import prose
from summarizers.methods.generation.passages import with_exchanges
from summarizers.methods.generation.writer import Passage
from summarizers.methods.summary import Request
from summarizers.text.parse import parse
from summarizers.text.samples import samples

NOTE = "Ward round\n71F w/ CAP, day 3.\nHgb 8.1, was 9.4.\nAllergies: latex\nPlan:\n- cont ceftriaxone\n- hold apixaban"


@pytest.mark.parametrize(
    ("sentence", "is_fragment"),
    [
        ("109 of 421 (25.9%) in the usual care group.", True),
        ("Some decreased range of motion.", True),
        ("The drain was removed on", True),
        ("Walking lowered glucose.", False),
        ("She denies fever.", False),
        ("CT shows a renal mass.", False),
    ],
)
def test_a_fragment_has_no_verb_or_no_end(sentence, is_fragment):
    assert prose.is_fragment(sentence) == is_fragment


@pytest.mark.parametrize(
    ("sentence", "dangles"),
    [
        ("This was due to warfarin.", True),
        ("These effects faded.", True),
        ("This randomised, open trial enrolled 80 adults.", False),
        ("This is a 60-year-old man with gout.", False),
        ("Theophylline was stopped.", False),
    ],
)
def test_a_sentence_dangles_if_it_points_at_another(sentence, dangles):
    assert prose.dangles(sentence) == dangles


def test_the_names_of_a_sentence_are_its_later_capitalised_words():
    assert prose.names("The council closed the exchange in London.") == {"london"}


def test_only_a_repeat_that_the_source_lacks_is_a_stutter():
    assert prose.stutters("She has knee pain and knee pain.", "She has knee pain.")
    assert not prose.stutters("He had had a fall.", "He had had a fall.")


def test_a_fused_sentence_is_traced_to_all_its_sources_through_shorthand():
    document = parse(NOTE)
    sources = Analysis(document).trace(
        "Apixaban is held, as hemoglobin is 8.1 in a woman with pneumonia.", range(len(document.sentences))
    )
    assert {document.sentences[index].text[:4] for index in sources} == {"71F ", "Hgb ", "hold"}


def test_the_prompt_explains_each_short_form_once_and_marks_what_must_be_said():
    document = parse(f"{NOTE}\n- repeat Hgb")
    held = next(index for index, sentence in enumerate(document.sentences) if "apixaban" in sentence.text)
    text = prompt(Request(document, 20), Passage(tuple(range(len(document.sentences))), 20), {}, {held})
    assert text.count("Hgb {hemoglobin}") == 1
    assert text.count("¶") == text.count("¶ hold apixaban") == 1


def test_a_question_is_read_with_its_answer():
    document = parse("Doctor: Hello there. Any chest pain?\nPatient: No. I came by bus.\nDoctor: Good.\nPatient: Yes.")
    assert [document.sentences[index].text for index in with_exchanges(document, [1])] == ["Any chest pain?", "No."]


@pytest.mark.parametrize(
    ("sample", "title", "is_true"),
    [
        ("discharge-summary", "Bleeding duodenal ulcer: a case report", False),
        ("case-report", "Euglycaemic diabetic ketoacidosis: a randomised controlled trial", False),
        ("case-report", "Euglycaemic diabetic ketoacidosis: a case report", True),
    ],
)
def test_the_check_knows_what_kind_of_text_it_reads(sample, title, is_true):
    assert Checker(parse(samples()[sample].text)).screen(title).supported == is_true


@pytest.mark.parametrize("sample", ["discharge-summary", "radiology-report"])
def test_no_model_calls_a_clinical_document_a_case_report(sample):
    for result in compare(samples()[sample].text, ["t5", "pg", "bart"], task="title", repair=False).results:
        assert result.text
        assert "case report" not in result.text.lower()
