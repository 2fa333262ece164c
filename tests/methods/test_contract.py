"""What holds for every method, with the real models."""

import re

import pytest

from summarizers import compare
from summarizers.methods.generation.writer import can_end
from summarizers.methods.registry import METHODS, offered
from summarizers.text.budget import window
from summarizers.text.samples import samples

BUDGETED = [name for name in offered("summary") if name != "bart-stock"]
ABSTRACTIVE = [name for name in BUDGETED if METHODS[name].family == "abstractive"]


@pytest.fixture(
    scope="module",
    params=[("trial-report", 250), ("discharge-summary", None), ("abstract", 200), ("radiology-report", 50)],
    ids=str,
)
def comparison(request):
    name, words = request.param
    return compare(samples()[name].text, BUDGETED, words=words, reference=samples()[name].reference)


def test_every_summary_meets_the_budget(comparison):
    low, high = window(comparison.request.words)
    assert {r.method: r.error or r.words for r in comparison.results if not low <= r.words <= high} == {}


def test_extracts_are_source_sentences_in_order(comparison):
    for result in comparison.results:
        if result.family == "extractive":
            selected = list(result.summary.selected)
            assert selected == sorted(set(selected))
            sentences = [comparison.document.sentences[index] for index in selected]
            assert [part.text for part in result.summary.sentences] == [sentence.quoted for sentence in sentences]
            assert all(sentence.text.rstrip(":.") in result.text for sentence in sentences)


def test_written_sentences_are_whole_distinct_traced_and_pass_the_check(comparison):
    for name in ABSTRACTIVE:
        statements = comparison[name].summary.statements
        assert len({statement.text for statement in statements}) == len(statements)
        assert all(s.sources and (s.quoted or can_end(s.text)) and "<unknown>" not in s.text for s in statements)
        assert comparison[name].flags == []


def test_no_extractor_beats_the_oracle_at_the_references_length():
    sample, names = samples()["trial-report"], [name for name in BUDGETED if name not in ABSTRACTIVE]
    results = compare(sample.text, names, words=250, reference=sample.reference).results
    assert max(results, key=lambda result: result.rouge["rouge2"].f1).method == "oracle"


def test_the_same_input_gives_the_same_output():
    sample = samples()["news-item"]
    first, second = (compare(sample.text, BUDGETED, reference=sample.reference) for _ in range(2))
    assert [result.text for result in first.results] == [result.text for result in second.results]


@pytest.mark.parametrize("words", [None, 250])
@pytest.mark.parametrize("text", ["Patient is stable.", "Stop warfarin. No known allergies."])
def test_a_short_text_is_never_padded(text, words):
    results = compare(text, BUDGETED, words=words, reference=text).results
    assert {" ".join(result.text.split()) for result in results} == {text}


def test_a_title_is_one_line():
    sample = samples()["abstract"]
    for result in compare(sample.text, BUDGETED, task="title", reference=sample.title).results:
        assert len(result.text.splitlines()) == 1
        assert result.words >= 5


@pytest.mark.parametrize("task", ["summary", "title"])
def test_no_method_gives_a_header_a_greeting_or_a_sign_off(task):
    text = (
        "Pt: Ivo Castell, DOB 02/03/1951\nDate: 14 May 2026\n\nDear Dr Amoah,\n\nHis cough has settled since the "
        "ramipril was stopped in March. The chest film shows no consolidation. Spirometry was normal. He sleeps well "
        "and walks two miles a day. I have discharged him from the clinic.\n\nYours sincerely,\nDr Lena Voss"
    )
    names = [name for name in offered(task) if name != "bart-stock"] + ["bart@whole"]
    for result in compare(text, names, task=task, words=20, reference="Castell Amoah Voss cough").results:
        assert result.text
        assert not re.search("Castell|2026|Dear|sincerely|Voss", result.text), result.method


def test_a_list_gives_its_heading_once_and_still_meets_the_budget():
    drugs = [
        f"{drug} {dose} mg every morning" for dose in (5, 10, 20) for drug in ("Ramipril", "Amlodipine", "Lisinopril")
    ]
    text = "The medicines that were stopped are listed below.\n" + "\n".join(f"- {drug}" for drug in drugs)
    for result in compare(text, BUDGETED, words=30, reference=drugs[3]).results:
        assert all(line.startswith("The medicines that were stopped") for line in result.text.split("\n"))
        assert result.flags == []
        if result.family == "extractive":
            assert result.text.count("listed below") == 1
            assert 26 <= result.words <= 34
            assert result.assessment.measures.copied == 1


def test_a_stopped_drug_never_reads_as_current():
    text = (
        "Discontinued medications:\n- Warfarin 5 mg daily\n- Warfarin 1 mg as needed\n"
        "- Warfarin 3 mg on Sundays\n- Digoxin 125 mcg daily"
    )
    for result in compare(text, BUDGETED, words=12, reference="Warfarin was stopped.").results:
        assert result.text
        assert all(line.startswith("Discontinued medications") for line in result.text.split("\n"))


@pytest.mark.parametrize(
    "text", ["Fine. " * 300, "x" * 9000 + ". " + "It healed well. " * 9, "<s> </s> <mask> is typed. " * 40], ids=len
)
def test_odd_texts_fail_no_method(text):
    results = compare(text, BUDGETED, words=8, reference="It healed.").results
    assert [(result.method, result.error) for result in results if result.error or not result.text] == []


def test_one_failure_leaves_the_others_and_does_not_quote_the_text(monkeypatch):
    def fail(method, request, analysis):
        raise RuntimeError(request.document.text)

    monkeypatch.setattr("summarizers.methods.extractive.lead.Lead.summarize", fail)
    comparison = compare("Mrs Quillfeather has gout.", ["lead", "textrank"])
    assert comparison["lead"].error == "An unexpected RuntimeError stopped the work."
    assert comparison["textrank"].text == "Mrs Quillfeather has gout."


def test_a_short_list_comes_back_whole_under_its_heading():
    for result in compare("Stopped medications:\n- Warfarin\n- Aspirin\n- Naproxen", ["lead", "bart"]).results:
        assert (result.text, result.flags) == ("Stopped medications: Warfarin; Aspirin; Naproxen", [])


def test_a_bare_answer_is_not_put_under_another_question():
    text = (
        "Doctor: Any chest pain?\nPatient: I have never had that.\nDoctor: Have you had a cough lately?\nPatient: Yes."
    )
    assert "Yes" not in compare(text, ["lead"], words=6)["lead"].text


def test_a_pasted_lead_in_and_list_raise_no_alarm():
    source = "She was admitted with a bleed.\n\nStopped medications:\n- Warfarin\n- Aspirin"
    pasted = f"Here is a summary of the letter:\n{source}"
    result = compare(source, [], others={"Chatbot": pasted})["Chatbot"]
    assert (result.text.split(), result.flags) == (pasted.split(), [])


def test_each_row_of_the_registry_bears_its_methods_name():
    assert [method.name for method in METHODS.values()] == list(METHODS)
