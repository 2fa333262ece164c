"""How stock settings make BART invent.

It uses the model of `bart-news`: `bart-stock` would take three times the memory, and cannot say what the model wanted.
"""

import json
from dataclasses import dataclass
from typing import cast

from summarizers import progress
from summarizers.engine.comparison import compare
from summarizers.engine.result import Result
from summarizers.explain.lessons.lesson import Lesson, Outcome, complete
from summarizers.metrics.overlap import words
from summarizers.models.hub import BART_CNN

SAMPLE = "discharge-summary"
SHORT = "Patient is stable."
REPETITIVE = "Metformin 500 mg twice daily. Naproxen 500 mg twice daily."


@dataclass(frozen=True)
class Choice:
    text: str
    probability: float  # as the model gave it, before any rule
    wanted: str | None  # its own choice, if a rule forbade that; empty for the end of the text
    wanted_probability: float


@dataclass(frozen=True)
class Output:
    rules: str
    steps: list[Choice]
    result: Result  # its text, checked against the source

    @property
    def overruled(self) -> list[Choice]:
        return [step for step in self.steps if step.wanted is not None]


@dataclass(frozen=True)
class Trial:
    source: str
    free: Output
    ruled: Output

    def invented(self, run: Output) -> list[str]:
        return [word for word in dict.fromkeys(words(run.result.text)) if word not in words(self.source)]


def _write(source: str, minimum: bool, ban: bool) -> list[Choice]:
    """Greedy decoding under transformers' own rules, noting where one overrules the model."""
    import torch

    from summarizers.models.bart import bart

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
        if token == wanted == model.end:
            break
        overruled = None if token == wanted else model.tokenizer.decode([wanted])
        steps.append(Choice(model.tokenizer.decode([token]), float(chances[token]), overruled, float(chances[wanted])))
        if token == model.end:
            break
        tokens.append(token)
    return steps


def _trial(source: str, rules: str, minimum: bool) -> Trial:
    import torch

    progress.turn("heavy")
    with torch.inference_mode():
        written = {"No rule": _write(source, minimum=False, ban=False), rules: _write(source, minimum, ban=True)}
    texts = {name: "".join(step.text for step in steps) for name, steps in written.items()}
    checked = complete(compare(source, [], others=texts))
    return Trial(source, *(Output(name, steps, checked[name]) for name, steps in written.items()))


def _added(trial: Trial, run: Output) -> str:
    if not (new := set(trial.invented(run))):
        return f"{run.result.words} words, none of them new."
    boldest = max(run.result.text.split("\n"), key=lambda sentence: len(new.intersection(words(sentence))))
    return f"{run.result.words} words, with {len(new)} that the source lacks: “{boldest}”"


def _work() -> Outcome[list[Trial]]:
    short = _trial(SHORT, "Minimum length and repeat ban", minimum=True)
    repetitive = _trial(REPETITIVE, "Repeat ban", minimum=False)
    stops = sum(step.wanted == "" for step in short.ruled.overruled)
    findings = [
        f"Left alone with “{SHORT}”, BART wrote {_added(short, short.free)}",
        f"Under the stock rules it was refused an end {stops} times, and wrote {_added(short, short.ruled)}",
        *(
            f"In the list of drugs it gave “{(step.wanted or '').strip()}” a probability of "
            f"{step.wanted_probability:.0%}. The ban forbade it, so it wrote “{step.text.strip()}”, to which it gave "
            f"{step.probability:.1%}."
            for step in repetitive.ruled.overruled[:1]
        ),
        "The methods BART and News BART use neither rule. Stock BART keeps both.",
    ]
    return Outcome(findings, [short, repetitive])


LESSON = Lesson(
    "BART is published with two rules that suit news: write at least 56 tokens (words or parts of them), and never use "
    "the same run of three tokens twice. Here it gets lines from a discharge note, with and without the rules. The "
    "stock settings follow four drafts; here it takes the likeliest token each time, so only the rules differ.",
    SAMPLE,
    "The weights are the same in every run. Which is to blame for an invention: the model, or its settings?",
    _work,
)
