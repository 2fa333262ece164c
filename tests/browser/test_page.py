import csv
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from summarizers.methods.registry import METHODS, default_line_up
from tests.browser.harness import edit

TYPED = (
    "The fee fell from $120 to $45 for Mrs Zabrowska. Her genotype is CYP2D6*4/*10. <b>Bold</b> ![x](/an-image) stays."
)


def paste(page, text):
    edit(page)
    page.get_by_role("textbox", name="Text", exact=True).first.fill(text)


def only(page, *names, view="single"):
    usual = default_line_up("summary")
    edit(page)
    if set(names) - set(usual):
        page.get_by_text("More methods").filter(visible=True).first.click()
    for name in sorted(set(usual) ^ set(names)):
        pills = page.locator(f".st-key-{view}{'-more' * (name not in usual)}-methods-summary")
        pill = pills.get_by_role("button", name=METHODS[name].title, exact=True)
        wanted = str(name in names).lower()
        for _ in range(5):  # a click can miss while the expander opens
            if pill.get_attribute("aria-pressed") != wanted:
                pill.click()
                page.wait_for_timeout(100)
        expect(pill).to_have_attribute("aria-pressed", wanted)


def compare(page, button="Compare"):
    edit(page)
    page.get_by_role("button", name=button, exact=True).click()
    page.get_by_role("button", name="Edit input").wait_for()
    page.wait_for_function("document.querySelector('[data-test-script-state=notRunning]')")
    page.get_by_role("button", name="HTML report").wait_for()


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label, exact=True).click()
    return Path(started.value.path())


def column(page, name):
    return page.locator(f'article[data-method="{name}"]')


def test_one_click_gives_every_column_and_nothing_afterwards_reruns_a_model(page, tmp_path):
    expect(page.get_by_text("not a medical device")).to_be_visible()
    page.get_by_role("button", name="Compare", exact=True).click()
    column(page, "lead").locator("li").first.wait_for()
    page.get_by_label("Mark new words").uncheck()
    edit(page)
    page.get_by_text("For researchers").first.click()
    page.get_by_text("Summarize every part").first.click()  # a rerun of the page while the models work
    page.get_by_role("button", name="HTML report").wait_for()

    before = json.loads(download(page, "JSON").read_text())
    assert [summary["method"] for summary in before["summaries"] if summary["text"]] == default_line_up("summary")
    expect(column(page, "bart").locator("h4")).to_have_text("BERTSum → BART")
    expect(page.get_by_label("Mark new words")).not_to_be_checked()
    expect(page.locator('.source [data-by="textrank"]')).to_have_count(len(before["summaries"][1]["selected"]))
    expect(page.locator(".source .references").first).to_be_attached()

    page.get_by_text("Recall", exact=True).first.click()
    expect(page.locator(".xtitle").first).to_have_text("ROUGE-1 Recall")
    shown = page.locator(".js-plotly-plot").first.locator(".bartext").first.text_content()
    assert shown == f"{100 * before['summaries'][0]['rouge']['rouge1']['recall']:.1f}"
    rows = list(csv.DictReader(download(page, "CSV").open(encoding="utf-8-sig", newline="")))
    assert [row["text"] for row in rows] == [summary["text"] for summary in before["summaries"]]
    assert json.loads(download(page, "JSON").read_text()) == before

    (tmp_path / "report.html").write_bytes(download(page, "HTML report").read_bytes())
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".bartext").first).to_be_visible()
    column(page, "bart").locator("li").first.focus()
    expect(page.locator(".source .lit").first).to_be_attached()


def test_pasted_text_shows_as_typed_loses_the_samples_reference_and_leaves_no_trace(page, server, browser):
    only(page, "lead")
    paste(page, TYPED)
    compare(page)
    expect(page.locator(".source")).to_have_text(TYPED)
    expect(column(page, "lead")).to_contain_text("$120 to $45")
    expect(page.get_by_text("There is no ROUGE here")).to_be_visible()
    assert not any(b"Zabrowska" in path.read_bytes() for path in server.folder.rglob("*") if path.is_file())
    stranger = browser.new_page()
    stranger.goto(server.url)
    stranger.get_by_role("button", name="Compare", exact=True).wait_for()
    assert "Zabrowska" not in stranger.content()
    expect(stranger.locator("article")).to_have_count(0)
    stranger.close()


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "empty"), ("La paciente tiene dolor en el pecho y fiebre.", "English"), ("a " * 120_001, "limit is 120,000")],
    ids=["empty", "Spanish", "long"],
)
def test_unusable_text_gets_a_message_and_stays_in_the_box(page, text, cause):
    paste(page, text)
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_role("alert").filter(has_text=cause)).to_be_visible()
    assert page.get_by_role("textbox", name="Text", exact=True).first.input_value() == text


def test_a_summary_from_elsewhere_is_checked_and_a_failed_method_stands_alone(page):
    only(page, "lead", "oracle")
    paste(page, "She takes levothyroxine 50 μg daily. The left knee is swollen. She sleeps well.")
    page.get_by_text("or a summary from elsewhere").click()
    page.get_by_label("A colleague's or a chatbot's summary").fill(
        "She takes levothyroxine 50 g daily. She sleeps well."
    )
    compare(page)
    added = column(page, "Your summary")
    expect(added).to_contain_text("1 doubtful sentence, 1 contradicted")
    expect(added.locator(".reason.contradicted")).to_contain_text("50 μg")
    expect(added.locator(".novel")).to_have_text("g")
    expect(added.locator(".flagged q").first).to_contain_text("50 μg")
    expect(column(page, "oracle")).to_contain_text("needs a reference")
    expect(column(page, "lead")).to_contain_text("No problem found")
    page.get_by_role("tab", name="Medical concepts").click()
    expect(page.get_by_role("rowheader", name="levothyroxine")).to_be_visible()
    page.get_by_role("tab", name="How far to trust the check").click()
    expect(page.get_by_role("columnheader", name="False alarms")).to_be_visible()


def test_an_uploaded_articles_abstract_becomes_its_reference(page):
    article = (
        "<article><front><article-meta><abstract><p>Splints eased pain.</p></abstract></article-meta></front>"
        "<body><sec><title>Results</title><p>Pain fell in those who wore splints.</p></sec></body></article>"
    )
    page.get_by_role("button", name="Open a file").click()
    page.get_by_test_id("stPopoverBody").locator("input[type=file]").set_input_files(
        {"name": "a.xml", "mimeType": "text/xml", "buffer": article.encode()}
    )
    expect(page.get_by_role("textbox", name="Text", exact=True).first).to_have_value(
        "Results\n\nPain fell in those who wore splints."
    )
    page.keyboard.press("Escape")
    page.get_by_text("or a summary from elsewhere").click()
    expect(page.get_by_role("textbox", name="Reference summary, for ROUGE").first).to_have_value("Splints eased pain.")
