import pytest
from playwright.sync_api import expect, sync_playwright

from summarizers.study import keys, store
from summarizers.study.database import data_folder
from tests.browser.harness import launch_chromium, open_page, printed_link, serving

PATIENCE = 240_000  # milliseconds; a first run downloads the models
expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def page(browser, server):
    """A new visitor's page. Whatever the test does, it may reach no other host and raise no script error."""
    context = browser.new_context(viewport={"width": 1366, "height": 900})
    context.set_default_timeout(PATIENCE)
    page, problems = context.new_page(), []
    page.on("request", lambda r: r.url.startswith((server.url, "data:", "blob:", "file:")) or problems.append(r.url))
    page.on("pageerror", lambda error: problems.append(str(error)))
    open_page(page, server.url)
    yield page
    context.close()
    assert not problems


@pytest.fixture
def site(server, monkeypatch):
    """The server, whose studies this test uses too. It is left with none, and with the key that it had."""
    printed_link(server)
    monkeypatch.setenv("SECOND_OPINION_DATA", str(server.folder / "second-opinion"))
    key = keys.organiser_key()
    yield server
    (data_folder() / "organiser.key").write_text(key)
    for number in store.plans():
        store.delete(number)


@pytest.fixture
def visit(browser):
    """Opens a link as a new visitor, and keeps what the server sends to them as `page.frames_seen`."""
    contexts, problems = [], []

    def open_link(link, **device):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 900}} | device))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.frames_seen = frames = []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("request", lambda request: "p.png" in request.url and problems.append(request.url))
        page.goto(link)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not problems
