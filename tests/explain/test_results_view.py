import pytest
from lxml.html import fragment_fromstring
from markupsafe import escape

from summarizers import compare, to_json
from summarizers.export import measures, results_view
from summarizers.export.palette import looks
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.registry import METHODS

SOURCE = "She has type 2 diabetes and asthma. She takes metformin every day."
NAME = "<i>Mine</i>"


@pytest.fixture(scope="module")
def comparison():
    return compare(SOURCE, ["lead"], words=50, others={NAME: "She takes metformin."})


def test_no_two_methods_share_a_letter():
    names = [*METHODS, *(f"bart@{strategy}" for strategy in STRATEGIES), "minilm", "Chatbot"]
    assert len({look.letter for look in looks(names).values()}) == len(names)


def test_overlap_is_a_symmetric_table_whose_names_stay_text(comparison):
    rows = [
        [cell.text for cell in row]
        for row in fragment_fromstring(escape(measures.overlap_table(comparison))).iter("tr")
    ]
    # Two of Lead's ten word pairs are all of the other's.
    assert rows == [[None, "Lead", NAME], ["Lead", None, "33%"], [NAME, "33%", None]]


def test_concepts_with_commas_stay_apart_and_a_long_list_folds(comparison, monkeypatch):
    monkeypatch.setattr(measures, "MOST_IN_VIEW", 2)
    (folded,) = fragment_fromstring(escape(measures.concepts_table(comparison))).iter("details")
    assert folded[0].text == "3 concepts"
    assert folded[0].tail.split("; ") == ["Diabetes Mellitus, Type 2", "Asthma", "Metformin"]


def test_only_an_exact_copy_is_called_word_for_word(comparison):
    page = fragment_fromstring(results_view.to_static(comparison))
    said = [evidence[0].text for evidence in page.find_class("evidence")]
    assert said == ["Word for word in the source"] * 2 + ["In the source"]


def test_a_joined_line_is_word_for_word_and_a_greeting_is_grey():
    letter = (
        "Dear Dr Okafor,\n\nStopped:\n- Warfarin 5 mg\n- Naproxen 500 mg\n- Ramipril 5 mg\n\nYours sincerely,\nA. Lind"
    )
    comparison = compare(letter, ["lead"], words=12)
    page = fragment_fromstring(results_view.to_static(comparison))
    (evidence,) = page.find_class("evidence")
    assert (evidence[0].text, len(evidence.findall("q"))) == ("Word for word in the source", 3)
    grey = {int(span.get("data-sentence")): span.get("title") for span in page.xpath("//*[@data-sentence][@title]")}
    assert grey == {each["sentence"]: each["role"] for each in to_json(comparison)["roles"]}
    assert set(grey.values()) == {"greeting", "sign-off"}


@pytest.mark.parametrize(
    ("summary", "new"),
    [
        ("She is a woman who is taking metformin.", ["woman"]),
        ("Metformin was taken for her diabetes.", []),
        ("She does not take insulin.", ["not", "insulin"]),
        ("She has type 1 diabetes.", ["1"]),
    ],
)
def test_only_content_words_and_negations_are_marked_as_new(summary, new):
    page = fragment_fromstring(results_view.to_static(compare(SOURCE, [], others={"Mine": summary})))
    assert [mark.text for mark in page.find_class("statements")[0].find_class("novel")] == new


def test_a_fused_sentence_from_elsewhere_shows_both_its_sources():
    comparison = compare(f"{SOURCE} It rained.", [], others={"Mine": "She has asthma and takes metformin daily."})
    page = fragment_fromstring(results_view.to_static(comparison))
    assert [quote.get("data-at") for quote in page.iter("q")] == ["0", "1"]
