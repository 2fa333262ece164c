import json
from dataclasses import replace

import pytest

from summarizers.corpus import collection
from summarizers.corpus.collection import Collection, read_file
from summarizers.corpus.in_memory import Run
from summarizers.engine.settings import Settings
from summarizers.text.readers import Columns, Record
from tests.corpus.documents import rows


def test_a_stopped_run_keeps_whole_documents_only():
    run = Run([Record(**row) for row in rows(5)], Settings("lead,textrank"))
    next(step for step in run.steps() if run.pace.done == 2)
    assert [len(comparison.results) for comparison in run.by_number.values()] == [2, 2]
    assert [each.reason for each in run.documents()[2:]] == ["The run was stopped before it."] * 3
    assert (run.summary["documents"], run.summary["not_run"]) == (2, 3)


def test_a_stopped_run_goes_on_where_it_was():
    run = Run([Record(**row) for row in rows(5)], Settings("lead"))
    next(step for step in run.steps() if run.pace.done == 2)
    first, stopped = run.by_number[1], run.summary
    assert stopped["findings"]["rouge2"][-1] == "Stopped after 2 of 5 documents."
    list(run.steps())
    assert run.by_number[1] is first and [outcome["number"] for outcome in run.outcomes] == [1, 2, 3, 4, 5]
    assert (run.summary["documents"], run.summary["stopped"]) == (5, None)


@pytest.mark.parametrize(("count", "expected"), [(3, (6, False)), (9, (7, True))])
def test_the_page_says_when_its_limit_leaves_documents_out_and_skipped_rows_do_not_count(monkeypatch, count, expected):
    monkeypatch.setattr(collection, "MOST_DOCUMENTS", 3)
    data = "".join(f'{{"source": ""}}\n{json.dumps(row)}\n' for row in rows(count)).encode()
    listing = Collection().listing([read_file("a.jsonl", data, Columns())], "summary")
    assert (len(listing.items), listing.more) == expected


def test_a_correction_belongs_to_the_text_that_it_corrects():
    article, brought = Record("article", "Body.", "Abstract.", "Title", reference_is_abstract=True), Collection()
    brought.correct_text(article, "title", "Mended abstract.")
    brought.correct_reference(article, "title", "Mended title")
    assert brought.corrected(article, "title").for_task("title") == ("Mended abstract.", "Mended title")
    assert brought.corrected(article, "summary") is article
    row = Record("row", "Abstract.", "Another reference.", others={"Chatbot": "A summary."})
    assert brought.corrected(row, "summary") == replace(row, source="Mended abstract.")
