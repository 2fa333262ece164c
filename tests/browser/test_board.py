"""The comparison at a glance."""

import json
from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect

from summarizers import compare as compare_here
from summarizers.export.report import to_html
from summarizers.methods.summary import Summary
from summarizers.text.samples import samples
from tests.browser.harness import edit
from tests.browser.test_inputs import ADDED, KNEE, REFERENCE, box, button, task, text_box
from tests.browser.test_page import column, compare, download, only, paste

QUICK = ("lead", "textrank", "bert-cluster", "random", "oracle")
SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop + scrollY"
# WCAG's ratio for each element with text of its own, over what its ancestors paint. A canvas does the blending.
CONTRASTS = """(elements) => {
  const paint = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  const luminance = (colour, alpha = 1) => {
    Object.assign(paint, { fillStyle: colour, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
    const [r, g, b] = [...paint.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const worded = (each) => [...each.childNodes].some((node) => node.nodeType == 3 && node.data.trim());
  return elements.filter((each) => worded(each) && each.checkVisibility() && !each.closest(":disabled")).map((each) => {
    const styles = [];
    for (let up = each; up; up = up.parentElement ?? up.getRootNode().host) styles.unshift(getComputedStyle(up));
    const behind = styles.map((style) => luminance(style.backgroundColor)).at(-1);
    const ink = luminance(styles.at(-1).color, styles.reduce((alpha, style) => alpha * style.opacity, 1));
    return [each.textContent.slice(0, 30), Math.max(ink / behind, behind / ink)];
  });
}"""


def open_report(page, comparison, folder):
    (folder / "report.html").write_text(to_html(comparison), "utf-8")
    page.goto((folder / "report.html").as_uri())


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (768, 1024)])
def test_compare_brings_figures_summaries_and_source_into_one_view(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    only(page, *QUICK)
    paste(page, samples()["discharge-summary"].text)
    page.get_by_text("or a summary from elsewhere").click()
    expect(box(page, REFERENCE)).to_have_value("")
    box(page, REFERENCE).fill(samples()["discharge-summary"].reference)
    compare(page)
    expect(text_box(page)).to_be_hidden()
    expect(page.get_by_text("ROUGE against the reference that you typed")).to_be_in_viewport(ratio=1)
    expect(page.locator(".source")).to_be_in_viewport(ratio=0.95)
    assert page.locator(".scoreboard").evaluate("board => board.scrollWidth <= board.clientWidth")
    given = json.loads(download(page, "JSON").read_text())
    for summary in given["summaries"]:
        row, kept = page.locator(f'[data-row="{summary["method"]}"]'), len(summary["key_points"]["kept"])
        rouge = [f"{100 * summary['rouge'][variant]['f1']:.1f}" for variant in ("rouge1", "rouge2", "rougeL")]
        figures = [*rouge, f"{summary['measures']['copied']:.0%}", f"{kept}/{len(given['key_points'])}", "None found"]
        expect(row.get_by_role("cell")).to_have_text([*figures, ""])
        expect(row).to_be_in_viewport(ratio=1)
        assert [int(mark.get_attribute("x")) for mark in row.locator("rect").all()] == sorted(summary["selected"])
        expect(column(page, summary["method"]).locator("li").first).to_be_in_viewport()

    column(page, "textrank").locator("li").first.click(position={"x": 20, "y": 10})
    expect(page.locator(".source .lit").first).to_be_in_viewport()
    assert page.evaluate(SCROLLED) == 0
    page.get_by_role("checkbox", name="TextRank").uncheck()
    expect(column(page, "textrank")).to_be_hidden()
    expect(page.locator('.source [data-by="textrank"] > .chip').first).to_be_hidden()


def test_the_keyboard_alone_goes_to_the_results_through_the_source_and_back(page):
    only(page, "textrank")
    button(page, "Compare").press("Enter")
    expect(button(page, "Edit input")).to_be_focused()
    button(page, "HTML report").wait_for()
    strip = page.get_by_role("button", name="TextRank drew on")
    for _ in range(5):  # past the downloads and the method's tick
        page.keyboard.press("Tab")
    expect(strip).to_be_focused()
    for index in strip.get_attribute("data-sources").split()[:3]:
        page.keyboard.press("Enter")
        expect(page.locator(f'[data-sentence="{index}"]')).to_be_in_viewport()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".source .lit")).to_have_text(column(page, "textrank").locator("li .text").first.inner_text())
    expect(page.locator(".source .lit")).to_be_in_viewport()
    button(page, "Edit input").press("Enter")
    expect(text_box(page)).to_be_focused()


def test_pointing_at_a_fused_sentence_shows_all_its_sources_and_clicks_visit_each(page, tmp_path):
    comparison, sources = compare_here(samples()["trial-report"].text, ["lead"], words=20), (90, 2, 140, 40)
    lead = comparison["lead"]
    comparison._results["lead"] = replace(
        lead, summary=Summary((replace(lead.summary.statements[0], sources=sources),))
    )
    open_report(page, comparison, tmp_path)
    line, quotes = column(page, "lead").locator("li"), page.locator(".tray q")
    line.hover()
    expect(quotes).to_have_text([comparison.document.sentences[index].quoted for index in sorted(sources)])
    for quote in quotes.all():
        expect(quote).to_be_in_viewport(ratio=1)
    expect(page.locator(".lane .lit")).to_have_count(4)
    for index in sources:
        line.click()
        expect(page.locator(f'[data-sentence="{index}"]')).to_be_in_viewport()
    quotes.first.click()
    expect(page.locator('[data-sentence="2"]')).to_be_in_viewport()


def test_thirteen_methods_leave_every_label_of_the_chart_clear(page, tmp_path):
    others = {f"A chatbot with a long name, number {number}": KNEE for number in range(12)}
    page.set_viewport_size({"width": 768, "height": 1024})
    open_report(page, compare_here(KNEE, ["lead"], reference="The left knee is swollen.", others=others), tmp_path)
    expect(page.locator(".bartext")).to_have_count(4 * 13)
    labels = page.locator(".bartext, .ytick text, [class$=title] > text[class^=x]")
    boxes = labels.evaluate_all("labels => labels.map((label) => label.getBoundingClientRect().toJSON())")
    assert len(boxes) == 5 * 13 + 4
    assert min(each["height"] for each in boxes) >= 11
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_chatbots_answer_is_plain_sentences_and_all_text_can_be_read(page, scheme):
    page.emulate_media(color_scheme=scheme)
    only(page, "lead")
    paste(page, KNEE)
    page.get_by_text("or a summary from elsewhere").click()
    box(page, ADDED).fill(
        "Sure! Here is a summary of the note:\n\n"
        "- **Knee:** it is the left knee that is swollen.\n- She is taking **500 μg** of levothyroxine daily."
    )
    compare(page)
    added = column(page, "Your summary")
    expect(added).not_to_contain_text("*")
    expect(added.locator("li .text").last).to_have_text("• She is taking 500 μg of levothyroxine daily.")
    expect(added.locator(".flagged")).to_contain_text(["500 μg"])
    expect(added.locator(".flagged")).to_have_count(1)
    expect(added.locator("li.aside").first).to_contain_text("Sure!")
    expect(added.locator(".novel")).to_have_text(["500"])
    edit(page)
    page.mouse.move(0, 0)
    contrasts = dict(page.get_by_test_id("stMain").locator("*").evaluate_all(CONTRASTS))
    assert "Compare" in contrasts
    assert {text: ratio for text, ratio in contrasts.items() if ratio < 4.5} == {}


def test_a_patients_explicit_question_wins_over_the_greeting(page):
    asked = "do we need to take him to A&E or can it wait?"
    paste(page, f"hi. my son has had a fever for three days and now a rash. {asked} thanks")
    task(page, "Question")
    page.locator(".st-key-single-methods-question").wait_for()
    compare(page)
    expect(column(page, "textrank").locator("li .text")).to_have_text(asked)
    for words in ("Do we need", "A&E", "fever", "rash"):
        expect(column(page, "t5").locator("li .text")).to_contain_text(words)
