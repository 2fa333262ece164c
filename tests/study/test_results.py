import csv
import io
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from scipy import stats

from summarizers.study import exports, tables
from summarizers.study.model import OWN_NUMBERS, Candidate
from summarizers.study.results import Results
from summarizers.study.rubric import BEST, Question, Rubric
from summarizers.study.statistics import alpha, raw_agreement, spearman
from tests.study.synthetic import answered, invented_case, invented_study

# Four observers and twelve units, from Krippendorff (2011), "Computing Krippendorff's Alpha-Reliability".
OBSERVERS = ("123321412...", "1233224125.3", ".3332342251.", "12332441251.")
UNITS = [[int(value) for value in unit if value != "."] for unit in zip(*OBSERVERS, strict=True)]


def test_alpha_gives_the_published_values():
    assert alpha(UNITS) == pytest.approx(0.815, abs=5e-4)
    assert alpha(UNITS, ordinal=False) == pytest.approx(0.743, abs=5e-4)
    assert raw_agreement(UNITS) == pytest.approx(43 / 55)


def test_spearman_gives_the_textbook_value_for_iq_against_television():
    iq, hours = (106, 86, 100, 101, 99, 103, 97, 113, 112, 110), (7, 0, 27, 50, 28, 29, 20, 12, 6, 17)
    assert spearman(list(zip(iq, hours, strict=True))) == pytest.approx(-0.175757575)


def test_statistics_that_the_data_do_not_define_are_not_given():
    assert alpha([[5, 5], [5, 5], [1]]) is alpha([[1], [2]]) is raw_agreement([[1]]) is None
    assert spearman([(1, 3), (2, 3)]) is spearman([]) is None


def test_a_studys_agreement_gives_the_published_value_through_the_blinding():
    def answer(rater, case, method, question):
        return method == "lead" and question == "Faithful" and int(OBSERVERS[rater][case].replace(".", "0"))

    faithful, complete, *_ = Results(answered(invented_study(12, 4), answer)).agreement()
    assert faithful == ("Faithful", 11, pytest.approx(0.815, abs=5e-4), pytest.approx(43 / 55))
    assert complete == ("Complete", 0, None, None)


def test_means_and_differences_are_by_document():
    draws = np.random.default_rng(1).integers(1, 5, (2, 3, 60))
    scores = {"lead": draws[0], "textrank": draws[1] + 1, "reference": draws[0]}
    study = answered(invented_study(60, 3), lambda r, c, m, q: q == "Faithful" and int(scores[m][r, c]))
    results, lead = Results(study), scores["lead"].mean(axis=0)
    mean = next(results.means())
    assert mean[:4] == ("Faithful", "lead", 60, pytest.approx(lead.mean()))
    assert mean[4:] == pytest.approx(stats.t.interval(0.95, 59, lead.mean(), stats.sem(lead)), abs=0.05)
    behind, level, _ = results.differences()
    gaps = (scores["lead"] - scores["textrank"]).mean(axis=0)
    assert behind[1:7] == ("lead", "textrank", sum(gaps > 0), sum(gaps == 0), sum(gaps < 0), pytest.approx(gaps.mean()))
    assert behind[7:9] == pytest.approx(stats.ttest_1samp(gaps, 0).confidence_interval(), abs=0.07)
    assert behind.p_holm == pytest.approx(3 / 10_001)
    assert level[3:] == pytest.approx((0, 60, 0, 0, -0.24, 0.24, 1), abs=0.005)


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        ("0 None;1;2: Worst", (0, 1, 2)),
        ("−1;0;+1", (-1, 0, 1)),
        ("0%;50%;100%", (0, 50, 100)),
        ("3;2;1", (3, 2, 1)),
        ("3 Best;2;1 Worst", (3, 2, 1)),
        ("3 - Good;2 - Fair;1 - Poor", (3, 2, 1)),
        ("0-None;1-Some;2-All", (0, 1, 2)),
        ("3 stars;2 stars;1 star", (3, 2, 1)),
        ("None (0);Some (1);All = 2", (0, 1, 2)),
        ("0/10;5/10;10/10", (0, 5, 10)),
        ("0;0,5;1", (0, 0.5, 1)),
        ("Under 5;Over 10", None),
        ("2 errors;1 error;0 errors", None),
        ("0;1-2;3-5", None),
        ("None;1;2", None),
    ],
)
def test_which_options_score_their_own_numbers(options, numbers):
    assert Question("Pain", tuple(options.split(";"))).own_numbers == numbers


@pytest.mark.parametrize(("signature", "value"), [(OWN_NUMBERS, 0), ({}, 1)])
def test_a_scale_from_0_is_scored_from_0_but_a_study_from_before_keeps_its_values(signature, value):
    study = invented_study(10, rubric=Rubric((Question("Pain", tuple(map(str, range(11)))),)))
    results = Results(answered(replace(study, plan=replace(study.plan, signature=signature)), lambda *_: 1))
    assert {(row["value"], row["answer"]) for row in exports.rating_rows(results)} == {(value, "0")}
    assert next(results.means())[3:5] == (value, value)
    assert any("its options count 1 to 11" in line for line in tables.overview(results)) == bool(value)


def test_a_document_counts_once_however_many_rated_it():
    study = answered(invented_study(2, 3), lambda r, c, m, q: q == "Faithful" and (5 if c == 0 else int(r == 0)))
    results = Results(study)
    assert next(results.means()) == ("Faithful", "lead", 2, 3, None, None)
    assert "too little data" in tables.overview(results)[1]


def test_a_shared_summary_counts_for_each_method_but_once_in_agreement():
    case = invented_case(0)
    lead, textrank, reference = case.candidates
    case = replace(case, candidates=(Candidate(lead.sentences, lead.entries + textrank.entries), reference))
    study = answered(invented_study([case]), lambda r, c, m, q: 3 if m == "lead" else 1, lambda r, c: ["lead", None][r])
    results = Results(study)
    means = {(mean.question, mean.method): mean.mean for mean in results.means()}
    assert [means[BEST, method] for method in study.plan.methods] == [0.5, 0.5, 0]
    assert not {"Harm", "Use"} & {question for question, _ in means}
    assert [count[3:] for count in results.counts() if count.answer == "Serious"] == [(2, 1), (2, 1), (0, 0)]
    agreement = {row.question: row for row in results.agreement()}
    assert (agreement["Harm"][1:], agreement[BEST][1:]) == ((2, None, 1), (1, None, 0))


def test_automatic_scores_are_set_against_the_raters():
    study = invented_study(10)
    answered(study, lambda r, c, m, q: {"Faithful": 5, "Harm": 1}.get(q) if m == "lead" else 3)
    results = Results(study)
    found = {row.measure: row[2:] for row in results.tracking() if row.question == "Faithful"}
    rouge = [case.candidates[n].entries[0].rouge["rouge2"] for n in (0, 1) for case in study.cases]
    assert found["ROUGE-2"] == (20, pytest.approx(np.corrcoef(stats.rankdata(rouge), [5] * 10 + [3] * 10)[0, 1]))
    assert found["Share passing the fact check"] == (20, pytest.approx(1))
    assert list(results.detection()) == [("Serious harm", 10, 10), ("A tagged error", 0, 0), ("Neither", 10, 0)]


def test_exports_keep_a_users_text_as_text():
    markup = "<img src=x onerror=alert(1)>"
    study = answered(invented_study(1, ["=1+1"], markup), lambda *_: 3, lambda *_: "lead")
    turn = study.raters[0].queue[0]
    turn.answers.update({"comment": "=SUM(A1)", f"{'ABC'[turn.order.index(1)]}.s1.t1": 1})
    results = Results(study)
    *_, tag, comment = rows = list(csv.DictReader(io.StringIO(exports.to_csv(results).decode("utf-8-sig"))))
    assert len(rows) == 3 * 7 + 2
    assert (tag["method"], tag["answer"], tag["sentence"]) == ("textrank", "Negation", "The fever settled.")
    assert (comment["rater"], comment["answer"]) == ("'=1+1", "'=SUM(A1)")
    book = openpyxl.load_workbook(io.BytesIO(exports.to_xlsx(results)))
    cells = [cell for sheet in book for row in sheet for cell in row]
    assert "=SUM(A1)" in [cell.value for cell in cells] and "f" not in {cell.data_type for cell in cells}
    report = exports.to_html(results).decode()
    assert markup not in report and "&lt;img" in report and "has not been validated" in report
