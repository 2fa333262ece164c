import pytest

from summarizers import compare
from summarizers.methods.bart.tuned import TRIMMED
from summarizers.methods.generation import prose
from summarizers.text.budget import window
from summarizers.text.samples import samples


@pytest.mark.parametrize("words", [40, 240])
def test_it_reads_far_more_than_it_writes_and_meets_the_length_in_whole_sentences(words):
    comparison = compare(samples()["trial-report"].text, ["bart"], words=words, repair=False)
    summary, (low, high) = comparison["bart"].summary, window(words)
    assert sum(comparison.document.sentences[index].words for index in summary.read) >= 2.5 * words
    assert low <= comparison["bart"].words <= high
    assert not any(s.quoted or prose.is_fragment(s.text) or prose.dangles(s.text) for s in summary.sentences)


def test_it_fuses_sentences_of_a_plain_text():
    result = compare(samples()["news-item"].text, ["bart"])["bart"]
    assert any(len(sentence.sources) > 1 for sentence in result.summary.sentences)
    assert result.assessment.measures.novel_bigrams > 0.05


def test_on_a_note_it_trims_as_the_news_model_does_and_says_so():
    tuned, news = compare(samples()["discharge-summary"].text, ["bart", "bart-news"]).results
    assert (tuned.name, tuned.text) == ("BART", news.text)
    assert TRIMMED in tuned.summary.note
