import pytest

from summarizers.corpus.pace import Pace
from summarizers.corpus.summary import summarize
from summarizers.corpus.tables import to_text
from summarizers.corpus.tally import Tally
from tests.corpus.documents import outcome, result

VARIED = [0.2 + 0.02 * (number % 9) for number in range(24)]


def shifted(by, wobble=0.0):
    return [score + by + wobble * (-1) ** number for number, score in enumerate(VARIED)]


def summary_of(outcomes):
    tally = Tally()
    for each in outcomes:
        tally.add(each)
    return summarize(tally, {})


def scored(**methods):
    rows = enumerate(zip(*methods.values(), strict=True), 1)
    return summary_of(outcome(number, list(map(result, methods, scores))) for number, scores in rows)


@pytest.mark.parametrize(
    ("methods", "opening"),
    [
        ({"lead": VARIED, "textrank": shifted(0.01, 0.002)}, "TextRank is best on ROUGE-2"),
        ({"lead": VARIED, "textrank": shifted(0.002, 0.1)}, "No clear winner: TextRank is ahead"),
        ({"lead": VARIED, "textrank": VARIED}, "No clear winner: Lead and TextRank are level"),
        ({"lead": [0.1] * 9, "textrank": [0.9] * 9}, "TextRank is ahead on ROUGE-2 (90.0 over 9 documents), but there"),
        ({"lead": VARIED, "random": shifted(-0.1), "oracle": shifted(0.5)}, "Lead is best"),
        ({"lead": [0.25] * 12, "oracle": [0.9] * 12}, "Lead scores 25.0 over 12 documents"),
        ({"oracle": VARIED}, "There is no method to rank."),
    ],
)
def test_the_finding_claims_no_more_than_the_scores_show(methods, opening):
    assert scored(**methods)["findings"]["rouge2"][0].startswith(opening)


def test_failing_on_the_hard_documents_wins_nothing():
    summary = scored(lead=[0.6] * 12 + [0.1] * 12, bart=[0.5] * 12 + [None] * 12)
    assert summary["methods"]["bart"]["rouge2"] > summary["methods"]["lead"]["rouge2"]
    pair = summary["pairs"][0]
    assert (pair["ahead"], pair["documents"], pair["difference"]) == ("lead", 12, pytest.approx(0.1))
    assert summary["findings"]["rouge2"][0].startswith("Lead is best")
    assert "BART failed on 12 documents." in summary["findings"]["rouge2"]


def test_a_column_with_empty_cells_can_be_ahead_on_too_few_documents_to_test():
    def results(number):
        added = [result("Chatbot", 0.62, family="added")] if number > 3 else []
        return [result("lead", 0.1 + number / 1000), result("textrank", 0.25), *added]

    first, *rest = summary_of(outcome(number, results(number)) for number in range(1, 13))["findings"]["rouge2"]
    assert first.startswith("Chatbot is ahead on ROUGE-2 (62.0 over 9 documents), but there are too few documents")
    assert rest[1].startswith("Leaving Chatbot aside: TextRank is best on ROUGE-2 (25.0 over 12 documents).")
    assert rest[2] == "Chatbot has no summary of 3 documents."


def test_no_method_is_best_while_a_rival_is_untested():
    said = scored(lead=shifted(0.1), random=VARIED, bart=[0.1, 0.1] + [None] * 22)["findings"]["rouge2"]
    assert said[0].startswith("No clear winner: Lead is ahead")
    assert said[1:3] == [
        "Its lead over Random is unlikely to be chance.",
        "It shares too few documents with BART for a test.",
    ]


def test_four_wins_and_eight_ties_could_be_chance():
    pair = scored(lead=[0.3] * 12, textrank=[0.4] * 4 + [0.3] * 8)["pairs"][0]
    assert (pair["ahead"], pair["p_value"], pair["real"]) == ("textrank", 0.125, False)


def test_a_difference_that_holds_alone_may_not_survive_the_correction():
    close = {"lead": VARIED, "textrank": shifted(0.043, 0.1)}
    assert scored(**close)["pairs"][0]["real"]
    among_many = scored(**close, random=VARIED, bart=VARIED)["pairs"][0]
    assert among_many["p_value"] < 0.05 < among_many["p_holm"]


def test_a_plain_difference_stays_significant_among_many_methods():
    summary = scored(**{f"column {n}": shifted(n / 100) for n in range(12)})
    assert all(pair["real"] for pair in summary["pairs"])


def test_the_models_own_error_rate_stays_beside_the_repaired_one():
    flags = [{"sentence": 1}, {"sentence": 1}]
    raw = {"text": "A.\nB.\nC.\nD.", "flags": flags, "check_error": None, "rouge": {"rouge2": {"f1": 0.4}}}
    repaired = result("bart", 0.3, raw=raw, replaced=[{}], concepts={"precision": 1.0, "recall": 0.5})
    summary = summary_of([outcome(1, [repaired])])
    expected = {"doubtful": 0, "raw_doubtful": 0.25, "replaced": 0.25, "raw_rouge2": 0.4, "concept_recall": 0.5}
    assert expected.items() <= summary["methods"]["bart"].items()
    assert "BART 0.0% 25.0% 25.0% 40.0 100.0% 50.0%" in " ".join(to_text(summary, "rouge2").split())


def test_a_check_that_could_not_run_is_not_a_clean_one():
    summary = summary_of([outcome(1, [result("bart", 0.3, check_error="No model.")])])
    assert summary["methods"]["bart"]["doubtful"] is None
    assert "could not run for BART" in summary["findings"]["rouge2"][-1]


def test_worst_cases_and_positions():
    lead = scored(lead=[0.5, 0.1, 0.9, 0.3, 0.8, 0.2, 0.7])["methods"]["lead"]
    assert [case["number"] for case in lead["worst"]["rouge2"]] == [2, 6, 4, 1, 7]
    assert lead["positions"] == pytest.approx([0.2] * 5 + [0] * 5)


def test_time_left_ignores_the_slow_first_document_and_those_of_an_earlier_run():
    pace = Pace(63, done=50, clock=iter([500, 530, 560]).__next__)
    pace.advance()
    assert pace.step.label == "51 of 63 done"
    pace.advance()
    pace.advance()
    assert pace.step.label == "53 of 63 done, about 5 minutes left"
