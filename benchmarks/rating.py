"""How long a rater waits in a real browser, in a study of 500 trial reports: `python -m benchmarks.rating`.

The ratings are synthetic. Each time runs from the tap until the frame after the server's answer is drawn.
"""

import os
import statistics
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.common import print_table
from summarizers.study import keys, store
from summarizers.study.model import Candidate, Case, Entry
from summarizers.text.intake import as_sentences
from summarizers.text.samples import samples
from tests.browser.harness import launch_chromium, serving
from tests.study.synthetic import invented_study

SUMMARIES, RATERS = 5, 30
# With `next`, the last answer is still on its way when Next is pressed, as it is for the quickest rater.
TIMED = """async (form, next) => {
  const frame = () => new Promise(requestAnimationFrame);
  const text = (selector) => form.querySelector(selector).textContent;
  const until = async (ready) => { while (!ready()) await frame() };
  const saved = () => text(".status").startsWith("Saved");
  const [last, ...others] = form.querySelectorAll(".question:not(:has(:checked)) label:first-child input");
  if (next) {
    others.forEach((option) => option.click());
    await until(saved);
  }
  const heading = text("h2"), started = performance.now();
  last.click();
  if (next) form.querySelector("[value=next]").click();
  await until(next ? () => text("h2") !== heading : saved);
  await frame();
  return performance.now() - started;
}"""


def trial_reports(count: int) -> list[Case]:
    sample = samples()["trial-report"]
    sentences = as_sentences(sample.reference, "The reference")
    rotations = [(*sentences[n:], *sentences[:n]) for n in range(SUMMARIES)]
    candidates = tuple(Candidate(text, (Entry(f"method-{n}", "\n".join(text)),)) for n, text in enumerate(rotations))
    return [Case(str(number), f"Report {number}\n\n{sample.text}", candidates) for number in range(count)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--turns", type=int, default=40, help="how many of them to rate")
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["SECOND_OPINION_DATA"] = folder
        rater = store.progress(store.add(invented_study(trial_reports(arguments.documents), RATERS)))[-1]
        with serving(Path(folder), SECOND_OPINION_DATA=folder) as server:
            page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 900})
            page.goto(keys.link(server.url, keys.RATER, rater.key))
            form = page.locator(".rating")
            times = [[form.evaluate(TIMED, step) for step in (False, True)] for _ in range(arguments.turns)]
        assert store.progress(1)[-1].done == arguments.turns
    steps = zip(("Save an answer", "Save and show the next document"), zip(*times, strict=True), strict=True)
    print_table(
        ["Step", "Median, ms", "Slowest, ms"],
        ([name, round(statistics.median(spent)), round(max(spent))] for name, spent in steps),
    )


if __name__ == "__main__":
    main()
