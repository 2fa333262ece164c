import re
from html import unescape

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizers import InputError, compare
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.explain import clusters, explain, graph, scores
from summarizers.export.explain import draw
from summarizers.export.explain.parts import spread
from summarizers.methods.extractive.learned.ranking import rank_by
from summarizers.methods.extractive.textrank import DAMPING
from summarizers.methods.registry import METHODS
from summarizers.text.samples import samples

EXTRACTORS = ["lead", "random", "textrank", "bert-cluster", "bertsum", "hegel"]


def summarized(text, methods, **settings):
    """Without the fact check, which these views do not need."""
    comparison = Comparison(text, Settings(methods, **settings))
    for _ in comparison.steps():
        if len(comparison.results) == len(methods):
            break
    return comparison


def marked_as_chosen(html):
    return sorted(map(int, re.findall(r'class="mark chosen"[^>]*data-pick="s(\d+)', html)))


@pytest.fixture(scope="module")
def report():
    return summarized(samples()["case-report"].text, EXTRACTORS)


@pytest.mark.parametrize("name", EXTRACTORS)
def test_every_sentence_is_drawn_and_the_chosen_ones_are_the_summarys(report, name):
    html = draw(explain(report, name))
    assert marked_as_chosen(html) == list(report[name].summary.selected)
    assert html.count('class="card"') == len(report.document.sentences)


def test_the_summary_is_the_nearest_sentence_of_the_largest_clusters(report):
    view, summary = explain(report, "bert-cluster").view, report["bert-cluster"].summary
    assert [cluster.members[0].sentence for cluster in view.clusters] == list(summary.ranking[: len(view.clusters)])
    assert sum(cluster.words for cluster in view.clusters) == sum(s.words for s in report.document.sentences)
    centroids = np.array([cluster.centroid for cluster in view.clusters])
    at_home = [
        np.linalg.norm(centroids - member.point, axis=1).argmin() == number
        for number, cluster in enumerate(view.clusters)
        for member in cluster.members
    ]
    assert np.mean(at_home) > 0.8


def test_pagerank_on_the_graph_shown_gives_the_scores_that_chose(report):
    nodes, summary = explain(report, "textrank").view.nodes, report["textrank"].summary
    weights = graph.similarities(summary.internals, [node.sentence for node in nodes])
    shown = np.array([node.score for node in nodes])
    assert shown == pytest.approx(1 - DAMPING + DAMPING * weights @ (shown / weights.sum(1).clip(1e-9)), abs=0.01)
    assert summary.ranking[0] == shown.argmax()
    for node in nodes:
        assert [link.weight for link in node.links] == sorted(weights[node.sentence], reverse=True)[: len(node.links)]
        assert all(link.words for link in node.links)


@pytest.mark.parametrize("name", ["bertsum", "hegel"])
def test_the_bars_give_the_ranking(report, name):
    bars = explain(report, name).view.bars
    assert rank_by([bar.height for bar in bars], report.document) == list(report[name].summary.ranking)
    assert all(bool(bar.hyperedges) == (name == "hegel") for bar in bars)
    for bar in bars:
        text = report.document.sentences[bar.sentence].text.lower()
        assert all(keyword in text for keyword in (bar.hyperedges.keywords if bar.hyperedges else ()))


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("Patient is stable.", "summary"),
        ("He fell. He fell. HE FELL. he fell. Yes. " * 4, "title"),
        ("The fee was <b>$120</b> & rose. <img src=x onerror=alert(1)> was typed. It was paid.", "question"),
    ],
)
def test_tiny_repetitive_and_marked_up_texts(text, task):
    names = [name for name in EXTRACTORS if task in METHODS[name].tasks]
    comparison = summarized(text, names, task=task)
    for name in names:
        html = draw(explain(comparison, name))
        assert marked_as_chosen(html) == list(comparison[name].summary.selected)
        assert not re.search(r"<img|<b>\$|\bnan\b", html)
        assert comparison[name].text in unescape(html)


@pytest.mark.parametrize(
    ("name", "module", "limit", "said"),
    [
        ("textrank", graph, "MOST_SENTENCES", "only the best 20 are drawn"),
        ("bert-cluster", clusters, "MOST_SENTENCES", "Only 20 sentences are drawn"),
        ("bertsum", scores, "MOST_BARS", "A bar stands for 3 sentences"),
    ],
)
def test_a_long_text_is_cut_down_and_says_so(report, monkeypatch, name, module, limit, said):
    monkeypatch.setattr(module, limit, 20)
    html = draw(explain(report, name))
    assert html.count('class="card"') <= 20
    assert said in html
    assert set(marked_as_chosen(html)) <= set(report[name].summary.selected)
    assert report[name].summary.ranking[0] in marked_as_chosen(html)


def test_every_method_has_its_own_two_or_three_sentences():
    texts = [method.explanation for method in (*METHODS.values(), METHODS["t5"].for_task("question"))]
    assert len(set(texts)) == len(texts)
    assert all(len(re.findall(r"[.”]\s+[A-Z]", text)) in (1, 2) for text in texts)


@pytest.mark.parametrize("name", ["oracle", "bart", "Chatbot"])
def test_what_failed_never_ran_or_came_from_elsewhere_is_refused(name):
    with pytest.raises(InputError, match=name):
        explain(compare("He fell.", ["oracle"], others={"Chatbot": "He fell."}), name)


@given(st.lists(st.floats(0, 100), max_size=11).map(sorted))
def test_labels_never_touch_or_leave_the_figure(places):
    moved = spread(places, 10, 0, 100)
    assert all(gap > 9.999 for gap in np.diff(moved))
    assert all(-1e-9 <= place <= 100 + 1e-9 for place in moved)
