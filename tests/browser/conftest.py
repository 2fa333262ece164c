import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.harness import launch_chromium, open_page, serving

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
