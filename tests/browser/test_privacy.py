import http.client
import sys

import pytest
from playwright.sync_api import expect
from starlette.formparsers import MultiPartParser

from summarizers.errors import UserError
from summarizers.server import patches
from summarizers.text.samples import ROOT
from tests.browser.harness import open_page, serving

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
# Logs every file that is opened for writing, because a temporary one may never have a name in any folder.
WATCH = """
import os, sys
from summarizers.cli.main import main
from summarizers.server import preload
def tell(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
        print("WRITES", details[0], flush=True)
sys.addaudithook(tell)
sys.dont_write_bytecode, preload.start = True, lambda *_: None
main(["serve", "--no-browser", "--port", sys.argv[1]])
"""
BROKEN = """
import sys
from summarizers.cli.main import main
from summarizers.ui import page
page.VIEWS = {"One text": lambda: int("Zabrowska".upper())}
main(["serve", "--no-browser", "--port", sys.argv[1]])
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


def test_a_large_upload_never_reaches_the_disk(browser, tmp_path):
    row = b'{"source": "The wound healed well.", "padding": "%s"}\n' % (b"x" * 100_000)
    content = row * 30
    assert len(content) > 2 * MultiPartParser.spool_max_size
    with serving(tmp_path, (sys.executable, "-c", WATCH)) as server, browser.new_page() as page:
        open_page(page, server.url)
        before = server.log
        assert "WRITES" in before  # the organiser's key, so the watch works
        page.get_by_role("tab", name="Many documents").click()
        file = {"name": "notes.jsonl", "mimeType": "", "buffer": content}
        page.locator(".st-key-corpus-files input[type=file]").set_input_files(file)
        expect(page.get_by_text("Read 30 documents")).to_be_visible()
        assert "WRITES" not in server.log.removeprefix(before)


def test_the_message_of_an_error_in_drawing_the_page_reaches_no_log(browser, tmp_path):
    with serving(tmp_path, (sys.executable, "-c", BROKEN)) as server, browser.new_page() as page:
        page.goto(server.url)
        expect(page.get_by_text("could not be drawn (ValueError)")).to_be_visible()
        assert "ValueError" in server.log and "ZABROWSKA" not in server.log


def test_a_patch_that_misses_its_target_stops_the_server():
    with pytest.raises(UserError, match="MultiPartParser has no spool_size"):
        patches.patch(MultiPartParser, "spool_size", 0)
