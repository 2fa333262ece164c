import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from rouge_score.tokenizers import DefaultTokenizer

from summarizers.metrics.rouge import VARIANTS, Reference, Score, Stemmer, tokens

ORIGINAL = RougeScorer(VARIANTS, use_stemmer=True)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)

# So few distinct stems make many equally long subsequences, which is where tie-breaks show.
WORDS = ["dose", "Doses", "dosing", "was", "dying", "0.5", "μg", "HER2+", "--"]
repetitive_texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=5).map("\n".join)
any_texts = st.text() | st.text("aeisyndglİK19 .\n\r\u2028")


def assert_parity(reference: str, summary: str) -> None:
    assert Reference(reference).score(summary) == ORIGINAL.score(reference, summary)


@seeded
@given(any_texts)
def test_tokens_equal_rouge_scores(text):
    assert tokens(text) == DefaultTokenizer(use_stemmer=True).tokenize(text)


@seeded
@given(repetitive_texts, repetitive_texts)
def test_parity_where_subsequences_tie(reference, summary):
    assert_parity(reference, summary)


@seeded
@given(any_texts, any_texts)
def test_parity_on_any_characters(reference, summary):
    assert_parity(reference, summary)


@pytest.mark.parametrize("line_ends", [0, 2])
def test_parity_on_texts_wider_than_a_machine_word(line_ends):
    vocabulary = [f"w{number}" for number in range(30)] + ["\n"] * line_ends
    rng = random.Random(0)
    assert_parity(" ".join(rng.choices(vocabulary, k=500)), " ".join(rng.choices(vocabulary, k=400)))


def test_only_lsum_forgives_reordered_sentences():
    scores = Reference("Stop warfarin.\nStart apixaban.").score("Start apixaban.\nStop warfarin.")
    assert {name: score.f1 for name, score in scores.items()} == pytest.approx(
        {"rouge1": 1, "rouge2": 2 / 3, "rougeL": 0.5, "rougeLsum": 1}
    )


@pytest.mark.parametrize(("reference", "summary"), [("", ""), ("Fever.", ""), ("", "Fever."), ("...", "\n")])
def test_an_empty_side_scores_zero(reference, summary):
    assert Reference(reference).score(summary) == dict.fromkeys(VARIANTS, Score(0, 0, 0))


def test_a_reference_can_be_reused():
    reference = Reference("The fever settled.\nThe rash faded.")
    first = reference.score("The rash settled.")
    reference.score("The fever faded.")
    assert reference.score("The rash settled.") == first


def test_stems_are_kept_in_the_callers_stemmer_only():
    stemmer = Stemmer()
    Reference("Bleeding", stemmer).score("stopped")
    assert stemmer == {"bleeding": "bleed", "stopped": "stop"}
    assert not Stemmer()


def test_importing_leaves_nltk_unloaded(pytestconfig):
    code = "import sys, summarizers.metrics.rouge; sys.exit('nltk' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=pytestconfig.rootpath).returncode == 0
