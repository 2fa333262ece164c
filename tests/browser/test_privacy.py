import http.client
import sys

import pytest

from summarizers.text.samples import ROOT
from tests.browser.harness import serving

# Stands between the server and the network: an outward attempt is logged and stopped before it is made.
GUARD = """
import sys
def refuse(event, details):
    if event in ("socket.connect", "socket.getaddrinfo") and "127.0.0.1" not in str(details):
        print("OUTWARD", details, flush=True)
        raise OSError
sys.addaudithook(refuse)
from streamlit.web.cli import main
main()
"""


@pytest.fixture(scope="module")
def plain_streamlit(tmp_path_factory):
    """`streamlit run app.py` from another folder, before any visitor has come."""
    command = (sys.executable, "-c", GUARD, "run", ROOT / "app.py", "--server.headless=true", "--server.port")
    with serving(tmp_path_factory.mktemp("plain"), command) as server:
        yield server


def handshake(server, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)
    upgrade = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    connection.request("GET", "/_stcore/stream", headers=upgrade | headers)
    return connection.getresponse().status


def test_however_it_is_started_it_listens_on_loopback_alone(server, plain_streamlit):
    assert server.listening == plain_streamlit.listening == {"127.0.0.1"}


def test_another_site_is_refused_and_causes_no_look_up(plain_streamlit):
    assert handshake(plain_streamlit, Origin="http://elsewhere.invalid") == 403
    assert handshake(plain_streamlit, Host="elsewhere.invalid", Origin="http://elsewhere.invalid") == 403
    assert handshake(plain_streamlit, Origin=plain_streamlit.url) == 101
    assert "OUTWARD" not in plain_streamlit.log
