"""From the samples to a study's results, without a pointer."""

import re

import pytest
from playwright.sync_api import expect

from summarizers.methods.registry import METHODS, default_line_up
from tests.browser.test_corpus import button
from tests.browser.test_study import organisers_link, status

HAS_FOCUS = "(elements) => elements.some((each) => each.matches(':focus, :has(:focus)'))"


def reach(target, key="Tab"):
    target.first.wait_for()
    for _ in range(80):
        if target.evaluate_all(HAS_FOCUS):
            return
        target.page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {target}.")


def press(target, key="Enter", way="Tab"):
    reach(target, way)
    target.page.keyboard.press(key)


def switch_to(page, name, way="Tab"):
    tab = page.get_by_role("tab", name=name)
    reach(page.get_by_role("tablist").filter(has=tab), way)
    press(tab, way="ArrowRight")
    expect(tab).to_have_attribute("aria-selected", "true")


def test_a_corpus_is_run_and_read_and_a_study_is_made_rated_and_read(site, visit):
    page = visit(organisers_link(site))
    switch_to(page, "Many documents")
    press(button(page, "Try the 6 samples"))
    expect(page.get_by_text("Read 6 documents")).to_be_visible()
    reach(pills := page.locator(".st-key-corpus-methods-summary [aria-pressed]"))
    for name in default_line_up("summary")[2:]:
        press(pill := pills.filter(has_text=re.compile(f"^{re.escape(METHODS[name].title)}$")), "Space", "ArrowRight")
        expect(pill).to_have_attribute("aria-pressed", "false")
    press(button(page, "Run on all documents"))
    expect(page.get_by_text("too few documents to rule out chance")).to_be_in_viewport(timeout=60_000)
    with page.expect_download():
        press(button(page, "CSV"))
    switch_to(page, "Documents and worst cases")
    press(page.locator('.documents [data-document="2"]'))
    expect(page.get_by_role("dialog").locator("article")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)

    switch_to(page, "Rating studies", "Shift+Tab")
    for label, typed in (("Name of the study", "By keyboard"), ("Raters, one a line", "Ann")):
        reach(page.get_by_label(label))
        page.keyboard.type(typed)
    press(button(page, "Create the study"))
    expect(page.get_by_text("?rate=")).to_have_count(1)

    rater = visit(page.get_by_text("?rate=").inner_text())
    press(rater.locator(".sentence").first)
    press(rater.get_by_role("checkbox", name="Negation"), "Space")
    for question in rater.get_by_role("radiogroup").all():
        press(question, "ArrowRight")
    expect(status(rater)).to_have_text("Saved · All answered")
    press(button(rater, "Next"))
    expect(rater.get_by_role("heading", name="Document 2 of 6")).to_be_focused()

    press(button(page, "Unblind and show results"))
    switch_to(page, "Harms and errors")
    expect(page.get_by_role("table", name="Error tag")).to_be_visible()
    with page.expect_download():
        press(button(page, "HTML"), way="Shift+Tab")
