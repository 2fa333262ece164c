import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml.html import fragment_fromstring

from summarizers.explain.rouge import rouge_matches
from summarizers.export.explain import draw
from summarizers.export.explain.rouge import lit
from summarizers.metrics.rouge import VARIANTS, tokens

WORDS = ["dose", "Doses", "dosing", "was", "0.5", "μg", "HER2+", "<b>", "İs", "&"]
texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join), max_size=4).map("\n".join)


@given(texts, texts)
def test_the_matches_are_exactly_the_hits_of_the_score(summary, reference):
    found = rouge_matches(summary, reference)
    for variant in VARIANTS:
        matches, width = found.matches[variant], 1 + (variant == "rouge2")
        assert all(found.summary.stems[i : i + width] == found.reference.stems[j : j + width] for i, j in matches)
        for side, text in enumerate((found.summary, found.reference)):
            assert len({match[side] for match in matches}) == len(matches)
            assert found.scores[variant][side] == len(matches) / max(text.size(variant), 1)
            shown = fragment_fromstring(f"<p>{lit(found, variant, side)}</p>")
            assert len(shown.find_class("tie" if width == 2 else "hit")) == len(matches)
            assert shown.text_content() == text.text
    in_order = [there for _, there in found.matches["rougeL"]]
    assert in_order == sorted(in_order)


@given(st.text("aİKß1 .μ") | st.text())
def test_each_token_is_found_in_its_text(text):
    found = rouge_matches(text, "").summary
    assert [tokens(text[start:end]) for start, end in found.spans] == [[stem] for stem in found.stems]


@pytest.mark.parametrize(("kind", "words"), [("hit", ["Doses", "g"]), ("spent", ["dosed"]), ("unseen", ["μ"])])
def test_stemming_clipping_and_what_is_invisible_show(kind, words):
    shown = fragment_fromstring(f"<p>{lit(rouge_matches('Doses of 5 μg, dosed.', 'dose g'), 'rouge1', 0)}</p>")
    assert [span.text for span in shown.find_class(kind)] == words


def test_long_texts_are_cut_but_counted_whole():
    html = draw(rouge_matches("pain " * 2000, "pain " * 1500))
    assert "1,500 of 2,000 words matched" in html
    assert "Only the first 800 words" in html
    assert html.count(">pain<") == 4 * 2 * 800
