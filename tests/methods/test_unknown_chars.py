import pytest
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from summarizers.methods.generation.unknown_chars import StandIns
from summarizers.models.hub import Pretrained

TOKENIZER = Tokenizer.from_file(str(Pretrained("google-t5/t5-small", ("tokenizer.json",)).folder() / "tokenizer.json"))
STAND_INS = StandIns(TOKENIZER)
WORDS = "p < ≥ ≤ ± ~ 0.05 50 μg µg 10⁹ 10⁻³ 1½ m² m2 109 TNF-α β less than about ( ) { ↑ × Ångström 漢 dose = é °C /"


def copied(text):
    """What comes back from a model that copies its input."""
    spelling = STAND_INS.spell(text)
    return spelling.restore(TOKENIZER.decode(TOKENIZER.encode(spelling.text).ids))


@pytest.mark.parametrize(
    "text",
    [
        "Pain fell (p < 0.05; p<0.001) at ≥50 μg, and 5±2 µg/kg was enough.",
        "Platelets were 109 in May and 40 × 10⁹/L in June, at 1½ tablets a m².",
        "It took less than 5 days in those aged <5 years.",
        "TNF-α↑ and IL-1β↓ in Mr Łukasz Dvořák {sic}.",
    ],
)
def test_a_copied_text_keeps_its_spelling(text):
    assert TOKENIZER.decode(TOKENIZER.encode(text).ids) != text
    assert copied(text) == text


@given(st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=8, unique=True))
def test_any_copied_run_of_words_and_symbols_keeps_its_spelling(words):
    text = f"Seen {' '.join(words)} today"
    assert copied(text) == text


@given(st.text(max_size=30))
def test_the_model_never_reads_an_unknown_token(text):
    assert TOKENIZER.token_to_id("<unk>") not in TOKENIZER.encode(STAND_INS.spell(text).text).ids


@pytest.mark.parametrize(
    ("source", "written", "expected"),
    [
        ("Pain fell (p < 0.05).", "It fell, p 0.05.", "It fell, p < 0.05."),
        ("Pain fell (p<0.05).", "It fell, p less 0.05.", "It fell, p<0.05."),
        ("She takes 50 μg daily.", "The dose is 25 microg.", "The dose is 25 μg."),
        ("It lasts ~3 days.", "A leaflet about pain.", "A leaflet about pain."),
        ("Give 2 tablets if < 5 kg, or if 5 kg give 3.", "if 5 kg give 3", "if 5 kg give 3"),
    ],
)
def test_what_the_model_rewords_keeps_its_meaning(source, written, expected):
    assert STAND_INS.spell(source).restore(written) == expected
