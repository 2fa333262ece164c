"""BERTScore and the reading grade, from one comparison to a corpus's tests and exports."""

import csv
import json

import pytest

from summarizers import InputError, Settings, compare, to_json
from summarizers.cli.main import main
from summarizers.corpus.in_memory import Run
from summarizers.export.report import to_html
from summarizers.metrics.bertscore import BertScorer
from summarizers.metrics.reading_grade import reading_grade
from summarizers.study.create import create_study
from summarizers.study.exports import summary_rows
from summarizers.study.results import Results
from summarizers.study.rubric import default_rubric
from summarizers.text.readers import Record
from tests.corpus.documents import write_jsonl
from tests.study.synthetic import answered

HARD = "Anticoagulation was discontinued following gastrointestinal haemorrhage"
ROWS = [
    {"source": f"{HARD} on day {day}. He is well now.", "reference": "He is doing well.", "plain": "He is well now."}
    for day in range(1, 13)
]


def test_bertscore_waits_to_be_asked_for():
    comparison = compare(ROWS[0]["source"], ["lead"], words=9, reference=ROWS[0]["reference"])
    (before,) = to_json(comparison)["summaries"]
    assert (before["bertscore"], before["reading_grade"]) == (None, reading_grade(before["text"]))
    data = to_json(comparison.add_bertscore())
    expected = BertScorer(ROWS[0]["reference"]).score(before["text"])
    assert data["summaries"] == [before | {"bertscore": expected._asdict()}]
    assert "layer" in data["bertscore_model"]
    assert f"{100 * expected.f1:.1f}" in to_html(comparison)
    with pytest.raises(InputError, match="needs a reference"):
        compare(ROWS[0]["source"], ["lead"]).add_bertscore()


def test_a_corpus_is_ranked_tested_and_exported_by_both(tmp_path, capsys):
    corpus, out = write_jsonl(tmp_path / "notes.jsonl", ROWS), tmp_path / "out"
    command = [
        "evaluate",
        str(corpus),
        "--methods",
        "lead",
        "--words",
        "9",
        "--other-column",
        "plain",
        "--out",
        str(out),
    ]
    assert main([*command, "--rank-by", "bertscore"]) == 0
    assert capsys.readouterr().out.startswith("plain is best on BERTScore")
    summary = json.loads((out / "summary.json").read_bytes())
    assert summary["findings"]["reading_grade"][0].startswith("plain is best on Reading grade")
    real = {pair["metric"]: pair["ahead"] for pair in summary["pairs"] if pair["real"]}
    assert real["bertscore"] == real["reading_grade"] == "plain"
    with (out / "results.csv").open(encoding="utf-8-sig", newline="") as file:
        lead, plain, *_ = csv.DictReader(file)
    assert float(lead["bertscore_f1"]) < float(plain["bertscore_f1"])
    assert float(lead["reading_grade"]) > float(plain["reading_grade"])
    assert main(command) == 2
    assert "bertscore was" in capsys.readouterr().err


def test_the_page_adds_bertscore_to_a_finished_run():
    records = [Record(str(n), row["source"], row["reference"] if n else None) for n, row in enumerate(ROWS[:3])]
    run = Run(records, Settings(["lead"], 9))
    list(run.steps())
    assert (run.without_bertscore, "bertscore" in run.summary["findings"]) == ([2, 3], False)
    list(run.bertscore_steps())
    assert (run.without_bertscore, run.summary["documents"]) == ([], 3)
    assert 0.7 < run.summary["methods"]["lead"]["bertscore"] < 1
    assert "BERTScore leaves out 1 document with no reference." in run.summary["findings"]["bertscore"]
    assert "layer" in run.summary["signature"]["bertscore"]


def test_a_study_sets_both_against_its_raters():
    comparisons = [
        compare(
            row["source"], ["lead"], words=9, reference=row["reference"], others={"plain": row["plain"]}, bertscore=True
        )
        for row in ROWS[:5]
    ]
    study = create_study("Study", comparisons, ["Synthetic"], default_rubric(), without=["reference"])
    results = Results(answered(study, lambda rater, case, method, question: 2 if method == "plain" else 1))
    found = {row.measure: row.spearman for row in results.tracking()}
    assert found["BERTScore"] > 0.8 and found["Reading grade"] < -0.8
    assert "layer" in study.plan.signature["bertscore"]
    assert all(row["bertscore_f1"] and row["reading_grade"] for row in summary_rows(study))
