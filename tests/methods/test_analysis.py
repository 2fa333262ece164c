from collections import Counter

import pytest

from summarizers import Settings, compare, progress
from summarizers.engine.signature import signature
from summarizers.knowledge import ConceptFinder
from summarizers.methods import registry
from summarizers.methods.analysis import Analysis
from summarizers.methods.extractive import textrank
from summarizers.methods.extractive.learned import ranking
from summarizers.methods.summary import Request
from summarizers.models import embeddings
from summarizers.text.parse import parse
from summarizers.text.samples import samples


def test_methods_make_each_piece_of_shared_work_once(monkeypatch):
    calls = Counter()

    def count(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: calls.update([name]) or real(*given))

    for owner, name in ((embeddings, "embed"), (textrank, "graph_of"), (ranking, "score"), (ConceptFinder, "__init__")):
        count(owner, name)
    methods = ["textrank", "bert-cluster", "bertsum", "pg", "pg-meta"]
    assert all(result.assessment.verdicts for result in compare(samples()["abstract"].text, methods).results)
    assert calls == {"embed": 1, "graph_of": 1, "score": 1, "__init__": 1}


def test_work_is_billed_for_what_it_uses_whoever_made_it_and_never_for_the_check(monkeypatch):
    now, analysis = [0], Analysis(parse("The cast came off."))
    monkeypatch.setattr(progress, "clock", lambda: now[0])

    def spend(seconds, *_):
        now[0] += seconds

    def vectors():
        analysis.shared("vectors", lambda: spend(100))

    def ranks():
        analysis.shared("ranks", lambda: spend(10, vectors()))

    monkeypatch.setattr(analysis.checker, "check_claims", lambda claims: spend(1000) or claims)
    works = [
        lambda: spend(1, ranks()),
        lambda: spend(2, ranks(), vectors()),
        lambda: spend(3, vectors()),
        lambda: spend(4, analysis.verdicts(["It came off."])),
    ]
    assert [analysis.timed(work)[1] for work in works] == [111, 112, 103, 4]


def test_a_request_is_a_value():
    first, second = (Request(parse("The cast came off."), 3) for _ in range(2))
    assert len({first, second}) == 1


def test_each_row_has_its_methods_name():
    assert [method.name for method in registry.METHODS.values()] == list(registry.ROWS)


@pytest.mark.parametrize(
    ("method", "task", "models", "weights"),
    [
        ("textrank", "summary", [], []),
        ("bert-cluster", "summary", ["MiniLM"], []),
        ("hegel", "summary", ["MiniLM"], ["hegel"]),
        ("pg-meta", "title", ["DeBERTa", "MiniLM"], ["bertsum", "entailment", "pg-meta"]),
        ("bart@summ-n", "summary", ["DeBERTa", "bart", "MiniLM"], ["bart", "bertsum", "entailment"]),
        ("t5", "question", ["DeBERTa", "flan-t5-base", "MiniLM"], ["entailment", "t5-question"]),
    ],
)
def test_a_signature_names_only_what_its_run_uses(method, task, models, weights):
    signed = signature(Settings([method], task=task))
    assert all(part in name for part, name in zip(models, signed["models"], strict=True))
    assert list(signed.get("weights", ())) == weights
    assert ("precision" in signed, "int8" in signed) == (bool(models), "bart" in models)


@pytest.mark.parametrize(
    ("name", "taken"), [("pg", True), ("TEXTRANK", True), ("Stock BART", True), ("bart@whole", True), ("Bot", False)]
)
def test_a_summary_from_elsewhere_never_passes_for_a_method(name, taken):
    assert registry.marked_if_taken(name) == (f"{name} (added)" if taken else name)
