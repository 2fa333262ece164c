"""No text is lost in silence, however a server treats a prompt that passes its context."""

import pytest

from summarizers import Settings, add_chat
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request
from summarizers.text.intake import accept
from summarizers.text.samples import samples
from tests.chat.stand_in import count_tokens

LIMIT = 1024
OLLAMA = {
    "/api/tags": {"models": [{"name": "m:latest", "digest": "c1914510fca475d0"}]},
    "/api/ps": {"models": [{"name": "m:latest", "context_length": LIMIT}]},
}
PAGES = {
    "llama.cpp": {
        "/v1/models": {"data": [{"id": "/home/me/m.gguf", "owned_by": "llamacpp", "meta": {"n_ctx": LIMIT}}]}
    },
    "older llama.cpp": {"/props": {"default_generation_settings": {"n_ctx": LIMIT}}},
    "vLLM": {"/v1/models": {"data": [{"id": "m", "max_model_len": LIMIT}]}},
    "LM Studio": {
        "/v1/models": {"data": [{"id": "m"}]},
        "/api/v0/models": {"data": [{"id": "m", "max_context_length": 99_999, "loaded_context_length": LIMIT}]},
    },
    "Ollama": OLLAMA,
}
OVERFLOWS = {
    "keeps what fits": lambda h: h.say("Lost.", read=LIMIT),
    "keeps half": lambda h: h.say("Lost.", read=LIMIT // 2 + 2),
    "refuses with its limit": lambda h: h.whole(400, {"message": f"The maximum context length is {LIMIT} tokens."}),
    "refuses without": lambda h: h.whole(413, ""),
}


@pytest.fixture(scope="module")
def analysis():
    return Analysis(accept(samples()["trial-report"].text))


@pytest.fixture
def summarize(server, analysis):
    def run(strategy="whole", words=80, task="summary", **options):
        add_chat("chat", url=server.url, model="m", **options)
        (method,) = Settings(["chat"], task=task).line_up()
        return method.summarize(Request(analysis.document, words, task, strategy), analysis)

    return run


@pytest.mark.parametrize("kind", PAGES)
def test_the_context_is_asked_for_and_filled_but_not_passed(server, summarize, kind):
    server.pages = PAGES[kind]
    summary = summarize()
    assert 0.6 * LIMIT < count_tokens(server.prompts[-1]) < LIMIT
    assert summary.strategy == "select" and summary.share_read < 0.2
    assert "longer than the model's input" in summary.note and "context_tokens" not in summary.note
    assert "home" not in summary.internals.model


@pytest.mark.parametrize("overflow", OVERFLOWS)
@pytest.mark.parametrize("told", [False, True])
def test_a_reply_to_part_of_a_prompt_is_never_shown(server, summarize, overflow, told):
    """Even if the server told its limit, its tokens may be far more than we estimated."""
    server.pages, scale = (OLLAMA, 1.6) if told else ({}, 1)

    def answer(handler):
        tokens = round(scale * count_tokens(handler.prompt))
        return OVERFLOWS[overflow](handler) if tokens > LIMIT else handler.say("Whole.", read=tokens)

    server.answer = answer
    summary = summarize()
    assert summary.text == "Whole." and len(server.chats) > 1
    assert "longer than the model's input" in summary.note


@pytest.mark.parametrize("refuses_more", [False, True])
def test_a_true_count_that_looks_like_a_limit_costs_no_text(server, summarize, refuses_more):
    def answer(handler):
        more = count_tokens(handler.prompt) - count_tokens(server.prompts[0])
        return handler.whole(413, "") if more and refuses_more else handler.say("Whole.", read=5000 + more)

    server.answer = answer
    summary = summarize(context_tokens=10_000)
    assert (summary.text, summary.share_read) == ("Whole.", 1)
    assert [chat["max_tokens"] for chat in server.chats[1:]] == [1]


def test_an_unknown_server_that_keeps_an_unusual_number_of_tokens_is_caught(server, summarize):
    def answer(handler):
        tokens = count_tokens(handler.prompt)
        handler.say("Lost." if tokens > 2900 else "Whole.", read=min(tokens, 2900))

    server.answer = answer
    assert summarize().text == "Whole."


def test_a_reply_that_pushed_the_prompt_out_is_not_shown(server, summarize):
    server.pages = OLLAMA
    server.answer = lambda h: h.say("Whole.") if server.chats[1:] else h.say("Lost.", read=LIMIT - 40, written=90)
    assert summarize().text == "Whole."


def test_a_server_that_tells_nothing_gets_no_more_than_the_smallest_usual_context(server, summarize):
    server.says("Fine.", read=0)
    assert "set context_tokens" in summarize().note
    assert count_tokens(server.prompts[-1]) < 2200


def test_context_tokens_lets_a_long_text_be_read_whole(server, summarize):
    summary = summarize(context_tokens=32_000)
    assert (summary.strategy, summary.share_read, len(server.chats)) == ("whole", 1, 1)


@pytest.mark.parametrize(("strategy", "task"), [("summ-n", "summary"), ("every-part", "summary"), ("summ-n", "title")])
def test_the_strategies_that_read_it_all_send_every_sentence(server, summarize, analysis, strategy, task):
    summary = summarize(strategy, 200, task, context_tokens=LIMIT * 2)
    sent = " ".join(server.prompts)
    assert [sentence.text for sentence in analysis.document.sentences if sentence.text.rstrip(":.") not in sent] == []
    assert (summary.strategy, summary.share_read) == (strategy, 1)
    assert len(summary.statements) == (1 if strategy == "summ-n" else len(server.chats))
    assert ["Write a title" in prompt for prompt in server.prompts[-2:]] == [False, task == "title"]


def test_truncate_says_what_it_did_not_read(summarize):
    summary = summarize("truncate", context_tokens=LIMIT)
    assert summary.read == tuple(range(len(summary.read)))
    assert f"first {len(summary.read)} of" in summary.note


def test_summ_n_ends_if_the_model_does_not_shorten(server, summarize):
    server.answer = lambda h: h.say(h.prompt)
    with pytest.raises(Exception, match="hardly shorter"):
        summarize("summ-n", context_tokens=LIMIT * 2)


def test_a_model_that_reasons_gets_room_for_it(server, summarize):
    def answer(handler):
        if handler.body["max_tokens"] < 900:
            return handler.say("", finish="length", reasoning="Let me see")
        return handler.say("<think>Let me see.</think>\nIt worked.")

    server.answer = answer
    summary = summarize(context_tokens=4096)
    assert summary.text == "It worked."
    assert "reasoning is not shown" in summary.note and "cut off" not in summary.note
