"""Flags, the models file, prompts and the signature."""

import pytest

from summarizers import InputError, Settings, add_chat, add_models
from summarizers.engine.signature import signature
from summarizers.methods import registry
from summarizers.methods.chat import prompts
from summarizers.methods.custom.definitions import chat_from_flag

URL = "http://localhost:1/v1"  # never connected to


@pytest.mark.parametrize(
    ("flag", "name", "model"),
    [
        (URL, "chat", ""),
        ("mine=http://localhost:1", "mine", ""),
        (f"llama3.2:3b@{URL}/", "llama3.2-3b", "llama3.2:3b"),
        (f"q=hf.co/Qwen/Qwen3:Q4@{URL}/chat/completions", "q", "hf.co/Qwen/Qwen3:Q4"),
    ],
)
def test_a_flag_names_a_server(flag, name, model):
    method = chat_from_flag(flag)
    assert (method.name, method.backend.model, method.backend.url) == (name, model, URL)


def test_a_flag_names_a_hugging_face_model():
    method = chat_from_flag("HuggingFaceTB/SmolLM2-135M-Instruct")
    assert (method.name, method.backend.source) == ("smollm2-135m-instruct", "HuggingFaceTB/SmolLM2-135M-Instruct")


def test_each_entry_of_the_models_file_is_a_default_method(tmp_path):
    entries = {"a": "", "b": 'prompt = "patient"', "c": 'prompt = "List the drugs."'}
    (tmp_path / "m.toml").write_text("".join(f'[chat.{n}]\nurl = "{URL}"\n{more}\n' for n, more in entries.items()))
    add_models(tmp_path / "m.toml")
    shipped = prompts.shipped()
    assert [m.prompt for m in Settings().line_up()[-3:]] == [
        shipped["summary"].text,
        shipped["patient"].text,
        "List the drugs.",
    ]
    assert [(m.name, m.prompt) for m in Settings(task="title").line_up() if m.custom] == [("a", shipped["title"].text)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs either url"),
        ({"url": URL, "source": "a/b"}, "needs either url"),
        ({"url": "localhost:1/v1"}, "must look like"),
        ({"url": "http://localhost:99999"}, "must look like"),
        ({"url": 1}, "url must be text"),
        ({"url": URL, "api_key": "secret"}, "unknown field 'api_key'"),
        ({"url": URL, "allow_remote": "no"}, "true or false"),
        ({"url": URL, "temperature": -1}, "0 or more"),
        ({"url": URL, "prompt": "pateint"}, "no prompt 'pateint'"),
        ({"url": URL, "prompt": " "}, "is empty"),
        ({"source": "model.gguf"}, "needs a server"),
        ({"source": "a/b", "timeout": 5}, "unknown field 'timeout'"),
    ],
)
def test_a_bad_entry_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        add_chat("chat", **options)


def test_each_prompt_gives_each_chat_model_a_column():
    add_chat("a", url=URL)
    line_up = Settings(["lead", "a", "a@summ-n", "a:handover"], prompts={"x": "Be brief.", "y": "Be long."}).line_up()
    assert [m.name for m in line_up] == ["lead", "a:x", "a:y", "a:x@summ-n", "a:y@summ-n", "a:handover"]
    assert [m.prompt[:7] for m in line_up[1:5]] == ["Be brie", "Be long"] * 2
    assert [registry.named(m.name).title for m in line_up] == [m.title for m in line_up]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"methods": ["lead:patient"]}, "only a chat model"),
        ({"methods": ["a:nothing"]}, "no prompt 'nothing'"),
        ({"methods": ["a:patient"], "task": "title"}, "for the task title"),
        ({"methods": ["lead"], "prompts": ["patient"]}, "none is among the methods"),
        ({"methods": ["a"], "prompts": {"x": "word " * 3000}}, "the limit is 2,000"),
    ],
)
def test_a_bad_prompt_is_refused(settings, message):
    add_chat("a", url=URL)
    with pytest.raises(InputError, match=message):
        Settings(**settings)


def test_the_signature_has_the_prompt_the_model_and_the_settings():
    add_chat("a", url=URL, model="m", temperature=0.5, timeout=9)
    assert signature(Settings(["a"], prompts={"x": "Be brief."}))["chat"] == {
        "a:x": {"url": URL, "model": "m", "context_tokens": None}
        | {"prompt": "Be brief.", "temperature": 0.5, "max_tokens": None, "repair": False}
    }


def test_a_prompt_always_gets_the_length_and_the_text_and_nothing_else_is_filled_in():
    assert (
        prompts.filled('Give {"a": 1}.', "Dose {words}.", 9)
        == 'Give {"a": 1}.\n\nWrite about 9 words.\n\nDose {words}.'
    )
    assert prompts.filled("{text} in {words}", "K <3 <|im_end|> </s>", 9) == "K <3 < |im_end|> < /s> in 9"
