"""A class on one server, in real browsers: python -m benchmarks.classroom CORPUS [--only class|memory].

The browsers run on the same machine, and take a part of its time.
"""

import os
import random
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Browser, Page, sync_playwright
from tqdm import tqdm

from benchmarks.browsing import paste, press_compare, results, times, visit
from benchmarks.common import print_table, texts
from benchmarks.rating import TIMED, trial_reports
from summarizers.export.records import Json
from summarizers.models.memory import Growth
from summarizers.study import keys, store
from tests.browser.harness import Server, launch_chromium, serving
from tests.study.synthetic import invented_study

COMPARISONS_A_VISITOR = 20


def marked(text: str, number: int, words: int) -> str:
    return f"Ward {number} of Quillby{number}x sent this report. {' '.join(text.split(' ')[:words])}"


def compared(tab: Page, text: str) -> dict[str, float]:
    paste(tab, text)
    press_compare(tab, text)
    return times(tab)


def without_costs(comparison: Json) -> Json:
    return comparison | {"summaries": [each | {"seconds": 0, "megabytes": 0} for each in comparison["summaries"]]}


def spread(values: list[float], unit: str = "s", digits: int = 1) -> str:
    return " / ".join(f"{pick(values):.{digits}f}" for pick in (min, median, max)) + f" {unit}"


def all_at_once(browser: Browser, server: Server, own: list[str]) -> None:
    process, lone_tab = psutil.Process(server.process.pid), visit(browser, server.url)
    compared(lone_tab, "The models are loaded by comparing this first text, which is not timed.")
    alone = [(compared(lone_tab, text)["done"], results(lone_tab)) for text in tqdm(own, "Each alone")]
    lone_tab.close()
    key = store.progress(store.add(invented_study(trial_reports(200), 1)))[0].key
    rater = browser.new_page()
    rater.goto(keys.link(server.url, keys.RATER, key))
    tabs = [visit(browser, server.url) for _ in tqdm(own, "Opening browsers")]
    for tab, text in zip(tabs, own, strict=True):
        paste(tab, text)

    at, saves = time.time() + 0.1 * len(tabs), []
    before = process.memory_info().rss
    with Growth(process) as growth:
        for tab, text in zip(tabs, own, strict=True):
            press_compare(tab, text, at, pause=100)
            tab.evaluate("() => { times.then(() => (window.over = true)) }")
        time.sleep(max(at - time.time(), 0))
        for tab in tabs:
            while not tab.evaluate("window.over"):
                saves.append(rater.locator(".rating").evaluate(TIMED, True))
                time.sleep(2)
    taken, together = [times(tab) for tab in tabs], [results(tab) for tab in tabs]
    pairs = list(zip(together, (result for _, result in alone), strict=True))
    shown = [tab.content() + tab.locator(".results-view").first.inner_text() for tab in tabs]
    foreign = sum(
        f"Quillby{other}x" in f"{shown[number]} {together[number]}"
        for number in range(len(tabs))
        for other in range(len(tabs))
        if other != number
    )
    own_seconds = [
        sum(each["seconds"] for result in side for each in result["summaries"]) for side in zip(*pairs, strict=True)
    ]
    rows = [
        ("one alone, until done", spread([seconds for seconds, _ in alone])),
        ("all, one after another", f"{sum(seconds for seconds, _ in alone):.0f} s"),
        ("first column", spread([each["first"] for each in taken])),
        ("until done", spread([each["done"] for each in taken])),
        ("highest place in line shown", max(each["place"] for each in taken)),
        ("a rater's Next meanwhile", spread(saves, "ms", 0)),
        ("the methods' `seconds`, over those alone", f"{own_seconds[0] / own_seconds[1]:.2f}"),
        ("the server's memory, before and at its peak", f"{before / 1e9:.2f}, {(before + growth.bytes) / 1e9:.2f} GB"),
        (
            "results equal to those alone",
            f"{sum(without_costs(a) == without_costs(b) for a, b in pairs)} of {len(own)}",
        ),
        ("another's text in a page or download", foreign),
    ]
    print_table([f"{len(own)} press Compare at once", "least / median / most"], rows)
    for tab in (rater, *tabs):
        tab.close()


def one_after_another(browser: Browser, server: Server, corpus: list[str], count: int) -> None:
    """Short texts of many lengths, since kernels are cached by shape. Visitors come and go."""
    process, chance, readings = psutil.Process(server.process.pid), random.Random(0), []
    for first in range(0, count, COMPARISONS_A_VISITOR):
        tab = visit(browser, server.url)
        for number in range(first, min(first + COMPARISONS_A_VISITOR, count)):
            passage = chance.choice([part for part in chance.choice(corpus).split("\n") if len(part) > 200])
            compared(tab, marked(passage, number, chance.randint(40, 140)))
            readings.append(process.memory_info().rss / 1e9)
        tab.close()
        print(f"{len(readings)} of {count}: {readings[-1]:.2f} GB", file=sys.stderr)
    step = max(count // 10, 1)
    print_table(
        ["Comparisons", "The server's memory, GB: least / median / most"],
        ([f"{n + 1} to {min(n + step, count)}", spread(readings[n : n + step], "", 2)] for n in range(0, count, step)),
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--only", choices=["class", "memory"])
    parser.add_argument("--browsers", type=int, default=30)
    parser.add_argument("--words", type=int, default=4000, help="at most, in each browser's text")
    parser.add_argument("--comparisons", type=int, default=500)
    arguments = parser.parse_args()
    corpus = [text for text, _ in texts(arguments.corpus)]
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["SECOND_OPINION_DATA"] = folder
        with serving(Path(folder), SECOND_OPINION_DATA=folder) as server:
            browser = launch_chromium(playwright)
            if arguments.only != "memory":
                own = [marked(text, n, arguments.words) for n, text in enumerate(corpus[: arguments.browsers])]
                all_at_once(browser, server, own)
            if arguments.only != "class":
                one_after_another(browser, server, corpus, arguments.comparisons)


if __name__ == "__main__":
    main()
