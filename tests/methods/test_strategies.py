"""The ways through a long text. Most tests use a writer that copies, and records what it was given."""

import pytest

from summarizers import InputError, Settings, compare, progress, to_json
from summarizers.corpus.tally import Tally
from summarizers.methods.analysis import Analysis
from summarizers.methods.generation.compose import compose
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.generation.writer import Candidate
from summarizers.methods.summary import Request
from summarizers.text.budget import window
from summarizers.text.parse import parse
from summarizers.text.samples import samples

CASE = samples()["case-report"].text
LIMIT = 300  # words


def report(count):
    return parse(" ".join(f"Patient {n} of ward {n % 7} took {n + 1000} mg of drug at night." for n in range(count)))


def composed(request, writer):
    return compose(request, Analysis(request.document), writer)


class Copier:
    """Copies every fourth sentence, and five at most."""

    passage_words, reads_a_word, writes_prose = 50, 1.25, False

    def __init__(self, change=str):
        self.inputs, self._change = [], change

    def write(self, request, passages):
        texts = [[request.document.sentences[index].quoted for index in passage.sentences] for passage in passages]
        self.inputs += texts
        progress.check()
        return [[Candidate(self._change(text), -0.1) for text in sentences[::4][:5]] for sentences in texts]

    def rewrite(self, request, passages):
        return [[] for _ in passages]

    def fits(self, sentences):
        return len(" ".join(sentences).split()) <= LIMIT


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("words", [36, 200])
def test_every_strategy_meets_the_budget_with_sentences_traced_to_what_was_read(strategy, words):
    document = report(60)
    summary = composed(Request(document, words, strategy=strategy, repair=False), Copier())
    assert window(words)[0] <= len(summary.text.split()) <= window(words)[1]
    for statement in summary.statements:
        assert statement.text == document.sentences[statement.sources[0]].text
        assert statement.quoted or {*statement.sources} <= {*statement.passage} <= {*summary.read}


def test_summ_n_repeats_until_the_text_fits_and_reads_in_linear_time():
    for count in (400, 4000):
        writer = Copier()
        summary = composed(Request(report(count), 50, strategy="summ-n", repair=False), writer)
        stages = [int(words.replace(",", "")) for words in summary.note[21:-7].split(" → ")]
        assert len(stages) >= 3
        assert stages[0] == 12 * count
        assert stages[-1] <= LIMIT < stages[-2]
        assert summary.share_read == 1
        assert sum(map(len, writer.inputs)) < 1.25 * count


def test_summ_n_ends_if_the_model_shortens_nothing():
    writer = Copier()
    writer.write = lambda request, passages: [
        [Candidate(request.document.sentences[index].quoted, -0.1) for index in passage.sentences]
        for passage in passages
    ]
    summary = composed(Request(report(100), 48, strategy="summ-n", repair=False), writer)
    assert (summary.note.count("→"), len(summary.statements)) == (1, 4)


def test_an_error_from_a_coarse_stage_is_repaired_against_the_original():
    writer = Copier(lambda text: text.replace(" mg ", " g "))
    summary = composed(Request(report(40), 12, strategy="summ-n"), writer)
    assert " g " in writer.inputs[-1][0]
    assert " g " in summary.raw[0].text
    assert summary.text == summary.raw[0].text.replace(" g ", " mg ")


def test_summ_n_reports_its_stages_and_can_be_cancelled():
    def listener(step):
        if "stage 2" in step.label:
            raise progress.Cancelled

    with progress.listening(listener), pytest.raises(progress.Cancelled):
        composed(Request(report(400), 50, strategy="summ-n"), Copier())


@pytest.mark.parametrize("words", [50, 600])
def test_truncate_draws_on_nothing_past_the_models_input_and_says_so(words):
    summary = composed(Request(report(100), words, strategy="truncate", repair=False), Copier())
    assert (summary.read, summary.share_read) == (tuple(range(25)), 0.25)
    assert max(index for statement in summary.statements for index in statement.sources) < 25
    assert "first 25 of 100 sentences" in summary.note


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_title_of_a_long_text_works_by_every_strategy(strategy):
    result = compare(CASE, [f"pg@{strategy}"], task="title", repair=False).results[0]
    assert len(result.summary.statements) == 1
    assert (result.summary.share_read == 1) == (strategy in ("every-part", "summ-n"))
    assert result.summary.strategy == ("select" if strategy == "whole" else strategy)


def test_a_strategy_that_a_model_cannot_follow_is_not_ignored_silently():
    summary = compare(CASE, ["pg"], words=30, strategy="summ-n", repair=False)["pg"].summary
    assert summary.strategy == "select"
    assert "select, not summ-n" in summary.note


def test_variants_stand_side_by_side():
    names = "bart@select, bart@summ-n,BART@truncate"
    comparison = compare(samples()["news-item"].text, names, words=40, strategy="every-part", repair=False)
    titles = ["BART (selected sentences)", "BART (Summ^N)", "BART (truncated)"]
    assert [result.name for result in comparison.results] == titles
    data = to_json(comparison)
    assert [summary["strategy"] for summary in data["summaries"]] == ["select", "summ-n", "truncate"]
    assert all(window(40)[0] <= summary["words"] <= window(40)[1] for summary in data["summaries"])
    tally = Tally()
    tally.add(data | {"number": 1})
    assert [method.title for method in tally.methods.values()] == titles


@pytest.mark.parametrize("name", ["bart@fast", "bart@", "lead@summ-n", "bart-stock@whole", "pg@summ-n", "x@select"])
def test_a_variant_that_makes_no_sense_is_refused(name):
    with pytest.raises(InputError):
        Settings([name])


def test_a_key_point_that_the_model_passed_over_is_given_to_it_alone():
    writer, document = Copier(), parse(samples()["discharge-summary"].text)
    summary = composed(Request(document, 90, repair=False), writer)
    skipped = writer.inputs[0][1]  # by the copier
    assert [skipped] in writer.inputs
    assert skipped.partition(": ")[2] in summary.text
