"""Prompts, the word on where text goes, and BERTScore. The server is a stand-in, as only the page is under test."""

from playwright.sync_api import expect

from summarizers.methods.chat.prompts import shipped
from tests.browser.harness import SERVE, open_page, serving
from tests.chat.stand_in import standing_in

MODELS = """
[chat.near]
url = "{url}"
model = "m"

[chat.far]
url = "{url}"
model = "m"
allow_remote = true
default = false
"""


def test_prompts_are_edited_and_compared_and_the_page_says_where_text_goes(browser, tmp_path):
    with standing_in() as chat:
        (tmp_path / "models.toml").write_text(MODELS.format(url=chat.url))
        chat.answer = lambda h: h.say(
            "<b>Terse</b> reply." if "Be terse" in h.prompt else "Sure!\nIt went well.", "length"
        )
        with serving(tmp_path, (*SERVE[:-1], "--models-file", "models.toml", "--port")) as server:
            page = browser.new_page(viewport={"width": 1366, "height": 1300})
            page.set_default_timeout(240_000)
            open_page(page, server.url)

            def press(*names):
                for name in names:
                    page.get_by_role("button", name=name, exact=True).filter(visible=True).click()

            warning = page.get_by_text("your text leaves this computer").filter(visible=True)
            expect(page.locator(".masthead")).to_contain_text(f"sends text to 127.0.0.1:{chat.server_port}")
            expect(warning).to_have_count(0)
            press("far")
            expect(warning).to_contain_text(f"127.0.0.1:{chat.server_port}")
            press("far", "TextRank", "BERT clusters", "BART", "Pointer-generator")
            expect(warning).to_have_count(0)

            page.get_by_text("Prompts for chat models").filter(visible=True).click()
            press("Patient")
            box = page.get_by_role("textbox", name="Patient").filter(visible=True)
            box.fill("Be terse.")
            box.blur()
            page.get_by_role("button", name="Restore it").wait_for()
            press("Compare")
            page.get_by_role("button", name="HTML report").wait_for()
            columns = page.locator("article[data-method]")
            names = [column.get_attribute("data-method") for column in columns.all()]
            assert names == ["lead", "near:summary", "near:patient-edited"]
            expect(columns.nth(1)).to_contain_text("cut off")
            expect(columns.last).to_contain_text("<b>Terse</b> reply.")

            press("Add BERTScore")
            page.get_by_text("so it credits a paraphrase").wait_for()
            expect(page.get_by_role("columnheader", name="Reading grade")).to_be_visible()
            page.get_by_role("tab", name="How it worked").click()
            page.get_by_role("radio", name="near (patient-edited)").click()
            expect(page.get_by_role("region", name="What it was sent")).to_contain_text("Be terse.")

            page.get_by_text("Edit input").click()
            press("Restore it")
            expect(box).to_have_value(shipped()["patient"].text)
            assert len(chat.chats) == 2
            page.close()
