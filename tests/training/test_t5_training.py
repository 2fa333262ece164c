import json
import random
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from safetensors.torch import load_file

from summarizers import progress
from summarizers.errors import InputError
from summarizers.text.parse import parse
from summarizers.training.corpora import requests_of
from summarizers.training.gap_sentences import GAP, gap_pairs
from summarizers.training.objective import mixed_precision
from summarizers.training.recipe import SHIPPED, Recipe
from summarizers.training.seq2seq_objective import ranking_loss
from summarizers.training.t5_objective import T5Objective, text_pairs
from summarizers.training.trainer import train
from summarizers.training.variations import varied

SMALL = Recipe("tuned", "t5", base="google/flan-t5-small", rank=2, epochs=3, batch=2, checkpoint_steps=2, dropout=0.1)


@pytest.fixture
def corpora(tmp_path):
    rows = [
        {"source": f"My doctor gave me {drug} for gout. I have had gout for years now.", "reference": f"Why {drug}?"}
        for drug in ("aspirin", "insulin", "heparin", "lithium")
    ]
    (tmp_path / "asked.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "bare.jsonl").write_text("\n".join(json.dumps({"source": row["source"]}) for row in rows))
    return {"question": [tmp_path / "asked.jsonl"], "text": [tmp_path / "bare.jsonl"]}


def run(recipe, corpora, folder):
    return train(recipe, *(requests_of(corpora, recipe, folder) for _ in range(2)), folder)


def test_the_three_stages_follow_each_other_and_each_learns(corpora, tmp_path):
    ranking = replace(SMALL, name="ranked", start="tuned", stage="ranking", candidates=3)
    for recipe in (replace(SMALL, name="gaps", stage="gap-sentences"), replace(SMALL, start="gaps")):
        run(recipe, corpora, tmp_path)
        curve = json.loads((tmp_path / f"{recipe.name}.curve.json").read_text())
        assert curve[-1]["valid"] < curve[0]["valid"]

    objective = T5Objective(text_pairs(requests_of(corpora, ranking, tmp_path), ranking), [], ranking, tmp_path)
    assert any(len(example) > 3 for example in objective.examples)

    def stop(step):
        if "step 3 " in step.label:
            raise progress.Cancelled

    ranking = replace(ranking, start=str(tmp_path / "tuned.safetensors"))
    straight = load_file(run(ranking, corpora, tmp_path / "straight"))
    with pytest.raises(progress.Cancelled), progress.listening(stop):
        run(ranking, corpora, tmp_path)
    resumed = load_file(run(ranking, corpora, tmp_path))
    assert all(torch.equal(straight[key], resumed[key]) for key in straight)

    def disorder():
        objective.network.eval()
        with mixed_precision():
            return objective.losses(objective.examples)[0].item()

    before = disorder()
    objective.network.load_state_dict(resumed)
    assert disorder() < before


@pytest.mark.parametrize(
    ("scores", "loss"), [([-1.0, -2.0, -3.0], 0), ([-2.0, -1.0], 1.1), ([0.0, 0.0, 0.0], 0.4 / 3), ([-1.0], 0), ([], 0)]
)
def test_the_ranking_loss_asks_for_a_margin_a_rank(scores, loss):
    assert ranking_loss(torch.tensor(scores), 0.1).item() == pytest.approx(loss)


def test_the_gap_is_the_sentence_most_like_the_rest_or_the_one_that_the_rest_supports():
    invented = "In the clinic the adults with gout took 90 mg of febuxostat and their attacks fell."
    supported = "The adults with gout took febuxostat."
    text = (
        f"{invented} The adults with gout in the clinic took febuxostat each morning for a whole year. "
        f"Their attacks fell over the winter. {supported}"
    )
    (plain,), (factual,) = (list(gap_pairs(parse(text), factual)) for factual in (False, True))
    assert (plain.target, plain.passage[0]) == (invented, GAP)
    assert (factual.target, factual.passage[-1]) == (supported, GAP)
    assert list(gap_pairs(parse("One sentence leaves no rest to learn from."), False)) == []


@settings(max_examples=50, derandomize=True)
@given(st.integers())
def test_a_variation_keeps_the_numbers_and_a_subject_that_the_question_needs(seed):
    text = varied("SUBJECT: HELLP\nMESSAGE: Is 2.5 mg ok?", "What are the risks of HELLP?", random.Random(seed))
    assert "2.5 mg" in text
    assert "hellp" in text.lower()
    assert "MESSAGE" not in text


def test_shipped_recipes_can_be_read_and_start_from_each_other():
    recipes = {path.stem: Recipe.read(path.stem) for path in SHIPPED.glob("*.toml")}
    assert {recipe.start for recipe in recipes.values()} <= {"", *recipes}


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("stage = 'ranking'", "for the model t5"),
        ("model = 't5'\nstage = 'ranking'", "adapter to start from"),
        ("model = 't5'\nbase = 'gpt2'", "base must be one of"),
    ],
)
def test_a_stage_that_cannot_run_is_refused(tmp_path, setting, cause):
    (tmp_path / "mine.toml").write_text(setting)
    with pytest.raises(InputError, match=cause):
        Recipe.read(str(tmp_path / "mine.toml"))
