"""What a chat column takes beyond the bare call with the same prompt, the fact check aside.

python -m benchmarks.chat_overhead [--rounds N] [--tokens N]

It runs SmolLM2-135M in a llama-server of its own, which keeps no prompt between calls, and in this process. So small a
model with short replies is the worst case: our part does not grow with the model.
"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx2
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from benchmarks.common import print_table
from summarizers import Settings, add_chat
from summarizers.methods.analysis import Analysis
from summarizers.methods.summary import Request
from summarizers.models.device import device, precision
from summarizers.text.intake import accept
from summarizers.text.samples import samples
from tests.chat.llama import MODEL, llama_server, write_gguf

SAMPLES = ("patient-message", "discharge-summary")


def bare_server(url: str, tokens: int) -> Callable[[str], object]:
    client, body = httpx2.Client(trust_env=False, timeout=None), {"temperature": 0, "max_tokens": tokens}
    return lambda prompt: client.post(
        f"{url}/chat/completions", json=body | {"messages": [{"role": "user", "content": prompt}]}
    ).raise_for_status()


def bare_transformers(tokens: int) -> Callable[[str], object]:
    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    network = AutoModelForCausalLM.from_pretrained(MODEL, dtype=precision()).to(device())

    @torch.inference_mode()
    def call(prompt: str) -> str:
        turn = [{"role": "user", "content": prompt}]
        inputs = tokenizer.apply_chat_template(turn, add_generation_prompt=True, return_tensors="pt").to(device())
        return tokenizer.decode(network.generate(**inputs, max_new_tokens=tokens, do_sample=False)[0])

    return call


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def row(name: str, sample: str, bare: Callable[[str], object], rounds: int) -> list[str]:
    (method,), document = Settings([name]).line_up(), accept(samples()[sample].text)
    method.load()

    def column():
        return method.summarize(Request(document, 60, strategy="whole"), Analysis(document))

    (exchange,) = column().internals.exchanges
    bare(exchange.prompt)
    pairs = [(seconds(partial(bare, exchange.prompt)), seconds(column)) for _ in range(rounds)]
    overhead = median(ours / theirs - 1 for theirs, ours in pairs)
    return [name, sample, *(f"{median(side):.2f}" for side in zip(*pairs, strict=True)), f"{overhead:+.1%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--tokens", type=int, default=60, help="the longest reply")
    options = parser.parse_args()
    flags = "--ctx-size", "2048", "--parallel", "1", "--no-cache-prompt", "--cache-ram", "0"
    with TemporaryDirectory() as folder, llama_server(write_gguf(Path(folder) / "smol.gguf"), *flags) as url:
        add_chat("llama-server", url=url, max_tokens=options.tokens)
        rows = [row("llama-server", name, bare_server(url, options.tokens), options.rounds) for name in SAMPLES]
    add_chat("in-process", source=MODEL, max_tokens=options.tokens)
    bare = bare_transformers(options.tokens)
    rows += [row("in-process", name, bare, options.rounds) for name in SAMPLES]
    print_table(["model in", "text", "bare call, s", "our column, s", "overhead"], rows)


if __name__ == "__main__":
    main()
