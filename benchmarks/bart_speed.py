"""`bart-news` beside stock transformers and CTranslate2: python -m benchmarks.bart_speed CORPUS FOLDER.

The texts are openings of documents, cut to fit BART's window, so stock loses nothing to truncation.
`bart-news` is asked for as many words as stock wrote.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import cycle, islice, takewhile
from pathlib import Path
from statistics import fmean

import ctranslate2
import torch

from benchmarks.common import print_table, texts
from summarizers import compare
from summarizers.methods.bart.stock import stock
from summarizers.metrics.rouge import Reference
from summarizers.models.hub import BART_CNN
from summarizers.text.parse import parse

TOKENS = (400, 700, 1024)


def peers(folder: Path) -> dict[str, Callable[[str], str]]:
    tokenizer, model = stock()
    converted = folder / "ctranslate2-int8"
    if not converted.exists():
        ctranslate2.converters.TransformersConverter(str(BART_CNN.folder())).convert(
            str(converted), quantization="int8"
        )
    translator = ctranslate2.Translator(str(converted), compute_type="int8", intra_threads=torch.get_num_threads())

    def with_transformers(text: str) -> str:
        output = model.generate(**tokenizer(text, return_tensors="pt").to(model.device))
        return tokenizer.decode(output[0], skip_special_tokens=True)

    def with_ctranslate2(text: str) -> str:
        (result,) = translator.translate_batch(
            [tokenizer.convert_ids_to_tokens(tokenizer.encode(text))],
            target_prefix=[["<s>"]],
            suppress_sequences=[["<s>", "<s>"]],
            beam_size=1,
            min_decoding_length=56,
            max_decoding_length=142,
            no_repeat_ngram_size=3,
        )
        return tokenizer.decode(tokenizer.convert_tokens_to_ids(result.hypotheses[0]), skip_special_tokens=True)

    return {"stock transformers": with_transformers, "CTranslate2 int8, greedy": with_ctranslate2}


def opening(text: str, most_tokens: int, tokens_in: Callable[[str], int]) -> str:
    openings = (text[: sentence.end] for sentence in parse(text).sentences)
    return list(takewhile(lambda part: tokens_in(part) <= most_tokens, openings))[-1]


def main(corpus: Path, folder: Path, count: int) -> None:
    tokenizer, runners = stock()[0], peers(folder)
    fitting = (
        (opening(text, size, lambda part: len(tokenizer.encode(part))), reference)
        for (text, reference), size in zip(texts(corpus), cycle(TOKENS))
    )
    rows = defaultdict(list)
    for text, reference in islice(fitting, count + 1):
        outputs = {}
        for name, run in runners.items():
            started = time.perf_counter()
            outputs[name] = run(text), time.perf_counter() - started
        words = len(outputs["stock transformers"][0].split())
        for name, options in {
            "`bart-news`, repair off": {"repair": False},
            "`bart-news`, repair off, reading every word": {"repair": False, "strategy": "every-part"},
            "`bart-news`": {},
        }.items():
            started = time.perf_counter()
            result = compare(text, ["bart-news"], words=words, **options)["bart-news"]
            whole = time.perf_counter() - started
            outputs[name] = result.text, result.seconds
        outputs["`bart-news`, the whole call with its fact check"] = result.text, whole
        for name, (summary, seconds) in outputs.items():
            score = Reference(reference).score(summary)
            rows[name].append((seconds, len(summary.split()), 100 * score["rouge1"].f1, 100 * score["rouge2"].f1))

    means = {
        name: [fmean(column) for column in zip(*found[1:], strict=True)] for name, found in rows.items()
    }  # 0 warms up
    print_table(
        [f"{len(rows['`bart-news`']) - 1} texts", "seconds a text", "× stock", "× CTranslate2", "words", "ROUGE-1 / 2"],
        (
            [
                name,
                f"{seconds:.2f}",
                *(f"{means[peer][0] / seconds:.1f}" for peer in runners),
                f"{words:.0f}",
                f"{one:.1f} / {two:.1f}",
            ]
            for name, (seconds, words, one, two) in means.items()
        ),
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the converted model")
    parser.add_argument("--texts", type=int, default=9)
    arguments = parser.parse_args()
    main(arguments.corpus, arguments.folder, arguments.texts)
