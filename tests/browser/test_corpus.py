import csv
import io
import json
import re
from contextlib import suppress

import openpyxl
import pytest
from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import expect

from summarizers.methods.registry import METHODS, default_line_up
from tests.browser.test_page import only
from tests.corpus.documents import rows

MARKUP = "**b** $x$ <i>i</i> ![p](p.png)"


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def table_file(name, records):
    text = io.StringIO()
    writer = csv.DictWriter(text, records[0])
    writer.writeheader()
    writer.writerows(records)
    return {"name": name, "mimeType": "text/csv", "buffer": text.getvalue().encode()}


def upload(page, *files):
    page.locator(".st-key-corpus-files input[type=file]").set_input_files(files)


def choose(page, label, option):
    """A list closes when the page scrolls under it, as it does while an expander opens."""
    wanted = page.get_by_role("option", name=option)
    for _ in range(10):
        page.get_by_role("combobox", name=label).click()
        with suppress(BrowserTimeout):
            return wanted.click(timeout=2000)
    pytest.fail(f"{label} does not offer {option}.")


def download(page, label):
    with page.expect_download() as started:
        button(page, label).click()
    return started.value.path().read_bytes()


def cells(page, caption, name):
    table = page.get_by_role("table", name=caption)
    return table.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name, exact=True)).get_by_role("cell")


def use_quick_methods(page):
    only(page, "lead", "textrank", "oracle", view="corpus")


@pytest.fixture
def corpus(page):
    page.set_default_timeout(60_000)
    open_tab(page, "Many documents")
    use_quick_methods(page)
    return page


def test_samples_are_compared_and_nothing_is_lost_between_views(corpus):
    page = corpus
    button(page, "Try the 6 samples").click()
    expect(page.get_by_text(re.compile(r"Read 6 documents .*, 6 with a reference"))).to_be_visible()
    open_tab(page, "One text")
    page.get_by_role("textbox", name="Text", exact=True).fill("Typed by the visitor.")
    open_tab(page, "Many documents")
    button(page, "Run on all documents").click()
    finding = page.get_by_text("too few documents to rule out chance")
    finding.wait_for()
    open_tab(page, "One text")
    expect(page.get_by_role("textbox", name="Text", exact=True)).to_have_value("Typed by the visitor.")
    open_tab(page, "Many documents")
    expect(finding).to_be_visible()

    open_tab(page, "Documents and worst cases")
    for number in (2, 2, 3):
        page.locator(f'.documents [data-document="{number}"]').click()
        expect(page.get_by_role("dialog").locator("article")).to_have_count(3)
        expect(page.get_by_role("dialog").get_by_text(re.compile(rf"^{number}\. "))).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_table_with_odd_names_is_asked_about_corrected_and_exported(corpus, server):
    page = corpus
    records = [
        {"id": f"={MARKUP}", "Wording": row["source"], "reference": row["reference"], MARKUP: row["reference"]}
        for row in rows(12)
    ]
    upload(page, table_file("$a$ **b**.csv", records), {"name": "scan.pdf", "mimeType": "", "buffer": b"%PDF-1.4"})
    expect(page.get_by_text("Skipped $a$ **b**.csv: No column is named")).to_be_visible()
    expect(button(page, "Run on all documents")).to_be_disabled()
    choose(page, "Text column", "Wording")
    expect(page.get_by_text("Read 12 documents")).to_be_visible()
    expect(page.get_by_text("Skipped scan.pdf:")).to_be_visible()
    page.get_by_text("Check or correct what was read").click()
    choose(page, "Document to correct", re.compile(r"^2\. "))
    page.get_by_role("textbox", name="Its reference").fill("")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("11 with a reference")).to_be_visible()
    choose(page, "Columns of summaries made elsewhere", MARKUP)
    page.keyboard.press("Escape")
    expect(page.get_by_text("11 with a reference")).to_be_visible()

    button(page, "Run on all documents").click()
    page.get_by_text(f"{MARKUP} is best on ROUGE-2 (100.0 over 11 documents)").wait_for()
    expect(page.get_by_text(f"{MARKUP} is best")).to_be_in_viewport()
    expect(cells(page, "Means per document", "Lead").first).to_have_text("12")
    expect(cells(page, "Means per document", "Lead").nth(1)).to_have_text("11")
    open_tab(page, "Plots")
    expect(page.locator(".st-key-corpus-box").get_by_text(MARKUP, exact=True)).to_be_visible()
    expect(page.locator(".katex, img[src$='p.png']")).to_have_count(0)

    exported = json.loads(download(page, "JSON"))
    assert [bool(each.get("reference")) for each in exported["results"]] == [True, False, *[True] * 10, False]
    assert exported["signature"]["settings"]["methods"] == ["lead", "textrank", "oracle"]
    assert b"settings.methods:lead,textrank,oracle" in download(page, "CSV")
    name = openpyxl.load_workbook(io.BytesIO(download(page, "XLSX")))["Summaries"]["B2"]
    assert (name.value, name.data_type) == (f"={MARKUP}", "s")
    assert "Aspirin" not in server.log


def test_a_run_shows_its_progress_goes_on_when_asked_again_and_says_where_it_stopped(corpus):
    page = corpus
    long = [row | {"source": f"{row['source']} " * 70} for row in rows(201)]
    upload(page, table_file("long.csv", [long[0] | {"source": ""}] * 50 + long))
    expect(page.get_by_text("The page takes the first 200 documents")).to_be_visible()
    expect(page.get_by_text("Read 200 documents")).to_be_visible()
    page.get_by_text("Check or correct what was read").click()
    progress = page.get_by_text(re.compile(r"\b(5[2-9]|[6-9]\d|\d{3}) of 250 done"))

    def run_and_stop():
        button(page, "Run on all documents").click()
        expect(progress).to_be_in_viewport(timeout=60_000)
        reached = int(progress.inner_text().split()[0])
        button(page, "Run on all documents").click()
        button(page, "Stop and keep what is done").click()
        done = int(page.get_by_text(re.compile(r"Stopped after \d+ of 250")).inner_text().split()[2])
        exported = json.loads(download(page, "JSON"))
        assert done == len(exported["results"]) == 250 - exported["not_run"] >= reached
        return exported["results"]

    first, second = run_and_stop(), run_and_stop()
    assert second[: len(first)] == first  # with their seconds, so they were not made again
    stopped = f"Stopped after {len(second)} of 250 documents."
    listed = list(csv.DictReader(io.StringIO(download(page, "CSV").decode("utf-8-sig"))))
    assert [int(row["number"]) for row in listed if stopped in row["error"]] == list(range(len(second) + 1, 251))
    book = openpyxl.load_workbook(io.BytesIO(download(page, "XLSX")))
    assert all(stopped in str(list(book[name].values)[-1]) for name in ("Methods", "Findings", "Summaries"))


def test_repeats_and_unreadable_files_are_named_and_the_rest_is_run(corpus):
    page = corpus
    records = [{"Abstract": row["source"], "Title": "Asthma", "Summary": row["reference"]} for row in rows(5)]
    old_word = {"name": "letter.doc", "mimeType": "", "buffer": bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600)}
    junk = table_file("junk.csv", [{"a": 1, "b": 2}])
    upload(page, table_file("a.csv", records), table_file("copy.csv", records), junk, old_word)
    expect(page.get_by_text("Read 10 documents")).to_be_visible()
    expect(page.get_by_text(re.compile("Skipped junk.csv: .* Skipped letter.doc: .*docx", re.I))).to_be_visible()
    button(page, "Run on all documents").click()
    page.get_by_text("too few documents to rule out chance").wait_for()
    said = "counted once: 6 .copy.csv:1. repeats 1.* Text column: “Abstract”. Reference column: “Summary”"
    expect(page.get_by_text(re.compile(said))).to_be_visible()
    assert json.loads(download(page, "JSON"))["signature"]["columns"]["reference"] == ["Summary"]


def test_a_chosen_reference_wins_over_the_title_and_a_column_with_gaps_can_be_ahead(corpus):
    page = corpus
    records = [
        {"Text": row["source"], "Title": "Asthma", "Summary": "The wheeze eased", "Bot": "The wheeze eased" * (n > 2)}
        for n, row in enumerate(rows(12))
    ]
    upload(page, table_file("a.csv", records))
    page.locator(".st-key-corpus-task").get_by_text("Title").click()
    expect(page.get_by_text("Reference column: “Title”")).to_be_visible()
    pills = page.locator(".st-key-corpus-methods-title")
    for name in default_line_up("title")[2:]:
        expect(pill := pills.get_by_role("button", name=METHODS[name].title, exact=True)).to_be_visible()
        if pill.get_attribute("aria-pressed") == "true":
            pill.click()
    choose(page, "Columns of summaries made elsewhere", "Bot")
    page.keyboard.press("Escape")
    choose(page, "Reference column", "Summary")
    expect(page.get_by_text("Reference column: “Summary”")).to_be_visible()
    button(page, "Run on all documents").click()
    page.get_by_text("Bot is ahead on ROUGE-2 (100.0 over 9 documents), but there are too few").wait_for()


def test_results_say_when_the_inputs_have_changed_and_records_are_listed_by_title(corpus):
    page = corpus
    ris = "".join(
        f"TY  - JOUR\nID  - 150{number}\nTI  - Asthma study {number}\nAB  - {row['source']}\nER  - \n"
        for number, row in enumerate(rows(2))
    )
    upload(page, {"name": "search.ris", "mimeType": "", "buffer": ris.encode()})
    expect(page.get_by_text("Read 2 documents")).to_be_visible()
    button(page, "Run on all documents").click()
    open_tab(page, "Documents and worst cases")
    expect(page.locator(".documents button").first).to_contain_text("1. Asthma study 0")
    page.get_by_text("Check or correct what was read").click()
    choose(page, "Document to correct", "2. Asthma study 1")
    text, changed = page.get_by_role("textbox", name="Its text"), page.get_by_text("are of earlier documents")
    as_read = list(rows(2))[1]["source"]
    expect(text).to_have_value(as_read)
    for typed, warnings in ((f"{as_read} Nobody died.", 1), (as_read, 0)):
        text.fill(typed)
        page.keyboard.press("Control+Enter")
        expect(changed).to_have_count(warnings)
