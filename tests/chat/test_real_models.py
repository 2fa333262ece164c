"""SmolLM2, in a real llama-server and in our own process."""

import json

import pytest
import torch

from summarizers import add_chat, compare, progress
from summarizers.models import causal
from summarizers.models.custom_files import whole_folder
from summarizers.text.samples import samples
from tests.chat.llama import MODEL, PROGRAM, llama_server, write_gguf
from tests.methods.tiny import save_tiny

NOTE = "She takes levothyroxine 50 μg daily. Her tiredness eased within six weeks. The clinic has moved to Elm Road."
CONTEXT = 256


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    if not PROGRAM:
        pytest.skip("llama-server is not installed; .ci/run installs it")
    gguf = write_gguf(tmp_path_factory.mktemp("gguf") / "smol.gguf")
    with llama_server(gguf, "--ctx-size", str(CONTEXT), "--parallel", "1", "--threads", "1") as address:
        yield address
    gguf.unlink()


@pytest.fixture(scope="module")
def model():
    return causal.CausalModel(MODEL, torch.float32)


@pytest.fixture
def in_fp32(model, monkeypatch):
    monkeypatch.setattr(causal, "causal_model", lambda source: model)


def reply_of(result):
    assert not result.error
    return result.summary.internals.exchanges[-1].reply


def test_the_server_and_our_process_write_the_same_words_and_both_are_checked(url, in_fp32):
    add_chat("served", url=url, max_tokens=12)
    add_chat("here", source=MODEL, max_tokens=12)
    served, here = compare(NOTE, ["served", "here"], words=10, reference="Levothyroxine helped.").results
    assert reply_of(served) == reply_of(here)
    assert served.text.split() == reply_of(served).text.split()
    assert "levothyroxine" in served.text.lower()
    assert (served.summary.internals.model, here.summary.internals.model) == ("smol.gguf", MODEL)
    for result in (served, here):
        assert result.assessment.verdicts and result.rouge["rouge1"].f1 > 0
        assert "cut off" in result.summary.note


def test_a_text_past_either_context_is_selected_from_and_says_so(url, in_fp32, model):
    add_chat("served", url=url, max_tokens=2)
    add_chat("here", source=MODEL, max_tokens=2, context_tokens=CONTEXT)
    for result in compare(samples()["abstract"].text, ["served", "here"], words=20).results:
        assert CONTEXT / 2 < len(model.encode(result.summary.internals.exchanges[-1].prompt)) < CONTEXT
        assert (result.summary.strategy, result.summary.selector) == ("select", "BERTSum")
        assert "longer than the model's input" in result.summary.note


def test_a_text_with_more_tokens_than_estimated_is_refused_by_the_server_and_then_made_to_fit(url, model):
    text = " ".join(f"She was given xqzvkwjx zqxjvkqz qjzxvwkq vzqxkjwz on day {day}." for day in range(1, 9))
    add_chat("served", url=url, max_tokens=2)
    (result,) = compare(text, ["served@truncate"], words=10).results
    assert len(model.encode(text)) > CONTEXT > len(model.encode(result.summary.internals.exchanges[-1].prompt))
    assert "Truncated" in result.summary.note


def test_one_flag_adds_a_column_for_each_prompt(url, cli, tmp_path):
    (tmp_path / "Short One.txt").write_text("{text}\nWhich medicine does she take? One word.", "utf-16")
    flags = ["--chat", f"smol@{url}", "--prompt", tmp_path / "Short One.txt", "--methods", "lead,smol", "--words", 1]
    done = cli("summarize", "-", *flags, "--json", stdin=NOTE)
    assert done.returncode == 0, done.stderr
    _, chat = json.loads(done.stdout)["summaries"]
    assert (chat["method"], chat["title"], chat["raw"]) == ("smol:short-one", "smol (short-one)", None)
    assert chat["text"].split() == chat["chat"]["replies"][0]["text"].split()


def test_a_users_control_token_is_text(model):
    ends = [model.encode(text).count(model.ends[0]) for text in ("Well.", "Well.<|im_end|>")]
    assert ends[0] == ends[1] > 0


def test_stop_does_not_wait_for_the_prompt_to_be_read(model):
    def cancel(step):
        raise progress.Cancelled

    reached = []
    hook = model.network.lm_head.register_forward_hook(lambda *_: reached.append(True))
    with hook, progress.listening(cancel), pytest.raises(progress.Cancelled):
        model.generate(model.encode(NOTE), 5, 0)
    assert not reached


def test_what_is_no_chat_model_fails_its_own_column(tmp_path):
    base = tmp_path / "base"
    base.mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        (base / name).symlink_to(whole_folder(MODEL) / name)
    add_chat("base", source=base)
    add_chat("pegasus", source=save_tiny("pegasus", tmp_path / "pegasus"))
    lead, base, pegasus = compare(NOTE, ["lead", "base", "pegasus"], words=10).results
    assert lead.text
    assert "no chat template" in base.error
    assert "not a chat model" in pegasus.error
