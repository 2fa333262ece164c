"""The findings are worded from each run. These hold that the runs still teach what the lessons' titles say."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from summarizers import progress
from summarizers.explain.lessons import LESSONS, kinds, truncation
from summarizers.explain.lessons.lesson import Lesson, Outcome
from summarizers.export.explain.lessons import draw_outcome
from summarizers.text.samples import samples
from summarizers.ui.lessons import TITLES


def test_bart_changes_sentences_and_textrank_does_not():
    comparison = LESSONS["kinds"].run().exhibit
    picked, trimmed, written = (
        {kinds.kind_of(s, comparison.document) for s in r.summary.statements} for r in comparison.results
    )
    assert picked == {"copied whole"}
    assert "cut down or reworded from one" in trimmed
    assert "joined from several" in written


def test_rouge_prefers_each_wrong_summary_to_the_true_one():
    *wrong, true = LESSONS["rouge"].run().exhibit
    assert wrong[0].f1("rouge2") == wrong[1].f1("rouge1") == 100
    assert all(attempt.f1("rouge2") > 70 > 20 > true.f1("rouge2") for attempt in wrong)
    assert [bool(attempt.result.flags) for attempt in (*wrong, true)] == [True, True, True, False]


def test_only_the_stock_rules_make_bart_invent():
    short, repetitive = LESSONS["stock"].run().exhibit
    for trial in (short, repetitive):
        assert all(line.rstrip(".") in samples()["discharge-summary"].text for line in trial.source.split(". "))
        assert (trial.free.result.text.split(), trial.free.overruled) == (trial.source.split(), [])
        assert trial.invented(trial.ruled)
        assert trial.ruled.result.flags
    assert short.ruled.overruled[0].wanted == ""
    assert len(short.ruled.steps) >= 54  # the stock minimum counts the two opening tokens
    assert repetitive.ruled.overruled[0].wanted == " twice"


def test_truncation_never_reaches_the_results():
    comparison = LESSONS["truncation"].run().exhibit
    cut, selected = comparison.results
    assert truncation.sections(comparison.document, cut.summary.read) == ["Introduction", "Methods"]
    assert "Results" in truncation.sections(comparison.document, selected.summary.read)
    assert not truncation.figures(cut.text) & truncation.figures(comparison.reference)
    assert selected.rouge["rouge2"].f1 > 1.5 * cut.rouge["rouge2"].f1


@pytest.mark.parametrize("name", TITLES)
def test_each_lesson_is_drawn_with_its_findings(name):
    outcome = LESSONS[name].run()
    assert draw_outcome(name, outcome).split('class="findings"')[1].split("</ul>")[0].count("<li>") >= 4


def test_a_class_shares_one_run_and_a_stopped_run_is_taken_over():
    runs, together = [], threading.Barrier(8)

    def work():
        runs.append(len(runs))
        if len(runs) == 1:
            raise progress.Cancelled
        return Outcome([], None)

    def attend(_):
        together.wait()
        try:
            return lesson.run()
        except progress.Cancelled:
            return None

    lesson = Lesson("", "", "", work)
    with ThreadPoolExecutor(8) as pool:
        outcomes = list(pool.map(attend, range(8)))
    assert (runs, outcomes.count(lesson.outcome), outcomes.count(None)) == ([0, 1], 7, 1)
