"""Users' own models: t5-small and a second encoder with real weights, other architectures tiny and random."""

import json
import os
import pickle
import re
import shutil
from argparse import ArgumentParser
from collections import defaultdict

import pytest
import torch
from safetensors.torch import load_file, save_file

from summarizers import InputError, Settings, add_encoder, add_method, add_model, add_models, compare, to_json
from summarizers.cli.options import add_comparison_options, settings_of
from summarizers.engine.signature import signature
from summarizers.methods import registry
from summarizers.methods.generation.prompt_lookup import Decoding, decode
from summarizers.models.custom_files import whole_folder
from summarizers.models.hub import MINILM
from summarizers.models.seq2seq import PROMPT_LOOKUP_TYPES, Seq2Seq
from summarizers.text.budget import window
from summarizers.text.samples import ROOT, samples
from tests.methods.tiny import SHAPES, save_tiny
from tests.test_models import OFFLINE, python

T5 = "google-t5/t5-small"
ABSTRACT, CASE = samples()["abstract"].text, samples()["case-report"].text


@pytest.fixture(autouse=True)
def only_our_methods():
    ours = dict(registry.ROWS)
    yield
    registry.ROWS.clear()
    registry.ROWS.update(ours)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    return {kind: save_tiny(kind, tmp_path_factory.mktemp(kind)) for kind in SHAPES}


@pytest.fixture
def copy(tiny, tmp_path):
    return shutil.copytree(tiny["pegasus"], tmp_path / "mine")


def greedy(model, source, most, banned):
    inputs = {"input_ids": torch.tensor([source]), "attention_mask": torch.ones(1, len(source), dtype=torch.long)}
    if model.network.config.model_type == "led":
        inputs["global_attention_mask"] = torch.tensor([[1] + [0] * (len(source) - 1)])
    inputs["decoder_input_ids"] = torch.tensor([model.opening])
    inputs = {name: tensor.to(model.network.device) for name, tensor in inputs.items()}
    options = {"max_new_tokens": most, "num_beams": 1, "suppress_tokens": banned, "forced_eos_token_id": None}
    output = model.network.generate(**inputs, **options, return_dict_in_generate=True, output_scores=True)
    confidence = torch.cat(output.scores).log_softmax(-1).amax(-1).tolist()
    return output.sequences[0, len(model.opening) :].tolist(), confidence


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def error_of(source, add=add_model, **options):
    add(source, "mine", **options)
    error = compare(ABSTRACT, ["mine"], repair=False)["mine"].error
    assert "\n" not in error
    return error


@pytest.mark.parametrize("kind", [*PROMPT_LOOKUP_TYPES, "m2m_100"])
def test_each_architecture_gives_transformers_greedy_tokens(tiny, kind, monkeypatch):
    model = Seq2Seq(tiny[kind], torch.float32)
    source, banned = model.tokenizer.encode(CASE[:230]).ids, [0, 1, 2, 3]
    expected, confidence = greedy(model, source, 22, banned)
    part = Decoding(source, longest=22, prompt_lookup=model.prompt_lookup)
    # A random model copies nothing, so it is offered three right tokens and two wrong ones.
    monkeypatch.setattr(part, "_continuation", lambda: [*expected[len(part.tokens) :][:3], 5, 6])
    monkeypatch.setattr(part, "_allowed", defaultdict(lambda: 99))  # and repeats itself
    decode(model, [part], banned)
    assert part.tokens == expected
    assert part.log_probabilities == pytest.approx(confidence, abs=1e-3)
    assert model.prompt_lookup == (kind != "m2m_100")


def test_t5_small_gives_its_greedy_tokens_in_fewer_passes():
    model, passes = Seq2Seq(T5, torch.float32), []
    source = model.tokenizer.encode(model.prefix + samples()["news-item"].text[:900]).ids
    expected, _ = greedy(model, source, 100, [0])
    model.network.register_forward_hook(lambda *_: passes.append(1))
    part = Decoding(source)
    decode(model, [part])
    assert [*part.tokens, model.end] == expected
    assert len(passes) < len(expected) / 2
    assert (model.prefix, model.longest_input) == ("summarize: ", 512)


@pytest.mark.parametrize(
    ("kind", "reads", "writes"),
    [("pegasus", 128, 127), ("pegasus_x", 4096, 1023), ("led", 4096, 22), ("t5", 512, 1023)],
)
def test_limits_come_from_the_model_and_can_be_reached(tiny, kind, reads, writes):
    model = Seq2Seq(tiny[kind], torch.float32)
    assert (model.longest_input, model.longest_output) == (reads, writes)
    with torch.inference_mode():
        fed = [*model.opening, *[7] * (writes - 1)]
        assert len(model.decode(model.encode([[9] * reads], 0), [fed])) == len(fed)


@pytest.mark.parametrize(("kind", "strategy"), [("pegasus_x", "whole"), ("led", "whole"), ("pegasus", "select")])
def test_a_long_model_reads_a_long_text_whole_and_nonsense_never_reaches_the_summary(tiny, kind, strategy):
    add_model(tiny[kind], "mine")
    comparison = compare(CASE, ["mine"], words=40)
    summary = comparison["mine"].summary
    assert (summary.strategy, summary.share_read == 1) == (strategy, strategy == "whole")
    assert ("longer than the model's input" in summary.note) == (strategy == "select")
    assert summary.statements
    assert all(statement.quoted for statement in summary.statements)


def test_t5_small_meets_the_budget_and_keeps_what_its_tokenizer_cannot_spell():
    add_model(T5)
    text = (
        "Patients aged ≥65 years who took 50 μg had platelets of 40 × 10⁹/L (p < 0.05). "
        "The ward was busy that week. Nurses kept the charts by hand. The study was paid for by the hospital."
    )
    result = compare(text, ["t5-small"], words=24, repair=False)["t5-small"]
    assert window(24)[0] <= result.words <= window(24)[1]
    written = [statement for statement in result.summary.statements if not statement.quoted]
    assert all(symbols in " ".join(s.text for s in written) for symbols in ("50 μg", "≥65", "40 × 10⁹/L"))
    assert all("".join(piece for piece, _ in s.pieces) == s.text and s.sources for s in written)


def test_once_cached_a_model_opens_no_connection():
    whole_folder(T5)
    program = OFFLINE.replace("import compare", f"import compare, add_model\nadd_model({T5!r})")
    assert python(program.replace("read())", "read(), ['t5-small'], repair=False)"), "Stop warfarin.") == "[]\n"


def test_an_encoder_clusters_as_the_built_in_method_does():
    add_encoder(MINILM.repository, "same")
    add_encoder("intfloat/e5-small-v2", prefix="query: ")
    ours, same, other = compare(CASE, ["bert-cluster", "same", "e5-small-v2"], words=100).results
    assert len({*ours.summary.selected} & {*same.summary.selected}) > len(ours.summary.selected) / 2
    assert other.summary.selected not in ((), ours.summary.selected)


def test_a_file_adds_models_relative_to_itself_and_they_travel_with_the_settings(copy, monkeypatch):
    file = copy.parent / "models.toml"
    file.write_text('[models.mine]\nsource = "mine"\ntitle = "My model"\ntasks = ["title"]\nprefix = "title: "')
    monkeypatch.setenv("SECOND_OPINION_MODELS", str(file))
    assert "mine" not in registry.offered("summary")
    assert registry.default_line_up("title")[-1] == "mine"
    sent = pickle.dumps(Settings(["mine@truncate"], task="title"))
    del registry.ROWS["mine"]
    (method,) = pickle.loads(sent).line_up()
    assert (method.title, method.source, method.prefix) == ("My model (truncated)", copy, "title: ")


def test_the_signature_changes_with_the_checkpoint(copy):
    add_model(copy)
    before = signature(Settings(["mine"]))
    save_file({k: v + 1 for k, v in load_file(copy / "model.safetensors").items()}, copy / "model.safetensors")
    assert signature(Settings(["mine"]))["own"] != before["own"]
    assert str(copy) not in json.dumps(before)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("[models.a", "line 1|end of document"),
        ("[model.a]\nsource = 'a/b'", "'model' is not known"),
        ("[models.a]\nprefix = 'x'", "needs source"),
        ("[models.a]\nsource = './gone'", "no folder './gone'"),
        ("[models.bart]\nsource = 'a/b'", "already a method called bart"),
        ("[models.a]\nsource = 'a/b'\ntitle = 'Lead'", "already a method called lead"),
        ("[models.a]\nsource = 'a/b'\n[encoders.a]\nsource = 'a/b'", "already a method called a"),
        ("[models.'a@b']\nsource = 'a/b'", "cannot name a method"),
        ("[models.a]\nsource = 'a/b'\ntitle = '![x](y)'", "A title is"),
        ("[models.a]\nsource = 'a/b'\ntrust_remote_code = true", "unknown field 'trust_remote_code'"),
        ("[models.a]\nsource = 'a/b'\ninput_tokens = 0", "input_tokens must be a whole number"),
        ("[encoders.a]\nsource = 'a/b'\ntasks = ['poem']", "must be one of summary"),
        ("[encoders.a]\nsource = 'a/b'\ntasks = []", "tasks must list"),
    ],
)
def test_a_bad_file_is_refused_in_one_line_and_adds_nothing(tmp_path, content, cause):
    (tmp_path / "models.toml").write_text(content)
    with pytest.raises(InputError, match=cause) as refusal:
        add_models(tmp_path / "models.toml")
    assert "\n" not in str(refusal.value)
    assert "a" not in registry.METHODS


@pytest.mark.parametrize(
    ("lost", "cause"),
    [("config.json", "no readable config"), ("tokenizer.json", "no tokenizer"), ("model.safetensors", "no weights")],
)
def test_a_folder_that_lacks_a_file_says_which(copy, lost, cause):
    (copy / lost).unlink()
    assert cause in error_of(copy)


def test_missing_weights_are_not_left_random(copy):
    weights = load_file(copy / "model.safetensors")
    save_file({k: v for k, v in weights.items() if "fc1" not in k}, copy / "model.safetensors", {"format": "pt"})
    assert "lacks 4 of its weights" in error_of(copy)


@pytest.mark.parametrize(("add", "cause"), [(add_model, "decoder-only"), (add_encoder, "not a sentence encoder")])
def test_a_decoder_only_model_is_refused(copy, add, cause):
    edit(copy / "config.json", model_type="gpt2", architectures=["GPT2LMHeadModel"])
    assert cause in error_of(copy, add)


def test_an_input_limit_past_the_models_is_refused(copy):
    assert "128 tokens at most" in error_of(copy, input_tokens=500)


@pytest.mark.parametrize("add", [add_model, add_encoder])
def test_a_models_own_code_never_runs(copy, add):
    (copy / "custom.py").write_text(f"open({str(copy / 'ran')!r}, 'w')")
    classes = dict.fromkeys(("AutoConfig", "AutoModel", "AutoModelForSeq2SeqLM"), "custom.Thing")
    edit(copy / "config.json", model_type="custom", auto_map=classes, architectures=[])
    (copy / "modules.json").write_text(json.dumps([{"idx": 0, "name": "0", "path": "", "type": "custom.Thing"}]))
    assert "never run" in error_of(copy, add)
    assert not (copy / "ran").exists()


def test_pickled_weights_load_only_if_they_are_plain_tensors(copy):
    class MakesAFolder:
        def __reduce__(self):
            return os.mkdir, (str(copy / "ran"),)

    weights = load_file(copy / "model.safetensors")
    (copy / "model.safetensors").rename(copy / "unused")
    torch.save(weights, copy / "pytorch_model.bin")
    assert Seq2Seq(copy, torch.float32).weight_bytes
    torch.save(weights | {"extra": MakesAFolder()}, copy / "pytorch_model.bin")
    assert "cannot be read safely" in error_of(copy)
    assert not (copy / "ran").exists()


def test_the_documented_program_adds_two_methods(capsys):
    section = (ROOT / "docs" / "models.md").read_text("utf-8").partition("## A method in Python")[2]
    program = re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]
    assert len(program.splitlines()) < 20
    exec(program, scope := {"text": ABSTRACT})
    numbers, trimmed = scope["comparison"].results
    assert all(re.search(r"\d", line) for line in numbers.text.splitlines())
    assert trimmed.summary.raw
    assert "(" not in trimmed.text
    assert all(window(60)[0] <= result.words <= window(60)[1] for result in (numbers, trimmed))


def test_a_function_that_returns_the_wrong_thing_is_told_so():
    add_method("short", score=lambda sentences: [1])
    add_method("silent", write=lambda text, words: None)
    add_method("blank", write=lambda text, words: " ")
    short, silent, blank = compare(ABSTRACT, ["short", "silent", "blank"], repair=False).results
    assert "returned no text" in blank.error
    assert "one number for each sentence" in short.error
    assert "must return a string" in silent.error


@pytest.mark.parametrize("kind", ["model", "function"])
def test_select_is_honoured_when_asked_for_and_is_not_the_default(tiny, kind):
    if kind == "model":
        add_model(tiny["led"], "mine")
    else:
        add_method("mine", write=lambda text, words: text.partition(". ")[0])
    usual, asked = (compare(CASE, ["mine"], words=30, strategy=way, repair=False)["mine"] for way in (None, "select"))
    assert (usual.summary.strategy, usual.summary.share_read) == ("whole", 1)
    assert (asked.summary.strategy, asked.title) == ("select", "BERTSum → mine")
    assert asked.summary.share_read < 1
    assert signature(Settings(["mine"])) != signature(Settings(["mine"], strategy="select"))
    assert signature(Settings(["bart"])) == signature(Settings(["bart"], strategy="select"))


@pytest.mark.parametrize(("flags", "strategy"), [([], None), (["--strategy", "select"], "select")])
def test_the_command_line_sets_a_strategy_only_when_given_one(flags, strategy):
    add_comparison_options(parser := ArgumentParser())
    assert settings_of(parser.parse_args(flags)).strategy == strategy


NOTE = "She takes levothyroxine 50 μg daily. Her tiredness eased within six weeks. The clinic has moved to Elm Road."
OWN_WORDS = [
    "Her tiredness eased within six weeks.",
    "Thyroid tablets perked this lady up a good deal, and they go on as",
    "Quokkas enjoy marzipan.",
    "Her tiredness eased within six weeks.",
]


@pytest.mark.parametrize(("task", "words"), [("summary", 5), ("summary", 500), ("title", None), ("question", None)])
def test_without_repair_a_functions_summary_is_exactly_its_own(task, words):
    calls, given = [], "\n\n".join(OWN_WORDS)
    add_method("mine", write=lambda text, words: calls.append((text, words)) or given)
    comparison = compare(NOTE, ["mine"], words=words, task=task, repair=False)
    assert comparison["mine"].text.split() == given.split()
    assert calls == [(NOTE, comparison.request.words)]
    assert "and wrote 29" in comparison["mine"].summary.note
    assert comparison["mine"].flags


def test_with_repair_every_change_to_a_functions_summary_is_listed():
    right, unrelated = "The clinic has moved to Elm Road.", "Quokkas enjoy marzipan."
    wrong = ["She takes levothyroxine 50 g daily.", "She takes levothyroxine 75 μg daily."]
    add_method("mine", write=lambda text, words: " ".join([right, *wrong, unrelated]))
    (result,) = to_json(compare(NOTE, ["mine"], words=10))["summaries"]
    assert result["raw"]["text"].split("\n") == [right, *wrong, unrelated]
    assert result["text"].split("\n") == [right, "She takes levothyroxine 50 μg daily.", unrelated]
    assert [(each["raw"], each["by"]) for each in result["replaced"]] == [
        (wrong[0], "She takes levothyroxine 50 μg daily."),
        (wrong[1], None),
    ]
    assert {flag["sentence"] for flag in result["flags"]} == {2}


def test_a_function_that_reads_every_part_gets_a_share_of_the_budget_for_each():
    asked = []
    add_method("mine", write=lambda text, words: asked.append(words) or f"Part {len(asked)} was read.")
    result = compare(samples()["trial-report"].text, ["mine@every-part"], words=200, repair=False).results[0]
    assert result.text.split("\n") == [f"Part {number} was read." for number in range(1, len(asked) + 1)]
    assert 200 <= sum(asked) <= 200 + len(asked) > 202
