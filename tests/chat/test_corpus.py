"""A corpus run with a server that fails for a while."""

import json

import pytest

from summarizers import Settings, add_chat, compare, to_json
from summarizers.cli.main import main
from summarizers.corpus.in_memory import Run
from summarizers.corpus.journal import Journal
from summarizers.export.report import to_html
from summarizers.export.sheets import result_rows
from summarizers.study.create import create_study
from summarizers.study.rubric import default_rubric
from summarizers.text.readers import Record
from summarizers.text.samples import samples
from tests.corpus.documents import write_jsonl

TEXTS = [f"She takes levothyroxine 50 μg daily. She lives at {number} Elm Road." for number in (11, 12, 13)]


def failing_on(*words):
    return lambda h: h.whole(500, "") if any(word in h.prompt for word in words) else h.say("She takes levothyroxine.")


@pytest.fixture
def evaluate(server, tmp_path, capsys):
    corpus = write_jsonl(tmp_path / "notes.jsonl", [{"source": text} for text in TEXTS])
    flags = ["--chat", f"m@{server.url}", "--methods", "lead,m", "--prompt", "patient", "--prompt", "handover"]

    def run():
        server.requests.clear()
        code = main(["evaluate", str(corpus), *flags, "--json", "--out", str(tmp_path / "out")])
        failures = [method["failures"] for method in json.loads(capsys.readouterr().out)["methods"].values()]
        return code, failures, len(server.chats)

    return run


def test_resuming_asks_again_for_what_failed_and_for_nothing_else(server, evaluate, tmp_path):
    server.answer = failing_on("12 Elm", "handover")
    assert evaluate() == (1, [0, 1, 3], 6)
    before = list(Journal(tmp_path / "out"))
    server.answer = failing_on("13 Elm")
    assert evaluate() == (1, [0, 0, 1], 4)
    server.answer = failing_on()
    assert evaluate() == (0, [0, 0, 0], 1)
    assert evaluate() == (0, [0, 0, 0], 0)
    after = list(Journal(tmp_path / "out"))
    assert after[0]["summaries"][:2] == before[0]["summaries"][:2]
    assert [outcome["number"] for outcome in after] == [1, 2, 3]
    assert "HTTP 500" not in (tmp_path / "out" / "results.csv").read_text("utf-8")


def test_the_pages_run_retries_what_failed(server):
    add_chat("m", url=server.url, model="m")
    run = Run([Record(str(number), text) for number, text in enumerate(TEXTS)], Settings(["lead", "m"]))
    server.answer = failing_on("12 Elm")
    list(run.steps())
    assert (run.summary["methods"]["m"]["failures"], run.finished) == (1, False)
    server.answer = failing_on()
    list(run.steps())
    assert (run.summary["methods"]["m"]["documents"], run.summary["documents"], run.finished) == (3, 3, True)
    assert len(server.chats) == 4


def test_the_finding_counts_what_was_cut_off_or_read_in_part(server):
    add_chat("m", url=server.url, model="m", context_tokens=600)
    server.says("She takes", finish="length")
    run = Run([Record("short", TEXTS[0]), Record("long", samples()["case-report"].text)], Settings(["m"], 20))
    list(run.steps())
    said = run.summary["findings"]["rouge2"]
    assert {"m read only part of 1 document.", "m was cut off at its limit on 2 documents."} <= set(said)


def test_a_study_lists_what_was_cut_off_or_read_in_part(server):
    add_chat("m", url=server.url, model="m", context_tokens=600)
    server.says("She takes", finish="length")
    documents = [compare(text, ["lead", "m"], words=20) for text in (TEXTS[0], samples()["case-report"].text)]
    listed = [line for line in create_study("S", documents, ["Ann"], default_rubric()).plan.left_out if ": m: " in line]
    assert ["cut off" in line for line in listed] == [True, True, False] and "it read" in listed[2]


def test_a_report_and_a_sheet_give_the_prompt_as_text(server):
    add_chat("m", url=server.url, model="model-7")
    comparison = compare(TEXTS[0], ["lead", "m"], prompts={"own": "Be <b>terse</b>."})
    assert "answered by model-7" in (report := to_html(comparison)) and "Be &lt;b&gt;terse" in report
    rows = [(row["chat_model"], row["chat_prompt"]) for row in result_rows(to_json(comparison))]
    assert rows == [(None, None), ("model-7", "Be <b>terse</b>.")]
