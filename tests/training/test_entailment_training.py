import json
import random
from dataclasses import replace

import pytest
from safetensors.torch import load_file

from summarizers.errors import InputError
from summarizers.facts.source import SourceIndex
from summarizers.models.entailment import EntailmentModel
from summarizers.text.parse import parse
from summarizers.training.claims import made_claims, read_claims
from summarizers.training.corpora import requests_of
from summarizers.training.corruptions import contradiction
from summarizers.training.recipe import Recipe
from summarizers.training.trainer import train

SOURCE = "The left knee was drained of 40 ml."
RECIPE = Recipe("entailment", "entailment", layers=2, rank=2, epochs=12, batch=2, learning_rate=0.02)


def write(path, *rows):
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def test_the_check_reads_what_the_adapter_learnt(tmp_path, monkeypatch):
    # The labels are wrong on purpose, so that only training can explain the answers.
    labels = {"The knee was drained.": "contradicted", "The moon is cheese.": "supported"}
    row = {"source": SOURCE, "claims": [{"claim": claim, "label": label} for claim, label in labels.items()]}
    train(RECIPE, (), (), tmp_path, [write(tmp_path / "claims.jsonl", row)])
    monkeypatch.setenv("SECOND_OPINION_WEIGHTS", str(tmp_path))
    first, second = EntailmentModel()([(SOURCE, claim) for claim in labels])
    assert first.contradiction > 0.5 and second.entailment > 0.5


def test_the_saved_weights_go_back_towards_those_at_the_start(tmp_path):
    claims = [write(tmp_path / "claims.jsonl", {"source": SOURCE, "claim": "It hurt.", "label": 0})]
    start = train(replace(RECIPE, epochs=1), (), (), tmp_path, claims)
    further = replace(RECIPE, start=str(start), epochs=2)
    whole, half = (
        load_file(train(replace(further, name=name, start_share=share), (), (), tmp_path, claims))["up.0"]
        for name, share in (("whole", 0), ("half", 0.5))
    )
    assert not whole.allclose(half, atol=1e-3)
    assert half.allclose((whole + load_file(start)["up.0"]) / 2, atol=1e-3)


def test_a_label_of_zero_allows_either_kind_of_failure(tmp_path):
    (claim,) = read_claims([write(tmp_path / "claims.jsonl", {"source": SOURCE, "claim": "It hurt.", "label": 0})])
    assert claim.labels == ("neutral", "contradiction")


def test_a_faulty_row_is_named(tmp_path):
    with pytest.raises(InputError, match="line 1"):
        list(read_claims([write(tmp_path / "claims.jsonl", {"source": SOURCE, "claim": "It hurt.", "label": "no"})]))


def test_only_a_sentence_that_its_source_bears_out_is_taken_for_true(tmp_path):
    row = {"source": SOURCE, "reference": "The left knee was drained. She was then given warfarin."}
    requests = requests_of({"summary": [write(tmp_path / "corpus.jsonl", row)]}, replace(RECIPE, seed=2), tmp_path)
    made = [(claim.alignment.claim.text, claim.labels) for claim in made_claims(requests, 2)]
    assert made[0] == ("The left knee was drained.", ("entailment",))
    assert [labels for _, labels in made[1:]] == [("contradiction",)]


def test_a_contradiction_changes_what_the_source_states():
    alignment = SourceIndex(parse(SOURCE)).align(SOURCE)
    made = {contradiction(alignment, random.Random(seed)) for seed in range(30)}
    assert SOURCE not in made and SOURCE.replace("left", "right") in made
    assert any("40 ml" not in claim for claim in made)
