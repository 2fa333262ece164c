"""`bart` beside CTranslate2 on the same weights, input and length: python -m benchmarks.tuned_bart_speed CORPUS FOLDER.

CTranslate2 gets each batch of prompts that `bart` read, and writes as many tokens as `bart` kept from it.
"""

import argparse
import time
from itertools import islice
from pathlib import Path
from statistics import fmean
from unittest.mock import patch

import ctranslate2
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.common import print_table, texts
from summarizers import compare
from summarizers.methods.generation import prompt_lookup
from summarizers.models.adapter import Adapter
from summarizers.models.bart import bart
from summarizers.models.hub import BART_CNN
from summarizers.models.trained import read, weights_path


def translator(folder: Path) -> ctranslate2.Translator:
    merged, converted = folder / "tuned", folder / "tuned-int8"
    if not converted.exists():
        model, adapter = AutoModelForSeq2SeqLM.from_pretrained(BART_CNN.folder()), read(Adapter, weights_path("bart"))
        for name in adapter.shape["layers"]:
            weight = model.get_submodule(name).weight
            weight.data = adapter.merged(name, weight.to(adapter.up[0].device)).cpu()
        model.save_pretrained(merged)
        AutoTokenizer.from_pretrained(BART_CNN.folder()).save_pretrained(merged)
        ctranslate2.converters.TransformersConverter(str(merged)).convert(str(converted), quantization="int8")
    return ctranslate2.Translator(str(converted), compute_type="int8", intra_threads=torch.get_num_threads())


def measure(text: str, words: int, peer: ctranslate2.Translator) -> tuple[float, float, int, int]:
    """Our seconds and CTranslate2's, and the tokens read and written."""
    batches, decode, spell = [], prompt_lookup.decode, bart("bart").tokenizer.id_to_token

    def timed(model, parts, banned):
        started = time.perf_counter()
        decode(model, parts, banned)
        batches.append((parts, time.perf_counter() - started))

    with patch.object(prompt_lookup, "decode", timed):
        compare(text, ["bart"], words=words, repair=False)
    started = time.perf_counter()
    for parts, _ in batches:
        length = 1 + round(fmean(len(part.tokens) for part in parts))
        peer.translate_batch(
            [list(map(spell, part.source)) for part in parts],
            target_prefix=[["<s>", *map(spell, part.tokens[:2])] for part in parts],
            beam_size=1,
            min_decoding_length=length,
            max_decoding_length=length,
        )
    theirs, every = time.perf_counter() - started, [part for parts, _ in batches for part in parts]
    ours = sum(seconds for _, seconds in batches)
    return ours, theirs, sum(len(part.source) for part in every), sum(len(part.tokens) for part in every)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("folder", type=Path, help="keeps the converted model")
    parser.add_argument("--words", type=int, nargs="+", default=[60, 250])
    parser.add_argument("--texts", type=int, default=6)
    arguments = parser.parse_args()
    peer, table = translator(arguments.folder), []
    for words in arguments.words:
        rows = [measure(text, words, peer) for text, _ in islice(texts(arguments.corpus), 1 + arguments.texts)]
        ours, theirs, read_, written = map(fmean, zip(*rows[1:], strict=True))  # the first warms up
        table.append([words, f"{read_:.0f}", f"{written:.0f}", f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"])
    print_table(["words", "tokens read", "tokens written", "`bart`, s", "CTranslate2, s", "times as fast"], table)
