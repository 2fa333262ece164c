"""Text goes to the server that was named, and the key to nowhere else."""

import json
import pickle
import socket

import pytest

from summarizers import InputError, Settings, add_chat, compare, to_json
from summarizers.engine.signature import signature
from summarizers.methods import registry
from summarizers.methods.custom.definitions import chat_from_flag
from tests.chat.stand_in import standing_in

NOTE = "She takes levothyroxine 50 μg daily. Her tiredness eased within six weeks."
KEY = "sk-Zq81xWv0Lm"


@pytest.fixture
def no_network(monkeypatch):
    def refuse(*arguments, **_):
        pytest.fail("The network was used.")

    for name in ("getaddrinfo", "gethostbyname", "socket"):
        monkeypatch.setattr(socket, name, refuse)


@pytest.mark.parametrize(
    "host", ["chat.invalid", "192.0.2.1:8080", "[2001:db8::1]", "localhost.invalid", "127.0.0.1.invalid", "0.0.0.0"]
)
def test_an_address_that_is_not_loopback_is_refused_before_any_look_up(no_network, host):
    with pytest.raises(InputError, match="allow_remote"):
        add_chat("chat", url=f"http://{host}/v1", model="m")
    with pytest.raises(InputError, match="allow_remote"):
        chat_from_flag(f"m@http://{host}/v1")


@pytest.mark.parametrize(
    ("url", "options", "destination"),
    [
        ("http://localhost:11434/v1", {}, None),
        ("http://127.0.0.2:8080", {}, None),
        ("http://[::1]:8080/v1/", {}, None),
        ("https://chat.invalid/v1", {"allow_remote": True}, "chat.invalid"),
        ("http://chat.invalid:81/v1", {"allow_remote": True}, "chat.invalid:81, unencrypted"),
        ("http://localhost:1/v1", {"allow_remote": True, "model": "big:cloud"}, "ollama.com"),
        ("http://localhost:1/v1", {"allow_remote": True}, "localhost:1, which may pass it on"),
    ],
)
def test_a_method_knows_where_text_goes(no_network, url, options, destination):
    add_chat("chat", url=url, **options)
    assert registry.METHODS["chat"].backend.destination == destination


@pytest.mark.parametrize("url", [f"http://localhost:{KEY}@chat.invalid/v1", f"http://localhost/v1?key={KEY}"])
def test_an_address_with_a_key_in_it_is_refused_and_not_repeated(no_network, url):
    for add in (lambda: add_chat("chat", url=url), lambda: chat_from_flag(url)):
        with pytest.raises(InputError, match="api_key_env") as refusal:
            add()
        assert KEY not in str(refusal.value)


def test_ollamas_cloud_models_count_as_remote(server):
    with pytest.raises(InputError, match=r"ollama\.com"):
        add_chat("chat", url=server.url, model="big:120b-cloud")
    server.pages["/api/tags"] = {"models": [{"name": "copy:latest", "remote_host": "https://chat.invalid"}]}
    add_chat("chat", url=server.url, model="copy")
    assert "would pass the text on" in compare(NOTE, ["chat"])["chat"].error
    assert not server.chats


def test_proxy_variables_and_redirects_carry_nothing_elsewhere(server, monkeypatch):
    add_chat("chat", url=server.url, model="m")
    compare(NOTE, ["chat"])  # any download comes first
    with standing_in() as other:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        assert compare(NOTE, ["chat"])["chat"].text
        server.answer = lambda h: h.whole(307, "", Location=f"{other.url}/chat/completions")
        assert "redirects elsewhere" in compare(NOTE, ["chat"])["chat"].error
        assert other.requests == []


def test_the_key_reaches_the_server_alone(server, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    monkeypatch.setenv("MY_KEY", KEY)
    add_chat("chat", url=server.url, model="m", api_key_env="MY_KEY")
    comparison = compare(NOTE, ["chat"])
    assert {headers["Authorization"] for _, headers, _ in server.requests} == {f"Bearer {KEY}"}
    settings = Settings(["chat"])
    assert KEY not in json.dumps([to_json(comparison), signature(settings), str(pickle.dumps(settings)), caplog.text])


def test_no_key_is_sent_unless_its_variable_is_named(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    add_chat("chat", url=server.url, model="m")
    add_chat("mistaken", url=server.url, model="m", api_key_env=KEY)
    _, mistaken = compare(NOTE, ["chat", "mistaken"]).results
    assert KEY not in str(server.requests)
    assert "is not set" in mistaken.error and KEY not in mistaken.error


@pytest.mark.parametrize("said", [f"Bad key {KEY[:3]}***{KEY[-4:]}", "Cannot parse: 'takes levothyroxine 50'"])
def test_a_servers_words_are_not_shown_if_they_quote_the_key_or_the_text(server, monkeypatch, said):
    monkeypatch.setenv("MY_KEY", KEY)
    server.answer = lambda h: h.whole(400, {"error": {"message": said}})
    add_chat("chat", url=server.url, model="m", api_key_env="MY_KEY")
    assert compare(NOTE, ["chat"])["chat"].error.endswith("refused the request (HTTP 400).")
