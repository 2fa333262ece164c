"""Greedy BART under transformers' own stock rules, noting where a rule overrules the model.

It uses the BART that is already loaded: `bart-stock` would take 1.6 GB more, and cannot say what the model wanted.
"""

import json
from dataclasses import dataclass
from typing import cast

import torch

from summarizers import progress
from summarizers.models.bart import bart
from summarizers.models.hub import BART_CNN


@dataclass(frozen=True)
class Step:
    text: str
    probability: float  # as the model gave it, before any rule
    wanted: str | None  # its own choice, if a rule forbade that; empty for the end of the text
    wanted_probability: float


@torch.inference_mode()
def write(source: str, minimum: bool, ban: bool) -> list[Step]:
    progress.report("Loading BART")
    model = bart()
    from transformers import LogitsProcessorList, MinLengthLogitsProcessor, NoRepeatNGramLogitsProcessor

    stock = json.loads((BART_CNN.folder() / "generation_config.json").read_text())
    rules = LogitsProcessorList([MinLengthLogitsProcessor(stock["min_length"], model.end)] if minimum else [])
    if ban:
        rules.append(NoRepeatNGramLogitsProcessor(stock["no_repeat_ngram_size"]))
    progress.report("BART is writing")
    caches = model.encode([model.tokenizer.encode(source).ids], stock["max_length"])
    tokens, steps = list(model.opening), []
    while len(tokens) < stock["max_length"]:
        progress.check()
        logits = model.decode(caches, [tokens[caches[0].length :]])[-1:].float().cpu()
        logits[:, model.opening[-1]] = -torch.inf  # decoded greedily, BART may repeat its start token for ever
        chances, wanted = logits[0].softmax(-1), int(logits.argmax())
        token = int(rules(torch.LongTensor([tokens]), cast(torch.FloatTensor, logits)).argmax())
        overruled = None if token == wanted else model.tokenizer.decode([wanted])
        if token != model.end or overruled is not None:
            steps.append(
                Step(model.tokenizer.decode([token]), float(chances[token]), overruled, float(chances[wanted]))
            )
        if token == model.end:
            break
        tokens.append(token)
    return steps
