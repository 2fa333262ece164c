import pytest

from summarizers.errors import InputError
from summarizers.text.intake import MOST_WORDS, accept, as_sentences


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n\t", "empty"),
        ("*** --- ***", "no sentences"),
        ("word " * (MOST_WORDS + 1), "limit is 120,000"),
        ("x" * 2_000_000, "characters"),
        ("La paciente acude por dolor torácico de dos días de evolución y sin fiebre.", "English"),
        ("Der Patient wurde mit starken Schmerzen in die Klinik gebracht und operiert.", "English"),
        ("Le patient est admis pour une douleur dans la poitrine.", "English"),
        ("Пациент поступил с жалобами на боль в груди.", "English"),
        ("患者因胸痛两天入院，无发热。", "English"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        accept(text)


@pytest.mark.parametrize(
    "text",
    [
        "Amlodipine 5 mg\nSimvastatin 20 mg\nSalbutamol prn",
        "LA dilated. DES to LAD. ER positive.",
        "β-thalassaemia de novo.",
        "Stable.",
    ],
)
def test_terse_english_is_accepted(text):
    assert accept(text).sentences


def test_a_summary_from_elsewhere_keeps_every_word():
    assert as_sentences("PLAN\nRest. Ice [2].\n\n- Review\n42", "It") == ["PLAN Rest.", "Ice [2].", "- Review 42"]
