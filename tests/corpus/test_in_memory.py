import json

from summarizers.corpus import collection
from summarizers.corpus.collection import Item, read_file, within_limit
from summarizers.corpus.in_memory import Run
from summarizers.engine.settings import Settings
from summarizers.text.readers import Columns, Record
from tests.corpus.documents import rows


def as_file(count):
    return "".join(f"{json.dumps(row)}\n" for row in rows(count)).encode()


def test_a_stopped_run_keeps_whole_documents_only():
    run = Run([Record(**row) for row in rows(5)], Settings("lead,textrank"))
    next(step for step in run.steps() if run.pace.done == 2)
    assert [len(comparison.results) for comparison in run.by_number.values()] == [2, 2]
    assert [each.reason for each in run.documents()[2:]] == ["The run was stopped before it."] * 3
    assert (run.summary["documents"], run.summary["not_run"]) == (2, 3)


def test_the_page_says_when_its_limit_leaves_documents_out(monkeypatch):
    monkeypatch.setattr(collection, "MOST_RECORDS", 3)
    found = [within_limit([read_file("a.jsonl", as_file(count), Columns())], "summary") for count in (3, 9)]
    assert [(len(items), more) for items, more in found] == [(3, False), (3, True)]


def test_a_correction_holds_for_its_own_task():
    item = Item(Record("article", "Body.", "Abstract.", "Title", reference_is_abstract=True))
    item.corrections["title"] = "Mended abstract.", "Mended title"
    assert item.corrected("title").for_task("title") == ("Mended abstract.", "Mended title")
    assert item.corrected("summary").for_task("summary") == ("Body.", "Abstract.")
