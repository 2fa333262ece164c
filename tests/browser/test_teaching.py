import re

from playwright.sync_api import expect

from summarizers import compare as compare_here
from summarizers.explain import explain
from summarizers.export.explain import to_html
from tests.browser.test_page import TYPED, compare, only, paste


def open_view(page, tab, method=None):
    page.get_by_role("tab", name=tab).click()
    if method:
        page.locator('[class*="-details-"]').get_by_text(method, exact=True).last.click()


def test_views_come_on_demand_and_work_by_keyboard_and_pointer_without_the_server(page):
    sent = []
    only(page, "textrank", "bert-cluster", "pg")
    compare(page)
    expect(page.get_by_text("ROUGE against the reference")).to_be_visible()
    expect(page.locator(".stage")).to_have_count(0)

    open_view(page, "How it worked")
    card = page.locator(".card.on")
    expect(card).to_contain_text("Chosen: rank 1 of")
    expect(page.locator(".mark.chosen")).to_have_count(page.locator('[data-method="textrank"] li').count())
    open_view(page, "How it worked", "BERT clusters")
    expect(card).to_contain_text("From its centroid")

    open_view(page, "How it worked", "Pointer-generator")
    expect(page.locator(".token").first).to_be_visible()
    page.locator("[data-testid=stButtonGroup] button:focus").press("Tab")
    expect(page.locator(".token:focus")).to_have_count(1)
    session = page.context.new_cdp_session(page)
    session.send("Network.enable")
    session.on("Network.webSocketFrameSent", sent.append)
    for key in ("Home", "ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    word = page.locator(".written li").nth(1).locator(".token").nth(2)
    expect(word).to_be_focused()
    expect(card.locator("h4")).to_contain_text(f"“{word.inner_text()}” was")
    looked_at = re.search(r"% on “(.+?)”", card.inner_text())[1]
    expect(page.locator(".pane.on .heated [data-share]", has_text=looked_at).first).to_be_visible()
    page.locator(".written .token").first.hover()
    expect(card).to_contain_text("coverage was 0.00")
    page.mouse.move(0, 0)
    expect(word).to_have_class(re.compile(r"\bon\b"))
    assert not sent

    open_view(page, "What ROUGE counted")
    page.get_by_role("radio", name="ROUGE-2").check()
    pairs = page.locator(".variant:visible")
    hits = int(pairs.locator("h4 small").first.inner_text().split()[0])
    expect(pairs.locator(".tie")).to_have_count(2 * hits)
    expect(pairs.locator(".paired.on")).to_have_count(4)

    paste(page, TYPED)
    compare(page)
    expect(page.get_by_text("There is no ROUGE here")).to_be_visible()
    expect(page.locator(".stage")).to_have_count(0)
    open_view(page, "How it worked", "TextRank")
    expect(page.locator(".taken")).to_contain_text("<b>Bold</b> ![x](/an-image) stays.")


def test_a_lesson_runs_when_it_is_chosen(page):
    page.get_by_role("tab", name="Lessons").click()
    expect(page.locator(".findings")).to_have_count(0)
    page.get_by_text("What ROUGE cannot see").click()
    page.locator(".findings").wait_for()
    expect(page.get_by_role("row", name="A millionfold dose")).to_contain_text("doubtful sentence")


def test_a_view_saved_as_a_file_still_picks(page, tmp_path):
    comparison = compare_here("The knee is swollen. The swollen knee hurts. It rained.", ["textrank"], words=5)
    (tmp_path / "view.html").write_text(to_html(explain(comparison, "textrank")), "utf-8")
    page.goto((tmp_path / "view.html").as_uri())
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    expect(page.locator(".card.on")).to_contain_text("It rained.")
