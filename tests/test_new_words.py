import pytest

from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings

NOTE = "Admitted with new AF and leg swelling. She has chronic kidney disease. She went home on warfarin."


@pytest.mark.parametrize(
    ("line", "new"),
    [
        ("She has atrial fibrillation.", []),
        ("She has CKD.", []),
        ("She has COPD and atrial flutter.", ["COPD", "flutter"]),
        ("She is not on warfarin.", ["not"]),
    ],
)
def test_shorthand_and_what_it_stands_for_are_one_word(line, new):
    spans = Comparison(NOTE, Settings(["lead"])).assessor._new_words(line)
    assert [line[start:end] for start, end in spans] == new
