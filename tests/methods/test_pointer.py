from collections import Counter

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from summarizers import compare
from summarizers.methods.pointer.background import Guidance, Items
from summarizers.methods.pointer.network import PointerGenerator
from summarizers.methods.pointer.rules import NEUTRAL
from summarizers.methods.pointer.search import Hypothesis
from summarizers.methods.pointer.spelling import spell
from summarizers.methods.pointer.words import START, Lexicon, SourceWords, keys_of
from summarizers.methods.summary import Background
from summarizers.models.device import device, padded
from summarizers.models.embeddings import encoder
from summarizers.models.trained import trained
from summarizers.text.parse import parse
from summarizers.text.samples import samples
from summarizers.text.wordlists import FUNCTION_WORDS

TERMS = [
    "HER2+",
    "CYP2D6*4/*10",
    "5-FU",
    "(p<0.05)",
    "mTOR",
    "1,200",
    "β-blocker",
    "$45",
    "−0.3",
    "50 μg/kg",
    "and",
    "IL-6,",
]


def copied(source, places):
    hypothesis = Hypothesis(tuple(source.keys[place] for place in places), tuple(places))
    return "".join(spell(hypothesis, source, {"the", "treatment"}))


@given(st.lists(st.sampled_from(TERMS), min_size=1, max_size=8))
def test_copying_every_word_gives_the_source_back(terms):
    text = f"We saw {' '.join(terms)} today."
    source = SourceWords.of([text], "summary")
    assert copied(source, range(len(source.keys))) == text


def test_only_a_capital_that_opened_a_sentence_is_dropped():
    source = SourceWords.of(["mRNA fell.", "Treatment helped.", "Crohn disease flared."], "title")
    assert copied(source, [0, 3, 6, 7]) == "mRNA treatment Crohn disease"


def test_a_word_at_a_time_equals_the_whole_target_and_probabilities_sum_to_one():
    network = trained(PointerGenerator, "pg-meta")
    lexicon, source = Lexicon(network.vocabulary), SourceWords.of(["Zorblaxine eased gout in adults."], "title")
    items = Items(Background((), (0,), (("gout", "Gout"),)), parse(source.text), network.guidance, lexicon)
    inputs = [
        padded([part]).long()
        for part in (lexicon.number(source.keys), source.features, items.rows, items.marks(source))
    ]
    target = torch.tensor([[START, *lexicon.number(keys_of("zorblaxine for gout in adults"))]], device=device())
    vectors = encoder().word_vectors(lexicon.words).to(device())
    with torch.no_grad():
        memory, state = network.encode(*inputs, vectors)
        whole = network.decode(memory, state, target, vectors)
        for step in range(target.shape[1]):
            single = network.decode(memory, state, target[:, step : step + 1], vectors)
            state = single.state
            torch.testing.assert_close(single.copy[:, 0], whole.copy[:, step], atol=1e-4, rtol=0)
    assert (whole.copy.sum(-1) + whole.generate.sum(-1)).flatten().tolist() == pytest.approx([1] * 6, abs=1e-4)
    assert state.coverage.sum().item() == pytest.approx(6, abs=1e-3)


@pytest.mark.parametrize("name", samples())
def test_titles_invent_no_word_and_do_not_loop(name):
    keys = keys_of(compare(samples()[name].text, ["pg"], task="title", repair=False)["pg"].text)
    assert set(keys) <= NEUTRAL | {"case", "report"} | set(keys_of(" ".join(samples()[name].text.split())))
    assert max(Counter(key for key in keys if key.isalpha() and key not in FUNCTION_WORDS).values()) == 1


def test_an_unseen_drug_is_copied_as_spelled():
    text = (
        "We tested ZorBlax-7 in adults with chronic migraine in a randomised trial. ZorBlax-7 reduced migraine days "
        "more than placebo. Nausea was rare. ZorBlax-7 is effective for the prevention of chronic migraine."
    )
    assert "ZorBlax-7" in compare(text, ["pg"], task="title")["pg"].text


def test_each_guided_model_reports_what_it_used():
    comparison = compare(samples()["case-report"].text, ["pg", "keywords-pg", "pg-meta", "pg-meta-all"], words=60)
    plain, keyed, meta, everything = (result.summary.background for result in comparison.results)
    content = " ".join(comparison.document.sentences[index].text for index in meta.content)
    assert plain is None
    assert (len(keyed.keywords), len(meta.content)) == (10, 3)
    assert meta.pairs
    assert all(term in content for term, _ in meta.pairs)
    assert len(everything.pairs) > len(meta.pairs)


@pytest.mark.parametrize(("knowledge", "named"), [("terms", [1, 1, 0]), ("concepts", [0, 0, 1]), ("both", [1, 1, 1])])
def test_the_knowledge_option_chooses_a_side_of_the_pair(knowledge, named):
    source = SourceWords.of(["heart attack infarction"], "title")
    background = Background(pairs=(("heart attack", "Myocardial Infarction"),))
    items = Items(background, parse(source.text), Guidance(knowledge=knowledge), Lexicon([]))
    assert items.marks(source)[:, 2].tolist() == named
