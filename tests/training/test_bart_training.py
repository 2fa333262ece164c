import json
from dataclasses import replace

import pytest

from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request
from summarizers.text.parse import parse
from summarizers.training.bart_examples import bart_examples
from summarizers.training.bart_objective import qualities
from summarizers.training.recipe import Recipe
from summarizers.training.targets import targets_of, without_guessed_sex
from summarizers.training.trainer import train

SOURCE = "The left knee was drained of 40 ml. The right knee gave 15 ml. Naproxen was stopped after a nosebleed."
TRUE = "The left knee was drained of 40 ml, and naproxen was stopped."
RECIPE = Recipe("first", "bart", rank=2, epochs=2, batch=2, learning_rate=0.003, dropout=0.0, checkpoint_steps=1)


def analysed(reference, source=SOURCE):
    document = parse(source)
    return Request(document, 12, reference=reference), Analysis(document)


def test_only_whole_supported_sentences_are_learned():
    reference = f"Results: {TRUE} This was painful. Left knee. However, the right knee gave 15 ml. The knee is septic."
    assert [target.text for target in targets_of(*analysed(reference))] == [TRUE, "The right knee gave 15 ml."]
    assert len(targets_of(*analysed(reference), supported_only=False)) == 3


def test_a_note_is_learned_in_the_third_person():
    source = "Doctor: Any fever?\nPatient: No fever.\nDoctor: I will order a chest X-ray.\nPatient: Thank you."
    targets = targets_of(*analysed("Denies fever. I will order a chest X-ray.", source), supported_only=False)
    assert [t.text for t in targets] == ["The patient denies fever.", "The clinician will order a chest X-ray."]


@pytest.mark.parametrize(
    ("passage", "expected"),
    [("Knee pain.", "The patient rests their knee."), ("Mrs Oake has knee pain.", "She rests her knee.")],
)
def test_a_sex_is_learned_only_where_the_passage_tells_it(passage, expected):
    assert without_guessed_sex("She rests her knee.", passage) == expected


@pytest.mark.parametrize("seed", range(5))
def test_every_passage_holds_the_sources_of_its_lines(seed):
    filler = " ".join(f"Ward {letter} was cleaned and restocked." for letter in "BCDEFGHJKLMN")
    examples = list(bart_examples([analysed(TRUE, f"{filler} {SOURCE}")], replace(RECIPE, seed=seed, variations=2)))
    assert len(examples) == 5
    assert all("40 ml" in example.prompt and "Naproxen" in example.prompt for example in examples)


def test_a_draft_that_passes_the_check_outranks_one_with_more_of_the_references_words():
    example = next(bart_examples([analysed(TRUE)], RECIPE))
    false, true = qualities(example, 0, [TRUE.replace("left", "right"), "Naproxen was stopped after a nosebleed."])
    assert true > false


def test_the_three_stages_follow_each_other_and_the_first_two_learn(tmp_path):
    adversarial = replace(RECIPE, name="second", start="first", stage="adversarial", learning_rate=0.001)
    ranking = replace(RECIPE, name="third", start="second", stage="ranking", candidates=2, epochs=1, learning_rate=1e-4)
    losses = []
    for recipe in (RECIPE, adversarial, ranking):
        assert train(recipe, [analysed(TRUE)], [analysed(TRUE)], tmp_path).exists()
        losses += [point["valid"] for point in json.loads((tmp_path / f"{recipe.name}.curve.json").read_text())]
    assert losses[3] < losses[1] < losses[0]
