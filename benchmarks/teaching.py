"""The views under "How it worked", in a real browser: python -m benchmarks.teaching CORPUS [--words N ...]"""

from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.browsing import change_ms, paste, press_compare, times, visit
from benchmarks.common import print_table, texts
from summarizers.methods.registry import METHODS, default_line_up
from tests.browser.harness import launch_chromium, serving

# The slowest of 30 arrow keys, each until it has been painted.
_PICK = """async (stage) => {
  let slowest = 0;
  stage.querySelector("[data-pick]").focus();
  for (let n = 0; n < 30; n++) {
    const started = performance.now();
    stage.getRootNode().activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    slowest = Math.max(slowest, performance.now() - started);
  }
  return slowest;
}"""


def joined(corpus: Path, words: int) -> str:
    parts: list[str] = []
    for text, _ in texts(corpus):
        parts += text.split(" ")
        if len(parts) >= words:
            break
    return " ".join(parts[:words])


def measure(tab: Page) -> list[list[str]]:
    details = tab.locator('[class*="-details-"]')
    titles = [METHODS[name].title for name in default_line_up("summary")]
    controls = {title: details.get_by_text(title, exact=True).last for title in titles}
    first = {titles[0]: change_ms(tab.get_by_role("tab", name="How it worked"))}
    for title in titles[1:]:
        first[title] = change_ms(controls[title])
        details.get_by_role("button", name="Stop").wait_for(state="detached")
    rows = []
    for title, control in controls.items():
        again, stage = change_ms(control), tab.locator(".stage")
        size = stage.evaluate("stage => stage.outerHTML.length") / 1000
        rows.append([title, *(f"{value:.0f}" for value in (first[title], again, stage.evaluate(_PICK), size))])
    return rows


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="JSON Lines of long texts, which are joined to length")
    parser.add_argument("--words", type=int, nargs="+", default=[100, 4000, 40_000])
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, serving(Path(folder)) as server, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        for words in arguments.words:
            tab, text = visit(browser, server.url), joined(arguments.corpus, words)
            tab.wait_for_function("document.querySelector('textarea').value")  # the sample comes first
            paste(tab, text)
            press_compare(tab, text)
            times(tab)
            print_table([f"{words:,} words", "first ms", "again ms", "pick ms", "kB"], measure(tab))
            tab.close()


if __name__ == "__main__":
    main()
