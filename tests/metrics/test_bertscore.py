import pytest

from summarizers.metrics import bertscore
from summarizers.metrics.bertscore import MODELS, BertScorer
from summarizers.text.samples import samples

NAME = bertscore.model_name()
REFERENCE = "Levothyroxine 50 μg daily eased her tiredness within six weeks (p<0.05)."
SUMMARIES = ["Thyroid tablets made her less tired in a month and a half.", "The clinic has moved.", REFERENCE, "No"]


def test_it_equals_the_authors_package():
    from bert_score import BERTScorer, utils
    from transformers import AutoTokenizer

    repository, layer = MODELS[NAME]
    assert layer == utils.model2layers[NAME] and next(iter(MODELS)) == utils.lang2model["en"]
    theirs = BERTScorer(repository, layer, device="cpu", nthreads=0)
    # The package asks for this space in a way that transformers 5 ignores.
    theirs._tokenizer = AutoTokenizer.from_pretrained(repository, add_prefix_space=True)
    scorer = BertScorer(REFERENCE)
    for summary in SUMMARIES:
        expected = [float(part) for part in theirs.score([summary], [REFERENCE])]
        assert list(scorer.score(summary)) == pytest.approx(expected, abs=1e-5)


def test_a_long_summary_is_read_to_its_end():
    scorer, filler = BertScorer(REFERENCE), samples()["news-item"].text
    assert len(bertscore.load_bertscore().vectors(filler)[0]) > bertscore.WINDOW + 2
    assert scorer.score(f"{filler} {REFERENCE}").recall > scorer.score(filler).recall + 0.03


def test_line_breaks_do_not_count_and_an_empty_summary_scores_nothing():
    scorer = BertScorer("She is well.\nShe went home.")
    assert list(scorer.score("She is well. She went\nhome.")) == pytest.approx([1, 1, 1])
    assert list(scorer.score(" ")) == [0, 0, 0]
