"""Time and memory of the methods through page, command line and API: python -m benchmarks.line_up CORPUS [PART...]."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from statistics import fmean, median

import psutil
from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.browsing import change_ms, paste, press_compare, times, visit
from benchmarks.common import print_table, texts
from summarizers import compare
from summarizers.methods import registry
from summarizers.models.memory import Growth
from summarizers.server.preload import FIRST_PAINT_SECONDS
from tests.browser.harness import edit, launch_chromium, serving

TIMED = [name for name in registry.offered("summary") if name not in ("random", "oracle", "bart-stock")]
SIZES = (100, 4000, 40_000)
Rows = Iterator[tuple[str, str]]


class Texts:
    def __init__(self, corpus: Path) -> None:
        everything = [text for text, _ in texts(corpus)]
        self.reports = list(islice((text for text in everything if 3700 < len(text.split()) < 4300), 5))
        self._words = " ".join(everything).split(" ")

    def of(self, size: int) -> str:
        return self.reports[1] if size == 4000 else f"Text of {size} words. {' '.join(self._words[: size - 4])}"


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def api(given: Texts) -> Rows:
    first, *reports = given.reports
    yield "API, first call, loading the models", f"{seconds(lambda: compare(first)):.1f} s"
    yield "memory with the default line-up loaded", f"{psutil.Process().memory_info().rss / 1e9:.2f} GB"
    for size in (*SIZES, 100_000):
        with Growth() as growth:
            taken = seconds(lambda size=size: compare(given.of(size)))
        yield f"API, warm, {size:,} words", f"{taken:.1f} s, +{growth.bytes / 1e9:.2f} GB"

    compare(given.of(100), TIMED)
    runs = [compare(report, TIMED, words=250) for report in reports]
    yield from ((f"`{name}`", f"{fmean(run[name].seconds for run in runs):.2f} s") for name in TIMED)
    trio = fmean(seconds(lambda text=text: compare(text, ["bart", "bert-cluster", "pg"])) for text in reports)
    yield "`bart` + `bert-cluster` + `pg` together, with checks", f"{trio:.1f} s"
    pasted = [(run.document.text, {"pasted": run["bart"].text.replace(" the ", " ")}) for run in runs]
    checking = fmean(seconds(lambda t=text, o=others: compare(t, [], others=o)) for text, others in pasted)
    yield "checking a 250-word summary in which no sentence is a copy", f"{checking:.2f} s"
    stock = [compare(report, ["bart-stock"])["bart-stock"].seconds for report in reports[:2]]
    yield "`bart-stock`", f"{fmean(stock):.1f} s"


def command_line(given: Texts) -> Rows:
    def run(words: str, text: str = "") -> str:
        command = [sys.executable, "-m", "summarizers", *words.split()]
        return f"{seconds(lambda: subprocess.run(command, input=text, text=True, capture_output=True, check=True)):.2f}"

    yield "`second-opinion --help`, whole process", f"{run('--help')} s"
    for words in ("summarize - --methods textrank", "summarize -"):
        taken = " / ".join(run(words, given.of(size)) for size in SIZES)
        yield f"`second-opinion {words}`, whole process, 100 / 4,000 / 40,000 words", f"{taken} s"


def page(given: Texts) -> Rows:
    def compared(tab: Page, text: str) -> str:
        paste(tab, text)
        press_compare(tab, text)
        return "{first:.2f} s, {done:.1f} s".format(**times(tab))

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, started = launch_chromium(playwright), time.perf_counter()
        with serving(Path(folder)) as server:
            tab = visit(browser, server.url)
            yield "page usable, from starting the server", f"{time.perf_counter() - started:.1f} s"
            yield "page, first column and all, Compare pressed at once", compared(tab, given.reports[0])
            tab.close()
        with serving(Path(folder)) as server:
            tab, process, opened = visit(browser, server.url), psutil.Process(server.process.pid), time.perf_counter()
            time.sleep(FIRST_PAINT_SECONDS)
            while process.cpu_percent(0.5) > 5:
                pass
            yield "models loaded, from opening the page", f"{time.perf_counter() - opened - 0.5:.1f} s"
            yield "page, first column and all, first Compare after that", compared(tab, given.reports[0])
            for size in SIZES:
                yield f"page, first column and all, warm, {size:,} words", compared(tab, given.of(size))
            yield from display_changes(tab)


def display_changes(tab: Page) -> Rows:
    """With the longest text's results on the page. Each is the median of there and back, twice."""

    def timed(what: str, there: Locator, back: Locator | None = None) -> tuple[str, str]:
        taken = [change_ms(control.filter(visible=True).first) for control in (there, back or there) * 2]
        return f"display change: {what}", f"{median(taken):.0f} ms, at most {max(taken):.0f}"

    def named(name: str) -> Locator:
        return tab.get_by_role("tab", name=name)

    def text(label: str) -> Locator:
        return tab.get_by_text(label, exact=True)

    edit(tab)
    yield timed("a method ticked", text("TextRank"))
    yield timed("the task", text("Title"), text("Summary"))
    yield timed("a method's marks in the source", tab.locator("[data-shows=lead]"))
    yield timed("a tab under the results", named("Medical concepts"), named("Scores"))
    yield timed("a tab of the page", named("Many documents"), named("One text"))
    named("Many documents").click()
    tab.get_by_role("button", name="samples").click()
    tab.get_by_role("button", name="Run on all documents").click()
    named("Plots").wait_for()
    yield timed("a corpus's ranking", text("ROUGE-1"), text("ROUGE-2"))
    yield timed("a corpus's plots", named("Plots"), named("Methods"))
    yield timed("a corpus's documents", named("Documents and worst cases"), named("Methods"))


if __name__ == "__main__":
    parts, corpus = {"page": page, "cli": command_line, "api": api}, Texts(Path(sys.argv[1]))
    rows = (row for name in sys.argv[2:] or parts for row in parts[name](corpus))
    print_table(["The default line-up with checks on 4,000 words, unless stated", ""], rows)
