import json
import sys

import pytest
from playwright.sync_api import expect

from summarizers import compare as compare_alone
from summarizers import to_json
from summarizers.text.samples import samples
from tests.browser.harness import edit, open_page, serving
from tests.browser.test_page import column, download, only, paste
from tests.test_jobs import until

# The real server, with room for three jobs, and a BART that writes until the file `go` exists.
HELD_BACK = """
import os, sys, time
from summarizers import progress
from summarizers.engine import comparison
from summarizers.engine import jobs
from summarizers.cli.main import main
from summarizers.server import session_cleanup
from summarizers.server import preload

def held_back(self, method):
    if method.name != "bart":
        return real(self, method)
    progress.turn(method.priority)
    while not os.path.exists("go"):
        progress.check()
        time.sleep(0.02)
    return comparison.Result(method.name, method.title, method.family)

real, comparison.Comparison._summarize = comparison.Comparison._summarize, held_back
comparison.Comparison.__del__ = lambda self: open("freed", "w").close()
jobs.JOBS._most, session_cleanup.SWEEP_SECONDS, preload.start = 3, 1, lambda *_: None
main(["serve", "--no-browser", "--port", sys.argv[1]])
"""


@pytest.fixture
def visit(browser, tmp_path):
    pages = []

    def visitor(text, *methods):
        pages.append(page := browser.new_page())
        open_page(page, server.url)
        only(page, *methods)
        paste(page, text)
        press(page, "Compare")
        return page

    with serving(tmp_path, (sys.executable, "-c", HELD_BACK), STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL="8") as server:
        yield visitor
        for page in pages:
            page.close()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def note(name):
    return f"Mrs {name} came in with a cough. {name} was given amoxicillin. She went home on the third day."


def test_visitors_wait_in_line_and_see_only_their_own(visit, tmp_path):
    first = visit(note("Abara"), "lead", "bart")
    expect(column(first, "lead")).to_contain_text("No problem found")
    second = visit(note("Brodzki"), "lead", "bart")
    expect(second.get_by_text("number 1 in line")).to_be_visible()

    cheap = visit(note("Castellan"), "textrank")
    given = json.loads(download(cheap, "JSON").read_text())
    assert (
        given["summaries"][0]["text"] == to_json(compare_alone(note("Castellan"), ["textrank"]))["summaries"][0]["text"]
    )

    third = visit(note("Dunmore"), "bart")
    expect(third.get_by_text("number 2 in line")).to_be_visible()
    paste(cheap, note("Eskildsen"))
    press(cheap, "Compare")
    expect(cheap.get_by_text("queue is full")).to_be_visible()
    expect(cheap.get_by_role("textbox", name="Text", exact=True).first).to_have_value(note("Eskildsen"))
    expect(column(cheap, "textrank")).to_contain_text("Castellan")

    edit(second)
    press(second, "Compare")  # in place of their earlier one
    expect(third.get_by_text("number 1 in line")).to_be_visible()
    first.close()
    expect(third.get_by_text("in line")).to_have_count(0)
    press(third, "Stop")
    expect(column(third, "bart")).to_contain_text("Stopped before it finished")
    (tmp_path / "go").touch()
    seen = download(second, "JSON").read_text() + second.content() + second.locator(".results-view").first.inner_text()
    assert [name for name in ("Abara", "Brodzki", "Castellan", "Dunmore") if name in seen] == ["Brodzki"]


def test_work_outlives_a_dropped_connection_and_is_forgotten_once_its_visitor_has_gone(visit, tmp_path):
    page = visit(note("Abara"), "lead", "bart")
    expect(column(page, "lead")).to_contain_text("No problem found")
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function () { WebSocket.prototype.send = send; window.dropped = true; this.close() };
    }""")
    edit(page)
    page.locator(".st-key-single-task").get_by_text("Title", exact=True).click()
    page.wait_for_function("window.dropped")
    (tmp_path / "go").touch()
    assert len(json.loads(download(page, "JSON").read_text())["summaries"]) == 2
    assert not (tmp_path / "freed").exists()
    page.close()
    until((tmp_path / "freed").exists)


def test_a_click_that_overtakes_the_servers_answer_does_not_bring_the_sample_back(page, server):
    held = []

    def relay(browser_side):
        browser_side.connect_to_server().on_message(lambda m: held.append(m) if held else browser_side.send(m))
        sockets.append(browser_side)

    sockets = []
    page.route_web_socket("**/stream", relay)
    open_page(page, server.url)
    only(page, "lead")
    page.wait_for_timeout(500)
    held.append(None)
    paste(page, note("Abara"))
    page.keyboard.press("Control+Enter")
    page.wait_for_timeout(1000)
    press(page, "Compare")
    while len(held) > 1:
        sockets[0].send(held.pop(1))
    held.clear()
    given = json.loads(download(page, "JSON").read_text())
    assert (given["text"], given["reference"]) == (note("Abara"), None)


def test_each_download_has_an_address_that_cannot_be_worked_out(page):
    only(page, "lead")
    press(page, "Compare")
    addresses = set()
    for _ in range(2):
        with page.expect_download() as started:
            press(page, "JSON")
        addresses.add(started.value.url)
    assert len(addresses) == 2


def test_the_sample_follows_the_task_and_typed_text_stays(page):
    def task(name):
        page.locator(".st-key-single-task").get_by_text(name, exact=True).click()

    def sample(name):
        page.get_by_role("combobox", name="Sample").first.click()
        page.get_by_role("option", name=samples()[name].label).click()

    text, given = (
        page.get_by_role("textbox", name="Text", exact=True).first,
        page.get_by_text("Reference summary (given)"),
    )
    chosen = page.locator(".st-key-single-task [aria-checked=true]")
    task("Question")
    expect(text).to_have_value(samples()["patient-message"].text)
    sample("abstract")
    expect(chosen).to_have_text("Summary")
    expect(text).to_have_value(samples()["abstract"].text)
    sample("patient-message")
    expect(chosen).to_have_text("Question")
    task("Summary")
    expect(text).to_have_value(samples()["trial-report"].text)

    edited = samples()["trial-report"].text + " We thank the nurses."
    paste(page, edited)
    task("Question")
    expect(given).to_have_count(0)
    expect(text).to_have_value(edited)
    task("Summary")
    expect(given).to_be_visible()
