import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.knowledge import ConceptFinder
from summarizers.knowledge.abbreviations import find_abbreviations
from summarizers.metrics.concepts import concept_coverage


@pytest.mark.parametrize(
    ("one", "other", "kind"),
    [
        ("heart attack", "Myocardial infarctions", "disease"),
        ("anaemia", "anemia", "disease"),
        ("β-thalassaemia", "beta thalassemia", "disease"),
        ("Parkinson’s disease", "Parkinson disease", "disease"),
        ("nosebleeds", "epistaxis", "disease"),
        ("Lasix", "frusemide", "drug"),
    ],
)
def test_names_of_one_concept(one, other, kind):
    first, second = ConceptFinder().find(f"{one}; {other}")
    assert (first.term, second.term, first.kind) == (one, other, kind)
    assert first.id == second.id


def test_the_longest_term_wins_but_never_across_punctuation():
    assert [m.term for m in ConceptFinder().find("Lung cancer. Right lung. Cancer")] == ["Lung cancer", "Cancer"]


def test_everyday_words_are_not_concepts():
    assert (
        ConceptFinder().find("All was well, she said; his parents lead a hard life with hearing aids at 3.5 km.") == []
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We measured the peak expiratory flow (PEF) daily.", {"PEF": "peak expiratory flow"}),
        ("IOP: intraocular pressure; VA, visual acuity.", {"IOP": "intraocular pressure", "VA": "visual acuity"}),
        ("Two adverse events (AEs) occurred.", {"AE": "adverse events"}),
        ("An EEG (electroencephalogram) followed.", {"EEG": "electroencephalogram"}),
        ("BP: better than previously recorded", {}),
        ("It was made in Ohio (USA).", {}),
    ],
)
def test_abbreviations(text, expected):
    assert find_abbreviations(text) == expected


def test_an_abbreviation_belongs_to_its_document():
    finder = ConceptFinder("She has multiple sclerosis (MS).")
    assert [mention.concept for mention in finder.find("MS worsened in 20 ms for Ms Lee.")] == ["Multiple Sclerosis"]
    assert ConceptFinder("No definitions.").find("MS worsened.") == []


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(["gout", "heart", "attack", "(", "HA", ")", " ", "\n", "İ", "β", ": "]) | st.text()))
def test_mentions_are_ordered_slices_of_the_text(parts):
    text, position = "".join(parts), 0
    for mention in ConceptFinder(text).find(text):
        assert position <= mention.start < mention.end
        assert text[mention.start : mention.end] == mention.term
        position = mention.end


def test_coverage():
    coverage = concept_coverage(
        *map(ConceptFinder().find, ("Coumadin for gout.", "Warfarin for a stroke; also asthma."))
    )
    assert (coverage.kept, coverage.missed, coverage.added) == (("Warfarin",), ("Stroke", "Asthma"), ("Gout",))
    assert (coverage.precision, coverage.recall) == (1 / 2, 1 / 3)


def test_coverage_without_concepts_is_undefined():
    coverage = concept_coverage(*map(ConceptFinder().find, ("Fine.", "Very well.")))
    assert (coverage.precision, coverage.recall) == (None, None)
