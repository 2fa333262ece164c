import re

from playwright.sync_api import expect

from tests.browser.harness import edit
from tests.browser.test_corpus import button, choose, open_tab, upload, use_quick_methods
from tests.browser.test_page import compare, only, paste
from tests.corpus.documents import wards
from tests.test_left_out import SCAN

FILES = [{"name": name, "mimeType": "", "buffer": data} for name, data in (("scan.pdf", SCAN), ("wards.xlsx", wards()))]


def test_one_text_says_what_was_not_read_until_the_text_is_another(page):
    only(page, "lead")
    compare(page)
    line, text = page.locator(".left-out"), page.get_by_role("textbox", name="Text", exact=True).first
    expect(line.locator("summary")).to_have_text("Left out: tables, captions, references, credits.")
    expect(line).not_to_have_class(re.compile("warning"))

    edit(page)
    button(page, "Open a file").click()
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(FILES[1])
    expect(text).to_have_value(re.compile("wrist"))
    choose(page, "Sheet", "South")
    expect(text).to_have_value(re.compile("ankle"))
    page.keyboard.press("Escape")
    paste(page, "The left ankle was strapped. The pain eased.")
    compare(page)
    expect(page.locator(".source")).to_contain_text("left ankle")
    expect(line.locator("summary")).to_have_text("⚠ Not read: 1 other sheet.")
    line.locator("summary").click()
    expect(line.get_by_text('"North" was not read')).to_be_visible()

    paste(page, "Her rash has faded since Monday.")
    compare(page)
    expect(page.locator(".source")).to_contain_text("rash")
    expect(line).to_have_count(0)


def test_a_corpus_says_it_by_document_and_offers_the_sheets(page):
    open_tab(page, "Many documents")
    use_quick_methods(page)
    upload(page, *FILES)
    choose(page, "Sheet", "South")
    button(page, "Run on all documents").click()
    line = page.locator(".st-key-corpus-left-out")
    line.get_by_text("Not read: scanned pages (1 document), other sheets (1 document).").click()
    expect(line.get_by_text('"North" was not read')).to_be_visible()
    line.get_by_role("button", name="scan.pdf").click()
    expect(page.get_by_role("dialog").locator(".left-out summary")).to_have_text("⚠ Not read: 2 scanned pages.")
