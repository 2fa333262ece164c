"""Our forward passes beside the plain ways, on the samples: python -m benchmarks.passes [int8|deberta|minilm|cold ...].

The rivals take turns. Each figure is the median of five rounds (two for `cold`) after one to warm up.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import torch

from benchmarks.common import print_table
from summarizers.methods.generation.prompt_lookup import Decoding, decode
from summarizers.models.bart import Bart
from summarizers.models.checkpoint import Checkpoint
from summarizers.models.custom_files import whole_folder
from summarizers.models.device import device, precision
from summarizers.models.embeddings import embed
from summarizers.models.entailment import PAIRS_A_PASS, entailment_model
from summarizers.models.hub import BART_CNN, MINILM, NLI
from summarizers.models.linear import uses_int8
from summarizers.text.parse import parse
from summarizers.text.samples import samples

SENTENCES = [sentence.quoted for sentence in parse(samples()["trial-report"].text).sentences]
Rivals = dict[str, Callable[[], object]]  # ours first


def int8() -> tuple[str, Rivals]:
    if not uses_int8():
        sys.exit("This processor does not multiply in 8 bits, or SECOND_OPINION_PRECISION is set.")
    passages = [" ".join(SENTENCES[start : start + 2]) for start in range(0, 120, 20)]

    def writing(model: Bart) -> Callable[[], object]:
        sources = [model.tokenizer.encode(passage).ids for passage in passages]
        return lambda: decode(model, [Decoding(source, source[1:2]) for source in sources])

    models = {name: Bart(Checkpoint(BART_CNN, precision(), int8=name == "int8")) for name in ("int8", precision())}
    rivals = {f"{name}, {model.weight_bytes / 1e6:.0f} MB": writing(model) for name, model in models.items()}
    return f"BART on {len(passages)} passages", rivals


def deberta() -> tuple[str, Rivals]:
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    pairs = [(" ".join(SENTENCES[start : start + 2]), SENTENCES[start + 1]) for start in range(0, 120, 10)]
    tokenizer, ours = AutoTokenizer.from_pretrained(NLI.folder()), entailment_model()

    def with_transformers(dtype: torch.dtype) -> Callable[[], object]:
        model = AutoModelForSequenceClassification.from_pretrained(NLI.folder(), dtype=dtype).to(device()).eval()
        batches = [list(pairs[start : start + PAIRS_A_PASS]) for start in range(0, len(pairs), PAIRS_A_PASS)]
        return lambda: [model(**tokenizer(batch, padding=True, return_tensors="pt").to(device())) for batch in batches]

    rivals = {f"transformers, {dtype}": with_transformers(dtype) for dtype in (precision(), torch.float32)}
    return f"DeBERTa on {len(pairs)} claims", {"ours": lambda: ours(pairs), **rivals}


def minilm() -> tuple[str, Rivals]:
    from sentence_transformers import SentenceTransformer

    def with_library(dtype: torch.dtype) -> Callable[[], object]:
        folder = str(whole_folder(MINILM.repository))
        model = SentenceTransformer(folder, device=str(device()), model_kwargs={"dtype": dtype})
        return lambda: model.encode(SENTENCES)

    rivals = {f"sentence-transformers, {dtype}": with_library(dtype) for dtype in (precision(), torch.float32)}
    return f"MiniLM on {len(SENTENCES)} sentences", {"ours": lambda: embed(SENTENCES), **rivals}


def cold() -> tuple[str, Rivals]:
    folder = str(whole_folder(MINILM.repository))
    programs = {
        "ours": "from summarizers.models.embeddings import embed; embed(['It healed.'])",
        "sentence-transformers": "from sentence_transformers import SentenceTransformer;"
        f"SentenceTransformer({folder!r}).encode(['It healed.'])",
    }
    run = partial(subprocess.run, check=True, capture_output=True)
    return "MiniLM from a cold start", {
        name: partial(run, [sys.executable, "-c", code]) for name, code in programs.items()
    }


@torch.inference_mode()
def rows(work: str, rivals: Rivals, rounds: int) -> Iterator[list[str]]:
    seconds: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(1 + rounds):
        for name, run in rivals.items():
            started = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - started)
    medians = [median(taken[1:]) for taken in seconds.values()]
    for name, taken in zip(rivals, medians, strict=True):
        yield [work, name.replace("torch.", ""), f"{taken:.2f}", f"{taken / medians[0]:.2f}"]


if __name__ == "__main__":
    parts = {part.__name__: part for part in (int8, deberta, minilm, cold)}
    found = [row for name in sys.argv[1:] or parts for row in rows(*parts[name](), 2 if name == "cold" else 5)]
    print_table(["work", "by", "seconds", "times ours"], found)
