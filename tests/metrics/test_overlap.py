import pytest

from summarizers.metrics.overlap import NgramIndex, overlap, redundancy

SOURCE = NgramIndex("The fever settled within two days. Cultures were negative. Stop warfarin. She went home.")


@pytest.mark.parametrize(
    ("source", "summary", "novel"),
    [
        ("Give 50 μg daily.", "Give 50 g daily.", ["g"]),
        ("Give 50 g daily.", "Give 50 μg daily.", ["μg"]),
        ("Give 50 \u00b5g.", "Give 50 \u03bcg.", []),
        ("Give 0.5 mg.", "Give 5 mg.", ["5"]),
        ("Give .5 mg.", "Give 5 mg.", ["5"]),
        ("Give 5 mg on day 0.", "Give 0.5 mg.", ["0.5"]),
        ("A ratio of 0·72.", "A ratio of 72.", ["72"]),
        ("Of 1,200 adults.", "Of 200 adults.", ["200"]),
        ("10⁹ cells", "109 cells", ["109"]),
        ("NO PNEUMOTHORAX.", "No new pneumothorax", ["new"]),
        ("Sjögren syndrome", "Sjo\u0308gren syndrome", []),
        ("Straße", "STRASSE then Straße again", ["then", "again"]),
    ],
)
def test_novel_spans(source, summary, novel):
    assert [summary[start:end] for start, end in NgramIndex(source).novel_spans(summary)] == novel


def test_novelty_counts_each_size():
    assert SOURCE.novelty("The fever settled very quickly.") == {1: 2 / 5, 2: 2 / 4, 3: 2 / 3}


def test_an_extract_is_all_copied_and_has_nothing_new():
    extract = "The fever settled within two days.\nStop warfarin."
    assert SOURCE.novelty(extract) == {1: 0, 2: 0, 3: 0}
    assert SOURCE.copied(extract) == 1


@pytest.mark.parametrize(
    ("summary", "share"),
    [("The fever settled within a week.", 4 / 6), ("The fever eased in two days.", 0), ("Continue warfarin.", 0)],
)
def test_copied_needs_a_run(summary, share):
    assert SOURCE.copied(summary) == share


@pytest.mark.parametrize(
    ("summary", "share"), [("She went home well.", 0), ("She went home.\nshe went home.", 1 / 2), ("no " * 6, 3 / 4)]
)
def test_redundancy(summary, share):
    assert redundancy(summary) == share


@pytest.mark.parametrize(
    ("other", "share"), [("she went HOME", 1), ("She went to hospital.", 2 / 5), ("Home went she.", 0)]
)
def test_overlap_is_symmetric(other, share):
    assert overlap("She went home.", other) == overlap(other, "She went home.") == share


def test_empty_texts_measure_zero():
    assert SOURCE.novelty("") == {1: 0, 2: 0, 3: 0}
    assert SOURCE.copied("") == redundancy("") == overlap("", "") == 0
