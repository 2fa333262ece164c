import json

from playwright.sync_api import expect

from summarizers.text.samples import samples
from tests.browser.test_page import column, compare, download, only, paste

OWN = "<b>former</b> smoker"


def test_a_missed_point_is_counted_listed_and_shown_in_the_source(page):
    paste(page, samples()["radiology-report"].text)
    only(page, "lead", "bertsum")
    page.get_by_text("Points that must be mentioned").click()
    page.get_by_role("textbox", name="Your own key points").fill(OWN)
    compare(page)

    table = page.get_by_role("region", name="Key points")
    embolism = table.get_by_role("row").filter(has_text="ACUTE PULMONARY EMBOLISM")
    expect(embolism.get_by_role("cell")).to_have_text(["✕ missed", "✓ kept"])
    expect(table.get_by_role("rowheader").first).to_contain_text(OWN)
    embolism.click()
    expect(page.locator(".source .lit").filter(has_text="ACUTE PULMONARY EMBOLISM")).to_be_in_viewport()

    document = json.loads(download(page, "JSON").read_text())
    missed, total = document["summaries"][0]["key_points"]["missed"], len(document["key_points"])
    expect(column(page, "lead")).to_contain_text(f"Misses {len(missed)} of {total} key points")
    expect(column(page, "lead")).not_to_contain_text("No problem found")
    assert download(page, "HTML report").read_text().count("✕ missed") >= len(missed)
