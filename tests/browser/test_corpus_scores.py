import json
import re

from playwright.sync_api import expect

from tests.browser.test_corpus import button, download, open_tab, table_file, upload, use_quick_methods
from tests.corpus.documents import rows


def test_bertscore_is_added_to_a_finished_run_and_both_further_scores_rank(page):
    open_tab(page, "Many documents")
    use_quick_methods(page)
    upload(page, table_file("notes.csv", list(rows(3))))
    button(page, "Run on all documents").click()
    page.get_by_role("radio", name="Reading grade").click()
    expect(page.get_by_text(re.compile(r"on Reading grade \("))).to_be_visible()
    button(page, "Add BERTScore").click()
    page.get_by_role("radio", name="BERTScore").click()
    expect(page.get_by_text(re.compile(r"on BERTScore \("))).to_be_visible()
    expect(button(page, "Add BERTScore")).to_have_count(0)
    assert "layer" in json.loads(download(page, "JSON"))["signature"]["bertscore"]
