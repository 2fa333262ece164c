"""Time and memory of the methods through API, command line and page: python -m benchmarks.line_up CORPUS."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import fmean

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.common import print_table, texts
from summarizers import catalog, compare
from summarizers.models.memory import Growth
from tests.browser.harness import launch_chromium, serving

TIMED = [name for name in catalog.METHODS if name not in ("random", "oracle", "bart-stock")]
BUTTON = "[...document.querySelectorAll('button')].some(button => button.textContent == '{}')"
FIRST_COLUMN = "[...document.querySelectorAll('div')].some(div => div.shadowRoot?.querySelector('.statements'))"


def until(tab: Page, condition: str) -> None:
    """A locator's own waiting backs off to half a second, which would be counted."""
    tab.wait_for_function(condition, polling=25)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def api(reports: list[str], corpus: list[str]) -> list[tuple[str, str]]:
    compare(reports[0])
    loaded = psutil.Process().memory_info().rss
    rows = [("memory with the default line-up loaded", f"{loaded / 1e9:.2f} GB")]
    words = " ".join(corpus).split(" ")
    for size in (100, 4000, 40_000, 100_000):
        text = reports[1] if size == 4000 else " ".join(words[:size])
        with Growth() as growth:
            taken = seconds(lambda text=text: compare(text))
        rows.append((f"default comparison with checks, {size:,} words", f"{taken:.1f} s, +{growth.bytes / 1e9:.2f} GB"))

    compare(reports[0], TIMED)
    runs = [compare(report, TIMED, words=250) for report in reports[1:]]
    rows += [(f"`{name}`", f"{fmean(run[name].seconds for run in runs):.2f} s") for name in TIMED]
    trio = fmean(seconds(lambda text=text: compare(text, ["bart", "bert-cluster", "pg"])) for text in reports[1:])
    rows.append(("`bart` + `bert-cluster` + `pg` together, with checks", f"{trio:.1f} s"))
    pasted = [(run.document.text, {"pasted": run["bart"].text.replace(" the ", " ")}) for run in runs]
    checking = fmean(seconds(lambda t=text, o=others: compare(t, [], others=o)) for text, others in pasted)
    rows.append(("checking a 250-word summary in which no sentence is a copy", f"{checking:.2f} s"))
    stock = [compare(report, ["bart-stock"])["bart-stock"].seconds for report in reports[1:3]]
    return [*rows, ("`bart-stock`", f"{fmean(stock):.1f} s")]


def command_line(report: str) -> list[tuple[str, str]]:
    rows = []
    for words in (["--help"], ["summarize", "-", "--methods", "textrank"], ["summarize", "-"]):
        command = [sys.executable, "-m", "summarizers", *words]
        taken = seconds(lambda c=command: subprocess.run(c, input=report, text=True, capture_output=True, check=True))
        rows.append((f"`second-opinion {' '.join(words)}`, whole process", f"{taken:.2f} s"))
    return rows


def page() -> list[tuple[str, str]]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        tab = launch_chromium(playwright).new_page()
        tab.set_default_timeout(300_000)
        started = time.perf_counter()
        with serving(Path(folder)) as server:
            tab.goto(server.url)
            button = tab.get_by_role("button", name="Compare", exact=True)
            until(tab, BUTTON.format("Compare"))
            rows = [("page usable, from starting the server", f"{time.perf_counter() - started:.1f} s")]
            for state in ("first use, loading the models", "warm"):
                tab.reload()
                button.click()
                first = seconds(lambda: until(tab, FIRST_COLUMN))
                rest = seconds(lambda: until(tab, BUTTON.format("HTML report")))
                rows.append((f"page, first column and all ({state})", f"{first:.1f} s, {first + rest:.1f} s"))
    return rows


if __name__ == "__main__":
    everything = [text for text, _ in texts(Path(sys.argv[1]))]
    chosen = list(islice((text for text in everything if 3700 < len(text.split()) < 4300), 5))
    print_table(["4,000 words, unless stated", ""], [*page(), *command_line(chosen[0]), *api(chosen, everything)])
