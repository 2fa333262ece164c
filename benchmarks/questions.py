"""`t5` on patients' questions and consultations: python -m benchmarks.questions DATA [--speed FOLDER].

With --speed, the same tuned model and beam width in transformers and CTranslate2, and no quality tables.
"""

import argparse
import re
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from statistics import fmean, median

import torch

from benchmarks.common import gain, print_table, texts
from summarizers import compare
from summarizers.methods.t5.beams import tuned
from summarizers.methods.t5.prompts import LONGEST_OUTPUT
from summarizers.methods.t5.questions import BEAMS, well_formed
from summarizers.metrics.rouge import Reference
from summarizers.models.adapter import Adapter
from summarizers.models.hub import Pretrained
from summarizers.models.trained import read, weights_path
from summarizers.text.terms import content_words

CHIEF_COMPLAINT = re.compile(r"\s*(?:CHIEF COMPLAINT|CC):?\s+(.+)")
UNTELLING = set(content_words("follow up followup evaluation visit new patient management left right pain problems"))


def quality(path: Path) -> None:
    model, rows = tuned("t5-question"), {}
    for text, reference in texts(path, "question"):
        found = {f"`{result.method}`": result.text for result in compare(text, task="question").results}
        likeliest = model.candidates(model.prompter.prompt("question", " ".join(text.split())), BEAMS)[0]
        for name, question in (found | {"its likeliest draft, unchecked": likeliest.text}).items():
            scores = Reference(reference).score(question)
            row = [100 * scores[variant].f1 for variant in ("rouge1", "rouge2", "rougeLsum")]
            rows.setdefault(name, []).append([*row, well_formed(question)])
    columns = {name: list(zip(*found, strict=True)) for name, found in rows.items()}
    print_table(
        ["method", "ROUGE-1 / 2 / Lsum", "ROUGE-2 over `lead`", "one well-formed question"],
        (
            [
                name,
                " / ".join(f"{fmean(c):.1f}" for c in own[:3]),
                gain(own[1], columns["`lead`"][1]),
                f"{fmean(own[3]):.0%}",
            ]
            for name, own in columns.items()
        ),
    )


def consultations(path: Path, most: int) -> None:
    complaints = ((text, CHIEF_COMPLAINT.match(note)) for text, note in texts(path))
    cases = ((text, set(content_words(found[1])) - UNTELLING) for text, found in complaints if found)
    named: dict[str, list[bool]] = {}
    for text, words in islice((case for case in cases if case[1]), most):
        for result in compare(text, task="question").results:
            named.setdefault(result.method, []).append(bool(words.intersection(content_words(result.text))))
    rows = ([f"`{name}`", len(hits), f"{fmean(hits):.0%}"] for name, hits in named.items())
    print_table(["method", "consultations", "names a word of the note's chief complaint"], rows)


def peers(folder: Path) -> dict[str, Callable[[list[int]], object]]:
    import ctranslate2
    from transformers import AutoTokenizer, T5ForConditionalGeneration

    adapter = read(Adapter, weights_path("t5-question"))
    model = T5ForConditionalGeneration.from_pretrained(Pretrained(adapter.base).folder()).eval()
    for name in adapter.shape["layers"]:
        model.get_submodule(name).weight.data = adapter.merged(name, model.get_submodule(name).weight)
    if not (converted := folder / "t5-ctranslate2-int8").exists():
        model.save_pretrained(folder / "t5-merged")
        AutoTokenizer.from_pretrained(adapter.base).save_pretrained(folder / "t5-merged")
        ctranslate2.converters.TransformersConverter(str(folder / "t5-merged")).convert(
            str(converted), quantization="int8"
        )
    translator = ctranslate2.Translator(str(converted), compute_type="int8", intra_threads=torch.get_num_threads())
    spell = tuned("t5-question").prompter.tokenizer.id_to_token
    return {
        "transformers": lambda tokens: model.generate(
            torch.tensor([tokens]), num_beams=BEAMS, max_new_tokens=LONGEST_OUTPUT, early_stopping=True
        ),
        "CTranslate2 int8": lambda tokens: translator.translate_batch(
            [list(map(spell, tokens))], beam_size=BEAMS, num_hypotheses=BEAMS, max_decoding_length=LONGEST_OUTPUT
        ),
    }


def speed(path: Path, folder: Path, most: int = 20) -> None:
    model = tuned("t5-question")
    searches = peers(folder) | {"`t5`": lambda tokens: model.search(tokens, BEAMS)}
    runners: dict[str, Callable[[str], object]] = {
        f"{name}, the beam search": lambda text, search=search: search(model.prompter.prompt("question", text).tokens)
        for name, search in searches.items()
    }
    runners["`t5`, the whole call with reranking and check"] = lambda text: compare(text, ["t5"], task="question")
    rows = []
    for name, run in runners.items():
        seconds = []
        for text, _ in islice(texts(path, "question"), most + 1):
            started = time.perf_counter()
            run(text)
            seconds.append(time.perf_counter() - started)
        rows.append([name, f"{median(seconds[1:]):.2f}", f"{max(seconds[1:]):.2f}"])  # the first warms up
    print_table([f"{most} messages", "median seconds", "slowest"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--consultations", type=int, default=60)
    parser.add_argument("--speed", type=Path, metavar="FOLDER", help="keeps the converted model")
    arguments = parser.parse_args()
    messages = arguments.data / "questions" / f"{arguments.split}.jsonl.gz"
    if arguments.speed:
        speed(messages, arguments.speed)
    else:
        quality(messages)
        consultations(arguments.data / "visits" / f"{arguments.split}.jsonl.gz", arguments.consultations)
