"""How stock settings make BART invent."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from summarizers import progress
from summarizers.engine.comparison import compare
from summarizers.engine.result import Result
from summarizers.explain.lessons.lesson import Lesson, Outcome, complete
from summarizers.metrics.overlap import words

if TYPE_CHECKING:
    from summarizers.explain.lessons.overruling import Step

SAMPLE = "discharge-summary"
SHORT = "Patient is stable."
REPETITIVE = "Metformin 500 mg twice daily. Naproxen 500 mg twice daily."


@dataclass(frozen=True)
class Run:
    rules: str
    steps: list["Step"]
    result: Result  # its text, checked against the source

    @property
    def overruled(self) -> list["Step"]:
        return [step for step in self.steps if step.wanted is not None]


@dataclass(frozen=True)
class Trial:
    source: str
    free: Run
    ruled: Run

    def invented(self, run: Run) -> list[str]:
        return [word for word in dict.fromkeys(words(run.result.text)) if word not in words(self.source)]


def _trial(source: str, rules: str, minimum: bool) -> Trial:
    from summarizers.explain.lessons.overruling import write

    progress.turn("heavy")
    written = {"No rule": write(source, minimum=False, ban=False), rules: write(source, minimum=minimum, ban=True)}
    texts = {name: "".join(step.text for step in steps) for name, steps in written.items()}
    checked = complete(compare(source, [], others=texts))
    return Trial(source, *(Run(name, steps, checked[name]) for name, steps in written.items()))


def _added(trial: Trial, run: Run) -> str:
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
        "The method BART on this page uses neither rule. Stock BART keeps both.",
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
