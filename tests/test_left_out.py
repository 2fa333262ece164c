"""What no method read is said beside the result, however the result is asked for."""

import csv
import io
import json

import openpyxl
import pytest
from lxml.html import document_fromstring

from summarizers import compare, to_json
from summarizers.cli.main import main
from summarizers.corpus.collection import Collection, read_file
from summarizers.export import sheets
from summarizers.export.left_out import brief
from summarizers.export.report import to_html
from summarizers.study import queue, store
from summarizers.text.readers import Columns, LeftOut
from summarizers.text.samples import samples
from summarizers.text.source_text import SourceText
from tests.corpus.documents import wards
from tests.readers.test_pdf import PICTURE, pdf, put

SCAN = pdf([put(50, 200, "The cough has settled.")], [PICTURE], [PICTURE])
SAID = "Not read: 2 scanned pages. Page 2 is a picture and was not read. Page 3 is a picture and was not read."


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SECOND_OPINION_DATA", str(tmp_path))
    (tmp_path / "scan.pdf").write_bytes(SCAN)
    (tmp_path / "wards.xlsx").write_bytes(wards())

    def command(line):
        assert main(line.split()) == 0
        return capsys.readouterr()

    return command


def column(content, name):
    return {row[name] for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}


@pytest.mark.parametrize(
    ("kinds", "line"),
    [
        ([], ""),
        (["citation", "debris"], ""),
        (["references", "citation", "table"], "Left out: tables, references."),
        (["credits", "comment", "comment", "picture"], "Not read: 1 picture, comments. x Left out: credits."),
        (["a kind that is new"], "Not read: a kind that is new."),
    ],
)
def test_the_line_puts_what_may_hold_a_finding_first(kinds, line):
    assert brief([LeftOut(kind, "x") for kind in kinds]) == line


def test_one_comparison_says_it_in_json_csv_and_html():
    text = SourceText(samples()["trial-report"].text, left_out=(LeftOut("struck-out text", "<b>Stop it.</b>"),))
    comparison = compare(text, ["lead"])
    data, line = to_json(comparison), "Not read: struck-out text. Left out: tables, captions, references, credits."
    assert [part["kind"] for part in data["left_out"]][:2] == ["struck-out text", "caption"]
    assert column(sheets.to_csv(sheets.result_rows(data)), "left_out") == {line}
    (shown,) = document_fromstring(to_html(comparison)).find_class("left-out")
    assert shown[0].text_content() == f"⚠ {line}"
    assert shown.find(".//dd").text == "<b>Stop it.</b>"


def test_summarize_says_it_and_takes_a_sheet(run):
    assert run("summarize scan.pdf --methods lead").out.startswith(f"# scan.pdf\n! {SAID}\n")
    assert '"South" was not read' in run("summarize wards.xlsx --methods lead").out
    chosen = json.loads(run("summarize wards.xlsx --methods lead --sheet south --json").out)
    assert ("ankle" in chosen["text"], chosen["left_out"][0]["kind"]) == (True, "other sheet")


def test_check_says_it_and_takes_a_sheet(run):
    done = run("check wards.xlsx --sheet South --json")
    row = json.loads(done.out)
    assert ("ankle" in row["evidence"][0]["text"], row["left_out"][0]["kind"]) == (True, "other sheet")
    assert 'Row 1: Not read: 1 other sheet. "North" was not read' in done.err


def test_evaluate_says_it_in_print_and_in_every_file(run, tmp_path):
    out = run("evaluate scan.pdf wards.xlsx --sheet South --methods lead --out run").out
    assert "Not read: scanned pages (1 document), other sheets (1 document)." in out
    assert json.loads((tmp_path / "run/summary.json").read_text())["left_out"] == {"scanned page": 1, "other sheet": 1}
    assert SAID in column((tmp_path / "run/results.csv").read_bytes(), "left_out")
    _, scan, sheet = openpyxl.load_workbook(tmp_path / "run/results.xlsx")["Left out"].values
    assert scan[:3] == (1, "scan.pdf", "scanned page")
    assert sheet[3].startswith('"North" was not read')


def test_a_study_keeps_it_through_every_export(run, tmp_path):
    assert SAID in run("study create scan.pdf --name Pilot --raters Ann --methods lead").err
    (rater,) = store.progress(1)
    assert queue.save(rater.key, 0, {"A.q0": 3}, 0).form.source == "The cough has settled."
    for extension in ("csv", "xlsx", "html", "json"):
        run(f"study export 1 out.{extension}")
    run("study import out.json")
    assert SAID in run("study results 2").out
    assert column((tmp_path / "out.csv").read_bytes(), "left_out") == {SAID}
    assert SAID in (tmp_path / "out.html").read_text()
    assert any(SAID in value for _, value in openpyxl.load_workbook(tmp_path / "out.xlsx")["Design"].values)


def test_raters_of_an_article_see_its_text_as_read_with_the_parts_that_no_method_saw(run, tmp_path):
    (tmp_path / "trial.xml").write_text(
        "<article><body><sec><title>Results</title><p>Pain fell in those who wore splints.</p>"
        "<fig><caption><p>Pain by week.</p></caption></fig></sec></body></article>"
    )
    text = json.loads(run("summarize trial.xml --methods lead --json").out)["text"]
    run("study create trial.xml --name Pilot --raters Ann --methods lead")
    assert "Pain by week." in text == queue.resume(store.progress(1)[0].key).form.source
    assert store.load(1).plan.left_out == ("parts of document 1 (trial.xml). Left out: captions.",)


def test_a_corrected_text_keeps_it_and_a_replaced_one_does_not():
    (record,), brought = read_file("scan.pdf", SCAN, Columns()).entries, Collection()
    for text, line in (("The cough has now settled.", SAID), ("Her wrist was splinted.", "")):
        brought.correct_text(record, "summary", text)
        corrected = brought.corrected(record, "summary").for_task("summary")[0]
        assert brief(compare(corrected, ["lead"]).document.unread) == line
