"""Drives the page for the benchmarks. Times are taken in the browser, because Playwright's own waiting is coarse."""

import json
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page

from tests.browser.harness import edit, open_page

_TOOLS = """
window.within = (selector) => [...document.querySelectorAll("[data-testid^=stBidiComponent]")]
  .flatMap((host) => [host, ...host.children]).map((host) => host.shadowRoot?.querySelector(selector)).find(Boolean);
window.button = (label) => [...document.querySelectorAll("button")].find((each) => each.textContent == label);
window.until = async (ready, pause) => {
  for (const end = Date.now() + 900000; !ready(); await new Promise((go) => setTimeout(go, pause))) {
    if (Date.now() > end) throw new Error(`It never happened: ${ready}`);
  }
};
window.compare = async (opening, at, pause) => {
  await until(() => Date.now() >= at, 10);
  const started = performance.now(), seconds = () => (performance.now() - started) / 1000, times = { place: 0 };
  button("Compare").click();
  await until(() => within(".source")?.textContent.startsWith(opening) && within(".statements"), pause);
  times.first = seconds();
  await until(() => {
    times.place = Math.max(times.place, within("[role=status]")?.textContent.match(/(\\d+) in line/)?.[1] ?? 0);
    return !button("Stop") && button("HTML report");
  }, pause);
  return { ...times, done: seconds() };
};"""
# Until the last change to the page, once it has stopped running and been still for a while.
_CHANGE = """async (control, [action, still]) => {
  const started = performance.now(), app = document.querySelector("[data-testid=stApp]");
  let last = started;
  const changed = () => requestAnimationFrame(() => (last = performance.now()));
  const observer = new MutationObserver(changed);
  const attributeFilter = ["data-test-script-state"];
  observer.observe(app, { subtree: true, childList: true, characterData: true, attributeFilter });
  control[action]();
  changed();
  await until(() => app.dataset.testScriptState == "notRunning" && performance.now() - last > still, 20);
  observer.disconnect();
  return last - started;
}"""


def visit(browser: Browser, url: str) -> Page:
    """A visitor who shares nothing with the others."""
    tab = browser.new_page(viewport={"width": 1366, "height": 900})
    tab.set_default_timeout(120_000)
    tab.add_init_script(_TOOLS)
    open_page(tab, url)
    return tab


def paste(tab: Page, text: str) -> None:
    edit(tab)
    box = tab.get_by_role("textbox", name="Text", exact=True)
    box.fill(text)
    box.evaluate(_CHANGE, ["blur", 150])


def press_compare(tab: Page, text: str, at: float = 0, pause: int = 30) -> None:
    """At that Unix time. The text must not open like the one before it."""
    tab.evaluate("(asked) => { window.times = compare(...asked) }", [text.strip()[:40], 1000 * at, pause])


def times(tab: Page) -> dict[str, float]:
    """Seconds to the `first` column and until `done`, and the highest `place` in line that was shown."""
    return tab.evaluate("window.times")


def change_ms(control: Any) -> float:
    control.scroll_into_view_if_needed()
    return control.evaluate(_CHANGE, ["click", 500])


def results(tab: Page) -> dict[str, Any]:
    with tab.expect_download() as started:
        tab.get_by_role("button", name="JSON", exact=True).click()
    return json.loads(Path(started.value.path()).read_text("utf-8"))
