from dataclasses import replace

import pytest
from lxml.html import fragment_fromstring

from summarizers import compare
from summarizers.explain import Explanation, explain, writing
from summarizers.explain.pointing import with_pointing
from summarizers.export.explain import draw
from summarizers.text.samples import samples

POINTERS = ["pg", "keywords-pg", "pg-meta", "pg-meta-all"]


@pytest.fixture(scope="module")
def note():
    return compare(samples()["discharge-summary"].text, ["pg-meta", "bart"], words=50)


@pytest.fixture(scope="module")
def titles():
    return compare(samples()["abstract"].text, POINTERS, task="title")


def page_of(explanation):
    return fragment_fromstring(f"<div>{draw(explanation)}</div>")


def assert_retraced(explanation):
    """Gives the pointings."""
    pointings = []
    for written in explanation.view.sentences:
        covered = [0] * len(written.source_words)
        for token in written.tokens:
            pointing = token.pointing
            assert pointing.copy + pointing.generate == pytest.approx(token.probability, abs=2e-3)
            assert sum(pointing.attention) == pytest.approx(1, abs=1e-3)
            assert pointing.coverage == pytest.approx(covered, abs=1e-4)
            covered = [before + now for before, now in zip(covered, pointing.attention, strict=True)]
            if pointing.copied:
                assert token.text.strip().lower() in [word.strip().lower() for word in written.source_words]
            pointings.append(pointing)
    assert pointings
    return pointings


@pytest.mark.parametrize("name", POINTERS)
def test_the_attention_shown_gives_the_probabilities_that_the_search_had(titles, name):
    used = titles[name].summary.background
    for pointing in assert_retraced(explain(titles, name)):
        assert sum(share for *_, share in pointing.knowledge) == pytest.approx(1 if used else 0, abs=1e-3)
        assert (pointing.unguided is None) == (used is None)
        if used:
            named = {kind: {label for of, label, _ in pointing.knowledge if of == kind} for kind in ("keyword", "pair")}
            assert named == {"keyword": set(used.keywords), "pair": {" → ".join(pair) for pair in used.pairs}}


def test_a_summarys_sentences_are_retraced_each_on_its_own_passage(note):
    assert any(
        pointing.unguided != pointing.copy + pointing.generate for pointing in assert_retraced(explain(note, "pg-meta"))
    )


def test_no_attention_is_shown_for_a_passage_that_the_model_did_not_read(titles):
    summary = titles["pg"].summary
    elsewhere = replace(summary, statements=(replace(summary.sentences[0], passage=(0,)),))
    view = with_pointing(writing.writing_of(elsewhere), titles.request, None, "pg")
    assert {token.pointing for token in view.sentences[0].tokens} == {None}
    assert "Attention is left out" in view.note


@pytest.mark.parametrize("name", ["pg-meta", "bart"])
def test_the_tokens_spell_the_summary_and_come_from_what_was_read(note, name):
    explanation, summary = explain(note, name), note[name].summary
    lines = page_of(explanation).find_class("written")[0]
    for line, written, statement in zip(lines, explanation.view.sentences, summary.sentences, strict=True):
        assert line.text_content().startswith(statement.text)
        assert bool(written.tokens) != statement.quoted
        assert all(0 < token.probability <= 1.001 for token in written.tokens)
        assert set(statement.passage) <= set(summary.read)


def test_rewritten_quoted_and_left_out_sentences_are_shown_as_such(note, monkeypatch):
    result = note["bart"]
    own = next(statement for statement in result.summary.sentences if statement.pieces)
    quoted = replace(own, quoted=True, pieces=(), passage=(), replaces="He took <i>none</i>.")
    summary = replace(result.summary, statements=(replace(own, replaces="He died."), quoted, own))
    monkeypatch.setattr(writing, "MOST_WORDS", own.words + 1)
    page = page_of(Explanation(note.document, replace(result, summary=summary), "", writing.writing_of(summary)))
    assert [tag.text for tag in page.find_class("tag")] == ["rewritten", "source sentence"]
    assert [first.text for first in page.iter("q")] == ["He died.", "He took <i>none</i>."]
    assert not page.find_class("written")[0][1].find_class("token")
    assert "Only the first 2 of 3 sentences" in page.text_content()


def test_a_model_without_probabilities_still_shows_what_it_read(note):
    result = note["bart"]
    summary = replace(result.summary, statements=tuple(replace(s, pieces=()) for s in result.summary.sentences))
    page = page_of(Explanation(note.document, replace(result, summary=summary), "", writing.writing_of(summary)))
    assert [line.text for line in page.find_class("whole")] == summary.text.split("\n")
    assert note.document.sentences[summary.sentences[0].sources[0]].quoted in page.find_class("pane")[0].text_content()


@pytest.mark.parametrize(
    ("task", "sample", "tuned_on"), [("title", "abstract", "titles"), ("question", "patient-message", "one question")]
)
def test_t5_is_explained_for_its_task(task, sample, tuned_on):
    comparison = compare(samples()[sample].text, ["t5"], task=task, repair=False)
    explanation = explain(comparison, "t5")
    assert tuned_on in explanation.about
    assert "".join(token.text for token in explanation.view.sentences[0].tokens) == comparison["t5"].text
    assert f"write this: {len(comparison['t5'].summary.read)} sentences" in page_of(explanation).text_content()


def test_a_text_that_the_model_never_saw_says_so():
    text = page_of(explain(compare("Patient is stable.", ["pg"]), "pg")).text_content()
    assert "0 of 1 sentence, 0% of the words" in text
    assert "The model did not write this." in text
