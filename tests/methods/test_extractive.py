import numpy as np
import pytest

from summarizers import compare
from summarizers.methods.extractive import textrank
from summarizers.methods.extractive.learned.features import SECTIONS, TOPICS, incidence
from summarizers.methods.extractive.learned.ranking import WINDOW, rank_by
from summarizers.text.parse import parse
from summarizers.text.samples import samples


def test_textrank_puts_the_hub_first_and_the_stranger_last():
    text = "Parking is scarce. Insulin lowers glucose. Insulin and diet lower glucose and weight. Diet lowers weight."
    ranking = textrank.graph_of(parse(text)).ranking
    assert (ranking[0], ranking[-1]) == (2, 0)


def test_repeated_small_talk_does_not_win_textrank():
    text = "All right then. " * 8 + "The knee is swollen. The swollen knee needs a brace."
    assert textrank.graph_of(parse(text)).ranking[0] >= 8


def test_clustering_takes_a_sentence_from_each_topic():
    heart = (
        "The heart beat irregularly all night. Her heart rhythm was very irregular. The pulse was fast and irregular."
    )
    skin = "A red rash covered both arms. The skin rash itched quite badly. Red spots spread over the skin."
    selected = compare(f"{heart} {skin}", ["bert-cluster"], words=12)["bert-cluster"].summary.selected
    assert [index // 3 for index in selected] == [0, 1]


def test_the_oracle_finds_the_reference():
    result = compare(
        "He fell. The hip was broken. It rained. A nail was inserted.",
        ["oracle"],
        words=8,
        reference="The hip was broken and a nail inserted.",
    )
    assert result["oracle"].summary.selected == (1, 3)


@pytest.mark.parametrize("method", ["bertsum", "hegel"])
@pytest.mark.parametrize("headings", [True, False])
def test_learned_extractors_beat_lead_with_or_without_headings(method, headings):
    sample = samples()["trial-report"]
    text = sample.text if headings else " ".join(sentence.text for sentence in parse(sample.text).sentences)
    comparison = compare(text, ["lead", method], reference=sample.reference)
    assert comparison[method].rouge["rouge2"].f1 > 2 * comparison["lead"].rouge["rouge2"].f1


def test_bertsum_reads_past_its_first_window():
    filler = " ".join(f"Tube {number} was put in the rack." for number in range(WINDOW + 50))
    finding = (
        "In conclusion, this randomised trial showed that the vaccine significantly reduced infections in children."
    )
    assert finding in compare(f"{filler} {finding}", ["bertsum"], words=60)["bertsum"].text


def test_a_near_twin_of_a_better_sentence_drops_in_the_ranking():
    document = parse("Pain fell in the treated group. Pain fell in the treated group too. Nobody withdrew.")
    assert rank_by([0.9, 0.8, 0.5], document) == [0, 2, 1]


def test_each_sentence_has_one_section_one_topic_and_its_keywords():
    document = parse("Methods\n\nSplints were fitted. Splints were checked.\n\nResults\n\nPain eased.")
    edges = incidence(document, np.random.default_rng(0).normal(size=(3, 384)))
    assert edges[:, :SECTIONS].argmax(1).tolist() == [0, 0, 1]
    assert edges[:, SECTIONS : SECTIONS + TOPICS].sum(1).tolist() == [1, 1, 1]
    assert edges[:, SECTIONS + TOPICS].tolist() == [True, True, False]
