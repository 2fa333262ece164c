"""No typed work is lost, and no result passes for that of another input."""

import csv
import json
import sys

from playwright.sync_api import expect

from summarizers.text.samples import samples
from tests.browser.harness import edit, open_page, serving
from tests.browser.test_classroom import HELD_BACK
from tests.browser.test_page import column, compare, download, only, paste

KNEE = "She takes levothyroxine 50 μg daily. The left knee is swollen. She sleeps well."
CHEST = "He has had a cough for a week. The chest is clear. He was sent home."
REFERENCE, ADDED = "Reference summary, for ROUGE", "A colleague's or a chatbot's summary"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).filter(visible=True)


def text_box(page):
    return page.get_by_role("textbox", name="Text", exact=True).first


def box(page, label):
    """While the page puts a new box in place of an old one, both are there, the new one first."""
    return page.get_by_role("textbox", name=label).first


def task(page, name, view="single"):
    page.locator(f".st-key-{view}-task").get_by_text(name, exact=True).click()


def type_case(page, *methods):
    """A note with a reference and an added summary, whose panel stays open."""
    only(page, "lead", *methods)
    paste(page, KNEE)
    page.get_by_text("or a summary from elsewhere").click()
    expect(box(page, REFERENCE)).to_have_value("")
    box(page, REFERENCE).fill("A swollen left knee.")
    box(page, ADDED).fill("She sleeps well.")


def open_file(page, name, data):
    button(page, "Open a file").click()
    chooser = page.get_by_test_id("stPopoverBody").locator("input[type=file]")
    chooser.set_input_files({"name": name, "mimeType": "", "buffer": data})


def test_results_are_out_of_date_for_as_long_as_any_input_differs(page):
    type_case(page)
    compare(page)
    bar, added = page.locator(".st-key-single-bar"), column(page, "Your summary")
    expect(added.get_by_text("No problem found")).to_be_visible()
    edit(page)
    for label, name in ((ADDED, "the added summary"), (REFERENCE, "the reference")):
        field = box(page, label)
        before = field.input_value()
        field.fill("She sleeps badly.")
        expect(added.get_by_text("Out of date")).to_be_visible()  # before the box is left
        expect(added.get_by_text("No problem found")).to_be_hidden()
        field.blur()
        expect(bar).to_contain_text(f"you have changed {name}.")
        field.fill(before)
        field.blur()
        expect(bar).to_contain_text("ROUGE against the reference that you typed")
        expect(added.get_by_text("No problem found")).to_be_visible()
    task(page, "Title")
    expect(bar).to_contain_text("you have changed the task.")
    task(page, "Summary")
    paste(page, f"{KNEE} She drives.")
    text_box(page).blur()
    expect(bar).to_contain_text("you have changed the text.")
    compare(page)
    expect(added.get_by_text("Out of date")).to_be_hidden()


def test_typed_work_outlasts_a_file_and_a_cleared_sample(page):
    paste(page, edited := samples()["trial-report"].text + " We thank the nurses.")
    page.get_by_role("button", name="Clear value").filter(visible=True).click()
    expect(text_box(page)).to_have_value("")
    page.get_by_role("button", name="Bring back what you typed").click()
    expect(text_box(page)).to_have_value(edited)

    type_case(page)
    open_file(page, "chest.txt", CHEST.encode())
    expect(text_box(page)).to_have_value(CHEST)
    expect(box(page, REFERENCE)).to_have_value("A swollen left knee.")
    expect(box(page, ADDED)).to_have_value("She sleeps well.")
    page.get_by_role("button", name="Bring back what you typed").click()
    expect(text_box(page)).to_have_value(KNEE)


def test_typing_goes_on_in_a_box_that_the_page_empties(page):
    page.get_by_text("or a summary from elsewhere").click()
    paste(page, KNEE)
    box(page, REFERENCE).click()
    expect(box(page, REFERENCE)).to_have_value("")
    expect(box(page, REFERENCE)).to_be_focused()


def test_what_was_typed_for_one_patient_is_not_used_for_the_next_without_asking(page):
    type_case(page)
    page.get_by_text("or a summary from elsewhere").click()
    paste(page, CHEST)
    button(page, "Compare").click()
    expect(page.get_by_text("You typed the reference and the added summary for another text.")).to_be_in_viewport()
    expect(page.locator("article")).to_have_count(0)
    compare(page, "Compare without them")
    given = json.loads(download(page, "JSON").read_text())
    assert (given["text"], given["reference"], len(given["summaries"])) == (CHEST, None, 1)

    edit(page)
    page.get_by_role("button", name="Bring back what you typed").click()
    expect(page.get_by_text("Reference summary (given)")).to_be_visible()
    button(page, "Compare").click()
    compare(page, "Use them with this text")
    assert json.loads(download(page, "JSON").read_text())["reference"] == "A swollen left knee."


def test_a_stopped_comparison_says_so_in_every_download(browser, tmp_path):
    program = HELD_BACK.replace('method.name != "bart"', 'method.name != "bert-cluster"')
    with serving(tmp_path, (sys.executable, "-c", program)) as server, browser.new_page() as page:
        open_page(page, server.url)
        type_case(page, "bert-cluster")
        button(page, "Compare").click()
        expect(column(page, "lead")).to_contain_text("No problem found")
        button(page, "Stop").click()
        summaries = json.loads(download(page, "JSON").read_text())["summaries"]
        rows = list(csv.DictReader(download(page, "CSV").open(encoding="utf-8-sig", newline="")))
        report = download(page, "HTML report").read_text()
        expect(page.locator('[data-row="bert-cluster"]')).to_contain_text("Not finished")
        expect(page.locator('[data-row="Your summary"]')).to_contain_text("Not checked")
    assert [(each["checked"], each["error"], each["check_error"]) for each in summaries] == [
        (True, None, None),
        (False, "Stopped before it finished.", None),
        (False, None, "Stopped before it was checked."),
    ]
    assert [(row["flags"], row["error"][:7]) for row in rows] == [("", ""), *[("Not checked", "Stopped")] * 2]
    assert (report.count(">No problem found"), report.count("Stopped before it finished")) == (1, 1)


def test_each_task_keeps_its_methods_on_both_screens(page):
    for tab, view in (("One text", "single"), ("Many documents", "corpus")):
        page.get_by_role("tab", name=tab).click()
        bart = page.locator(f".st-key-{view}-methods-summary").get_by_role("button", name="BART", exact=True)
        bart.click()
        task(page, "Title", view)
        page.locator(f".st-key-{view}-methods-title").wait_for()
        expect(bart).to_have_count(0)
        task(page, "Summary", view)
        expect(bart).to_have_attribute("aria-pressed", "false")


def test_a_damaged_file_is_named_beside_its_button_until_the_next_input(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.get_by_text("or a summary from elsewhere").click()
    open_file(page, "broken.pdf", b"%PDF-1.7 nothing follows")
    alert = page.get_by_role("alert").filter(has_text="broken.pdf")
    expect(alert).to_be_in_viewport(ratio=1)
    expect(page.get_by_test_id("stPopoverBody")).to_be_hidden()
    assert alert.bounding_box()["y"] - button(page, "Open a file").bounding_box()["y"] < 80
    paste(page, KNEE)
    text_box(page).blur()
    expect(alert).to_have_count(0)


def test_the_length_steps_from_auto_and_refuses_too_few_words(page):
    only(page, "lead")
    length = page.get_by_role("spinbutton", name="Length in words").filter(visible=True)
    button(page, "+").click()
    expect(length).to_have_value("250")  # Auto is 240 for the sample
    length.fill("3")
    button(page, "Compare").click()
    expect(page.get_by_role("alert")).to_contain_text("5 words or more")
    button(page, "+").click()
    expect(length).to_have_value("13")
    expect(page.locator("article")).to_have_count(0)
    compare(page)
    assert json.loads(download(page, "JSON").read_text())["budget"] == 13


def test_a_reload_asks_first_only_if_it_would_lose_something(page, server):
    def reload_asks():
        with page.expect_event("dialog") as asked:
            page.evaluate("setTimeout(() => location.reload())")
        return asked.value.type == "beforeunload"

    dialogs = []
    page.on("dialog", lambda dialog: (dialogs.append(dialog), dialog.dismiss()))
    only(page, "lead")
    open_page(page, server.url)
    only(page, "lead")
    compare(page)
    download(page, "CSV")
    assert not dialogs
    assert reload_asks()

    page = page.context.new_page()
    page.on("dialog", lambda dialog: dialog.dismiss())
    open_page(page, server.url)
    text_box(page).press_sequentially("Fever. ")
    assert reload_asks()
    assert "Fever. " in text_box(page).input_value()
