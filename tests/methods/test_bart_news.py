import pytest
import torch

from summarizers import compare
from summarizers.methods.bart.news import BartWriter
from summarizers.methods.bart.stock import stock
from summarizers.methods.generation.prompt_lookup import LONGEST_OUTPUT, REPEAT_SPAN, Decoding, decode
from summarizers.models.bart import Bart, bart
from summarizers.models.checkpoint import Checkpoint
from summarizers.models.device import native_precision
from summarizers.models.hub import BART_CNN
from summarizers.text.parse import parse
from summarizers.text.samples import samples


def test_a_batch_of_drafted_parts_gives_transformers_greedy_tokens_in_fp32(monkeypatch):
    tokenizer, reference = stock()
    texts = [
        " ".join(s.text for s in parse(samples()[name].text).sentences[:count])
        for name, count in (("news-item", 7), ("abstract", 4), ("case-report", 5))
    ]
    model, passes = Bart(Checkpoint(BART_CNN, torch.float32)), []
    one_pass = model.decode
    monkeypatch.setattr(model, "decode", lambda *given: passes.append(1) or one_pass(*given))
    parts = [Decoding(model.tokenizer.encode(text).ids) for text in texts]
    decode(model, parts)

    for text, part in zip(texts, parts, strict=True):
        expected = reference.generate(
            **tokenizer(text, return_tensors="pt").to(reference.device),
            num_beams=1,
            min_length=0,
            max_length=LONGEST_OUTPUT,
            no_repeat_ngram_size=0,
            bad_words_ids=[[0, 0], *([token, 0] for token in set(part.tokens))],
        )[0].tolist()
        assert [*model.opening, *part.tokens, model.end] == expected
    assert len(passes) < max(len(part.tokens) for part in parts) / 2


@pytest.mark.parametrize("copies", [1, 2])
def test_a_run_may_repeat_as_often_as_in_the_source_and_no_more(copies):
    run = list(range(10, 10 + REPEAT_SPAN))
    part = Decoding([0, *run * copies, 2])
    accepted = [part.accept(token, 0.0) for token in run * (copies + 1)]
    assert accepted.index(False) >= len(run) * copies
    assert not accepted[-1]
    assert part.done


def test_a_repeated_term_is_not_swapped_for_its_neighbour():
    text = (
        "Adults with type 2 diabetes were given a walking plan by their practice nurse. Walking lowered glucose in "
        "adults with type 2 diabetes. Adults with type 2 diabetes also lost weight. The plan was cheap. "
        "Nurses liked it."
    )
    summary = compare(text, ["bart-news"], words=28, repair=False)["bart-news"].text
    assert summary.count("type 2 diabetes") >= 2
    assert "type 1" not in summary


def test_a_passage_too_long_for_the_window_is_split_and_not_cut():
    sentences = ["CYP2D6*4/*10 " * 400 + "ends.", "It is short."]
    windows = BartWriter()._windows(sentences)
    assert all(len(bart().tokenizer.encode(" ".join(window))) <= 1024 for window in windows)
    assert "".join(piece for window in windows for piece in window) == "".join(sentences)


def test_the_result_says_how_much_each_strategy_read():
    text = samples()["case-report"].text
    selecting, whole = (
        compare(text, ["bart-news"], words=80, strategy=way)["bart-news"] for way in ("select", "every-part")
    )
    assert (selecting.title, whole.title) == ("BERTSum → News BART", "News BART")
    assert selecting.summary.share_read < 0.5
    assert whole.summary.share_read == 1


def test_stock_bart_says_that_it_read_only_the_opening():
    summary = compare(samples()["trial-report"].text, ["bart-stock"])["bart-stock"].summary
    assert 0.15 < summary.share_read < 0.25
    assert "own settings" in summary.note


@pytest.mark.parametrize(
    ("device", "native", "expected"),
    [
        ("cpu", True, torch.bfloat16),
        ("cpu", False, torch.float32),
        ("cuda", True, torch.bfloat16),
        ("cuda", False, torch.float16),
        ("mps", False, torch.float16),
    ],
)
def test_precision_follows_the_hardware(monkeypatch, device, native, expected):
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: native)
    assert native_precision(torch.device(device)) == expected
