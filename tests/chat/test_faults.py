"""Servers that are down, slow, busy or wrong."""

import pytest

from summarizers import add_chat, compare
from summarizers.engine.comparison import Comparison, Settings
from summarizers.engine.jobs import Job
from tests.chat.llama import free_port

NOTE = "She takes levothyroxine 50 μg daily. Her tiredness eased within six weeks. The clinic has moved to Elm Road."
HALF = {"choices": [{"delta": {"content": "She takes"}}]}


def column(server, **options):
    add_chat("chat", url=server.url, model="m", **options)
    lead, chat = compare(NOTE, ["lead", "chat"], words=6).results
    assert lead.text
    return chat


def test_a_server_that_is_down_fails_its_own_column():
    add_chat("chat", url=f"http://127.0.0.1:{(port := free_port())}/v1", model="m")
    lead, chat = compare(NOTE, ["lead", "chat"], words=6).results
    assert lead.text
    assert chat.error == f"The server at 127.0.0.1:{port} does not answer; check that it is running."


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda h: h.whole(503, {"error": {"message": "Loading"}}), "is busy (HTTP 503). It says: Loading."),
        (lambda h: h.whole(429, ""), "is busy (HTTP 429)."),
        (lambda h: h.whole(401, {"error": "no"}), "wants a valid key"),
        (lambda h: h.whole(404, {"error": {"message": "model 'm' not found"}}), "It says: model 'm' not found."),
        (lambda h: h.whole(500, {"error": "out of memory"}), "failed (HTTP 500). It says: out of memory."),
        (lambda h: h.whole(200, "<html>Welcome</html>"), "does not speak the OpenAI chat protocol"),
        (lambda h: h.whole(200, {"choices": []}), "does not speak the OpenAI chat protocol"),
        (lambda h: h.whole(200, [1]), "does not speak the OpenAI chat protocol"),
        (lambda h: h.events(HALF), "broke off its answer"),
        (lambda h: h.whole(200, "{", Content_Length="99"), "broke off its answer"),
        (lambda h: h.events(HALF, {"error": {"message": "slot lost"}}), "failed while it answered. It says: slot lost"),
        (lambda h: h.say("She", finish="content_filter"), "content filter"),
        (lambda h: h.say(" "), "gave an empty reply"),
        (lambda h: h.events({"choices": [{"delta": {"content": "la " * 20_000}}]}), "far past the limit"),
        (lambda h: h.whole(400, {"error": "prompt too long"}), "has no room for the prompt"),
    ],
)
def test_a_fault_is_named(server, answer, cause):
    server.answer = answer
    assert cause in column(server).error


def test_a_server_that_is_busy_for_a_moment_is_asked_again(server):
    server.answer = lambda h: h.whole(429, "", Retry_After="0") if len(server.chats) < 3 else h.say("She is well.")
    assert column(server).text == "She is well."


def test_a_server_that_does_not_stream_is_understood(server):
    message = {"content": [{"type": "text", "text": "She is well."}]}
    server.answer = lambda h: h.whole(200, {"choices": [{"message": message, "finish_reason": "stop"}]})
    assert column(server).text == "She is well."


def test_a_silent_server_is_given_up_on(server):
    server.answer = lambda h: h.hang()
    assert "sent nothing for 1 seconds" in column(server, timeout=1).error
    assert server.hung_up.wait(30)


def test_stop_hangs_up_on_a_server_that_has_not_begun_to_answer(server):
    server.answer = lambda h: h.hang()
    add_chat("chat", url=server.url, model="m")
    comparison = Comparison(NOTE, Settings(["chat", "lead"], 6))
    job = Job(comparison.steps())
    assert server.waiting.wait(120)
    job.cancel()
    assert job.wait(30) and server.hung_up.wait(30)
    assert [result.method for result in comparison.results] == ["lead"]


def test_a_server_with_several_models_must_be_told_which(server):
    server.pages["/v1/models"] = {"data": [{"id": "a"}, {"id": "b"}]}
    add_chat("chat", url=server.url)
    assert "which model to use, such as a, b" in compare(NOTE, ["chat"])["chat"].error
    assert not server.chats


@pytest.mark.parametrize(("status", "cause"), [(503, "is busy"), (401, "wants a valid key")])
def test_a_server_that_will_not_list_its_models_says_why(server, status, cause):
    server.missing = status
    add_chat("chat", url=server.url)
    assert cause in compare(NOTE, ["chat"])["chat"].error
