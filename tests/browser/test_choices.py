from playwright.sync_api import expect

from summarizers.text.samples import samples
from tests.browser.harness import SERVE, serving


def test_an_own_model_is_in_view_and_gets_a_column_for_each_strategy(browser, tmp_path):
    (tmp_path / "models.toml").write_text('[models.mine]\nsource = "google-t5/t5-small"\ntitle = "My _T5_ www.a.org"')
    with serving(tmp_path, (*SERVE[:-1], "--models-file", "models.toml", "--port")) as server:
        page = browser.new_page()
        page.goto(server.url)

        def pill(name):
            return page.get_by_role("button", name=name, exact=True).filter(visible=True)

        expect(pill("My _T5_ www.a.org")).to_be_visible()
        expect(pill("HEGEL")).to_have_count(0)
        for name in ("TextRank", "BERT clusters", "BART", "Pointer-generator"):
            pill(name).click()
        page.get_by_text("More methods").filter(visible=True).click()
        pill("Random").click()
        page.get_by_text("For researchers").filter(visible=True).click()
        pill("Truncate").click()
        page.get_by_role("textbox", name="Text", exact=True).fill(samples()["news-item"].text)
        pill("Compare").click()
        page.get_by_role("button", name="HTML report").wait_for(timeout=240_000)
        columns = page.locator("article[data-method]")
        names = [column.get_attribute("data-method") for column in columns.all()]
        assert names == ["lead", "random", "mine@select", "mine@truncate"]
        expect(columns.last).to_contain_text("My _T5_ www.a.org (truncated)")
        expect(columns.last).not_to_contain_text("Failed")
        page.close()
