import json
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file

from summarizers import progress
from summarizers.errors import InputError
from summarizers.methods.summary import Request
from summarizers.text.parse import parse
from summarizers.training.corpora import requests_of
from summarizers.training.pairs import pairs_of
from summarizers.training.recipe import SHIPPED, Recipe
from summarizers.training.trainer import train

TINY = {"width": 16, "hidden": 32, "epochs": 6, "batch": 4, "checkpoint_steps": 5, "learning_rate": 0.02}


@pytest.fixture
def corpus(tmp_path):
    rows = [
        {
            "source": f"The ward was busy. We gave {drug} for {illness}. Forms were filed.",
            "reference": f"Use of {drug} for {illness}",
        }
        for drug in ("aspirin", "insulin", "heparin", "lithium")
        for illness in ("gout", "asthma", "sepsis")
    ]
    (tmp_path / "corpus.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "corpus.jsonl"


def run(recipe, corpus, folder):
    return train(recipe, *(requests_of({"title": [corpus]}, recipe, folder) for _ in range(2)), folder)


@pytest.mark.parametrize("name", ["pg-base", "pg-meta", "bertsum", "hegel"])
def test_training_learns_and_a_stopped_run_resumes_to_the_same_weights(name, corpus, tmp_path):
    recipe = replace(Recipe.read(name), start="", **TINY)
    straight = load_file(run(recipe, corpus, tmp_path / "straight"))
    curve = json.loads((tmp_path / "straight" / f"{name}.curve.json").read_text())
    assert curve[-1]["valid"] < curve[0]["valid"]

    def stop(step):
        if "step 8 " in step.label:
            raise progress.Cancelled

    with pytest.raises(progress.Cancelled), progress.listening(stop):
        run(recipe, corpus, tmp_path / "stopped")
    steps = []
    with progress.listening(lambda step: steps.append(step.label)):
        resumed = load_file(run(recipe, corpus, tmp_path / "stopped"))
    assert "step 6 " in next(label for label in steps if "step" in label)
    assert all(torch.equal(straight[key], resumed[key]) for key in straight)
    with pytest.raises(InputError, match="another recipe"):
        run(replace(recipe, seed=2), corpus, tmp_path / "stopped")


def test_only_its_owner_can_read_a_training_folder(corpus, tmp_path):
    (folder := tmp_path / "open").mkdir(0o755)
    run(replace(Recipe.read("bertsum"), **TINY | {"epochs": 1}), corpus, folder)
    assert {path.name: path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == dict.fromkeys(
        ["open", "embeddings.sqlite", "bertsum.checkpoint", "bertsum.curve.json", "bertsum.safetensors"], 0
    )


def test_weights_from_the_command_replace_the_shipped_ones(cli, corpus, tmp_path, monkeypatch):
    (tmp_path / "pg.toml").write_text("width = 16\nhidden = 32\nepochs = 40\nbatch = 12\nlearning_rate = 0.02")
    assert cli("train", tmp_path / "pg.toml", "--titles", corpus, "--out", tmp_path).returncode == 0
    monkeypatch.setenv("SECOND_OPINION_WEIGHTS", str(tmp_path))
    text = "The ward was busy. We gave digoxin for dropsy. Forms were filed."
    done = cli("summarize", "-", "--methods", "pg", "--task", "title", "--no-repair", "--json", stdin=text)
    assert json.loads(done.stdout)["summaries"][0]["text"] == "Use of digoxin for dropsy"


def test_only_reference_sentences_that_the_source_holds_become_pairs():
    document = parse("Bruising was rare. However, the new dressing halved the time to healing in most adults.")
    reference = "Results: The new dressing halved the time to healing. Surgeons everywhere should buy it now."
    (pair,) = pairs_of(Request(document, 10, reference=reference))
    assert (pair.passage, pair.target) == ([document.sentences[1].text], "The new dressing halved the time to healing.")


def test_shipped_recipes_that_are_compared_differ_only_in_their_guidance():
    recipes = [Recipe.read(path.stem) for path in SHIPPED.glob("*pg*.toml") if path.stem != "pg-base"]
    assert len(recipes) == 4
    assert len({replace(recipe, name="", guidance=None) for recipe in recipes}) == 1


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("epoch = 2", "unknown field 'epoch'"),
        ("batch = 0", "1 or more"),
        ("seed = 'a'", "seed must be a whole number"),
        ("[guidance]\nfusion = 'x'", "one of"),
        ("=", "line 1"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(tmp_path, setting, cause):
    (tmp_path / "mine.toml").write_text(setting)
    with pytest.raises(InputError, match=cause):
        Recipe.read(str(tmp_path / "mine.toml"))
