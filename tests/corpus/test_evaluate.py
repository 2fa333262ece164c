import csv
import json
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import psutil
import pytest

from summarizers.cli.main import main
from summarizers.corpus import exports
from summarizers.corpus.journal import Journal
from summarizers.corpus.summary import summarize
from summarizers.corpus.tally import Tally
from summarizers.corpus.workers import IN_FLIGHT_A_THREAD, workers
from summarizers.engine.settings import Settings
from summarizers.text.readers import Record
from summarizers.text.samples import ROOT, samples
from tests.corpus.documents import rows, write_jsonl

OPTIONS = ("--methods", "lead,textrank,random,oracle", "--words", "20")
KILLED = """
import psutil
from summarizers.cli.main import main
from summarizers.corpus import workers
real = workers.evaluate
workers.evaluate = lambda number, *rest: psutil.Process().kill() if number == 6 else real(number, *rest)
main()
"""
OLD_RUN = Path(__file__).parent / "release-0.1"  # written by that release, and never to be written again


@pytest.fixture
def corpus(tmp_path):
    return write_jsonl(tmp_path / "notes.jsonl", rows(14))


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(*arguments, out="out"):
        code = main(["evaluate", *OPTIONS, "--out", str(tmp_path / out), *map(str, arguments)])
        return code, *capsys.readouterr()

    return run


def results(folder):
    """Without what differs from one run to the next."""
    outcomes = list(Journal(folder))
    for outcome in outcomes:
        for result in outcome.get("summaries", ()):
            del result["seconds"], result["megabytes"]
    return outcomes


def csv_rows(folder):
    with (folder / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_prints_the_finding_and_signs_every_export(evaluate, corpus, tmp_path):
    code, out, _ = evaluate(corpus)
    assert code == 0
    assert "on ROUGE-2 (100.0 over 14 documents)" in out.splitlines()[0]
    assert "Lead over Random" in out
    assert "Oracle (ceiling)" in out
    assert {outcome["budget"] for outcome in results(tmp_path / "out")} == {20}
    assert json.loads((tmp_path / "out/summary.json").read_text())["signature"]["settings"]["words"] == 20
    table = csv_rows(tmp_path / "out")
    assert len(table) == 14 * 4
    assert all("settings.words:20" in row["signature"] for row in table)
    book = openpyxl.load_workbook(tmp_path / "out/results.xlsx")
    assert ("settings.words", "20") in book["Signature"].values
    assert book["Summaries"].max_row == 1 + 14 * 4


@pytest.mark.parametrize("out", ["new/run", "existing"])
def test_the_folder_is_its_owners_alone(evaluate, corpus, tmp_path, out):
    (tmp_path / "existing").mkdir(0o755)
    assert evaluate(corpus, out=out)[0] == 0
    modes = {path.name: path.stat().st_mode & 0o777 for path in (tmp_path / out).iterdir()}
    assert modes.keys() >= {"results.jsonl", "results.csv", "results.xlsx", "signature.json", "summary.json"}
    assert set(modes.values()) == {0o600}
    assert (tmp_path / out).stat().st_mode & 0o777 == 0o700


def test_titles_from_a_folder_and_a_file(evaluate, tmp_path):
    titled = [row | {"title": "Aspirin and bleeding"} for row in rows(6)]
    (tmp_path / "folder").mkdir()
    write_jsonl(tmp_path / "folder/a.jsonl", titled[:3])
    _, out, _ = evaluate(
        tmp_path / "folder", write_jsonl(tmp_path / "b.jsonl", titled[3:]), "--task", "title", "--json"
    )
    assert json.loads(out)["documents"] == 6
    assert {outcome["reference"] for outcome in results(tmp_path / "out")} == {"Aspirin and bleeding"}


def test_repeats_are_counted_once_and_named_but_keep_their_rows(evaluate, tmp_path):
    respaced = [row | {"id": "copy", "source": row["source"].replace(". ", ".\n")} for row in rows(5)]
    files = write_jsonl(tmp_path / "a.jsonl", rows(5)), write_jsonl(tmp_path / "b.jsonl", respaced)
    evaluate(*files, "--limit", 7)
    summary = json.loads(evaluate(*files, "--json")[1])
    assert summary["documents"] == 5 and {pair["p_value"] for pair in summary["pairs"]} == {None}
    assert "5 repeated texts counted once: 6 (copy) repeats 1, 7 (copy)" in " ".join(summary["findings"]["rouge2"])
    assert [row["repeat_of"] for row in csv_rows(tmp_path / "out")[::4]] == [*[""] * 5, *"12345"]


def test_a_repeat_brings_the_summary_that_the_first_record_lacks(evaluate, tmp_path):
    later = [row | {"bot": row["reference"]} for row in rows(3)]
    later[0]["reference"] = "Another reference."
    file = write_jsonl(tmp_path / "a.jsonl", [*(row | {"bot": ""} for row in rows(3)), *later, *later])
    summary = json.loads(evaluate(file, "--other-column", "bot", "--json")[1])
    assert summary["documents"] == 3
    assert {pair["documents"] for pair in summary["pairs"] if "bot" in (pair["ahead"], pair["behind"])} == {2}
    assert "bot is not counted in 1 repeat whose reference differs" in " ".join(summary["findings"]["rouge2"])


@pytest.mark.parametrize(("options", "column"), [((), "Title"), (("--reference-column", "summary"), "Summary")])
def test_a_chosen_reference_wins_over_the_title_and_the_columns_are_signed(evaluate, tmp_path, options, column):
    record = {"Abstract": next(rows(1))["source"], "Title": "A long title", "Summary": "A headline"}
    file = write_jsonl(tmp_path / "one.jsonl", [record])
    out = evaluate(file, "--task", "title", *options)[1]
    assert results(tmp_path / "out")[0]["reference"] == record[column]
    assert f"Text column: “Abstract”. Reference column: “{column}”." in out
    signed = json.loads((tmp_path / "out/signature.json").read_text())
    assert signed["columns"] == {"source": ["Abstract"], "reference": [column]}
    assert evaluate(file, "--task", "title", "--reference-column", "summary")[0] == (0 if options else 2)


def test_skipped_records_are_named_and_a_missing_reference_is_no_failure(evaluate, tmp_path):
    first, second = rows(2)
    records = [{"id": "blank", "source": ""}, first, second | {"reference": ""}]
    code, out, err = evaluate(write_jsonl(tmp_path / "gaps.jsonl", records))
    assert (code, err) == (0, "second-opinion: Skipped blank: The record has no text.\n")
    assert "ROUGE leaves out 1 document with no reference.\nSkipped: 1 record." in out
    assert "Skipped. The record has no text." in (tmp_path / "out/results.csv").read_text()


def test_resumes_after_a_kill_and_a_half_written_line(evaluate, tmp_path):
    corpus, lines = write_jsonl(tmp_path / "many.jsonl", rows(40)), tmp_path / "out/results.jsonl"
    command = [sys.executable, "-c", KILLED, "evaluate", corpus, *OPTIONS, "--out", lines.parent]
    assert subprocess.run(command, cwd=ROOT).returncode < 0
    assert lines.read_bytes().count(b"\n") == 5
    kept = b"".join(lines.read_bytes().splitlines(keepends=True)[:4])
    lines.write_bytes(lines.read_bytes()[: len(kept) + 100])

    assert evaluate(corpus)[0] == evaluate(corpus, out="whole")[0] == 0
    assert lines.read_bytes().startswith(kept)
    assert results(tmp_path / "out") == results(tmp_path / "whole")
    assert [outcome["number"] for outcome in results(tmp_path / "out")] == list(range(1, 41))


def test_the_share_of_key_points_kept_is_in_the_tables_and_exports(evaluate, tmp_path):
    texts = [{"source": samples()[name].text} for name in ("radiology-report", "abstract")]
    corpus = write_jsonl(tmp_path / "mixed.jsonl", texts)
    assert "Key points kept" in evaluate(corpus)[1]
    note, article = (outcome["summaries"][0]["key_points"] for outcome in results(tmp_path / "out"))
    assert article is None
    assert note["share_kept"] == len(note["kept"]) / len(note["kept"] + note["missed"]) < 1
    summary = json.loads((tmp_path / "out" / "summary.json").read_text())
    assert summary["methods"]["lead"]["key_points_kept"] == note["share_kept"]
    shares = [row["key_points_kept"] for row in csv_rows(tmp_path / "out") if row["method"] == "lead"]
    assert shares == [str(note["share_kept"]), ""]


def test_the_user_s_points_are_signed_without_their_words(evaluate, corpus, tmp_path):
    evaluate(corpus, "--limit", 2, "--must-mention", "Mrs Oduya's stoma", "--must-mention", "gout")
    assert [point["label"] for point in results(tmp_path / "out")[0]["key_points"][:2]] == ["Mrs Oduya's stoma", "gout"]
    assert "Oduya" not in (tmp_path / "out" / "signature.json").read_text()
    assert "settings.must_mention" in evaluate(corpus)[2]


def test_a_higher_limit_carries_on(evaluate, corpus):
    assert [json.loads(evaluate(corpus, "--json", "--limit", n)[1])["documents"] for n in (3, 5, 5)] == [3, 5, 5]


@pytest.mark.parametrize(
    ("options", "records", "cause"),
    [
        (("--words", 30), list(rows(3)), "settings.words was 20 and is now 30"),
        (("--methods", "lead"), list(rows(3)), "settings.methods"),
        ((), [*rows(2), {"id": "note-2", "source": "The text is new."}], "record 3 (note-2)"),
        ((), list(rows(2)), "more records than the input's 2"),
    ],
)
def test_refuses_to_mix_runs(evaluate, corpus, tmp_path, options, records, cause):
    evaluate(corpus, "--limit", 3)
    before = {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}
    code, _, err = evaluate(write_jsonl(corpus, records), *options)
    assert (code, err.count("\n")) == (2, 1)
    assert cause in err
    assert before == {path: path.read_bytes() for path in (tmp_path / "out").iterdir()}


def test_a_finished_run_of_an_earlier_release_opens_whole():
    tally, outcomes = Tally(), list(Journal(OLD_RUN))
    for outcome in outcomes:
        tally.add(outcome)
    stored = json.loads((OLD_RUN / "summary.json").read_text())
    summary = summarize(tally, stored["signature"])
    assert all(method.pop("key_points_kept") is None for method in summary["methods"].values())
    assert "permutation" in summary["signature"]["statistics"]
    summary["signature"]["statistics"] = stored["signature"]["statistics"]
    assert stored.pop("findings").keys() <= summary["findings"].keys()  # the figures stay, and are worded anew
    assert {name: summary[name] for name in stored} == stored
    now = csv.DictReader(b"".join(exports.csv_lines(summary, outcomes)).decode("utf-8-sig").splitlines(True))
    assert all(old.items() <= new.items() for old, new in zip(csv_rows(OLD_RUN), now, strict=True))


@pytest.mark.parametrize(
    ("count", "options", "status", "said"),
    [
        (3, (), 0, "These are the stored results of release 0.1.0. Nothing was run again."),
        (4, (), 2, "release 0.1.0 began it, and this one would finish it differently. Its results are unchanged."),
        (3, ("--words", 30), 2, "settings.words was 20 and is now 30"),
    ],
)
def test_an_earlier_releases_run_is_shown_but_never_added_to(evaluate, tmp_path, count, options, status, said):
    def files():
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    folder = shutil.copytree(OLD_RUN, tmp_path / "out")
    before, records = files(), [*rows(2), {"id": "blank", "source": ""}, *rows(1)][:count]
    code, out, err = evaluate(write_jsonl(tmp_path / "old.jsonl", records), "--methods", "lead,textrank", *options)
    assert (code, files()) == (status, before)
    assert said in err
    assert ("(100.0 over 2 documents)" in out) == (status == 0)


def test_bad_input_gets_one_line(evaluate, corpus, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/results.csv").write_text("my own")
    with Journal(tmp_path / "busy").claimed():
        attempts = {
            "No such file": evaluate(tmp_path / "missing.csv"),
            "--limit": evaluate(corpus, "--limit", 0),
            "--dask": evaluate(corpus, "--dask", 0),
            "outside the input": evaluate(tmp_path),
            "not from an earlier run": evaluate(corpus, out="mine"),
            "Another run": evaluate(corpus, out="busy"),
        }
    for cause, (code, out, err) in attempts.items():
        assert (code, out, err.count("\n"), cause in err) == (2, "", 1, True), err


def test_two_dask_workers_equal_a_plain_run(evaluate, corpus, tmp_path):
    pytest.importorskip("distributed")
    evaluate(corpus)
    settings, taken = Settings(OPTIONS[1], 20), []

    def entries():
        for number, row in enumerate(rows(14), 1):
            taken.append(number)
            yield number, Record(**row)

    with workers("2") as local:
        next(local.map(entries(), settings))
        assert len(taken) == 2 * IN_FLIGHT_A_THREAD
        assert set(local.client.run(lambda dask_worker: type(dask_worker.data).__name__).values()) == {"dict"}
        sockets = [s for p in (psutil.Process(), *psutil.Process().children(True)) for s in p.net_connections()]
        assert {s.laddr.ip for s in sockets if s.status == psutil.CONN_LISTEN} == {"127.0.0.1"}
        assert evaluate(corpus, "--dask", local.client.scheduler.address, out="dask")[0] == 0
    assert results(tmp_path / "dask") == results(tmp_path / "out")
    assert (tmp_path / "dask/signature.json").read_text() == (tmp_path / "out/signature.json").read_text()


def test_a_model_and_a_column_from_elsewhere_are_checked_and_signed(evaluate, tmp_path):
    sample = samples()["abstract"]
    record = {"source": sample.text, "reference": sample.reference, "Chatbot": "All 98765 patients were cured."}
    file = write_jsonl(tmp_path / "one.jsonl", [record])
    summary = json.loads(evaluate(file, "--methods", "pg", "--other-column", "Chatbot", "--json")[1])
    assert summary["methods"]["Chatbot"]["doubtful"] == 1
    assert summary["methods"]["pg"]["raw_doubtful"] >= summary["methods"]["pg"]["doubtful"] == 0
    signature = summary["signature"]
    assert len(signature["models"]["sentence-transformers/all-MiniLM-L6-v2"]) == 40
    assert "facebook/bart-large-cnn" not in signature["models"]
    assert signature["weights"]
    assert signature["precision"]
    assert csv_rows(tmp_path / "out")[0]["raw_text"]
