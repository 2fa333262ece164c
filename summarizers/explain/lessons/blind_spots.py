"""What ROUGE cannot see."""

from dataclasses import dataclass

from summarizers.engine.comparison import compare
from summarizers.engine.result import Result
from summarizers.explain import explain_rouge
from summarizers.explain.lessons.lesson import Lesson, Outcome, complete
from summarizers.explain.rouge import RougeMatches
from summarizers.text.samples import samples

SAMPLE = "discharge-summary"
REFERENCE = "He had a bleeding duodenal ulcer. Warfarin was replaced with apixaban. He takes levothyroxine 50 μg daily."
SUMMARIES = {
    "A millionfold dose": REFERENCE.replace("μg", "g"),
    "The drugs swapped": REFERENCE.replace(
        "Warfarin was replaced with apixaban", "Apixaban was replaced with warfarin"
    ),
    "The diagnosis denied": REFERENCE.replace("had a", "had no"),
    "True, in other words": "An ulcer in his duodenum bled. Apixaban is to replace his warfarin. "
    "He is on 50 μg of levothyroxine a day.",
}


@dataclass(frozen=True)
class Attempt:
    result: Result
    matches: RougeMatches

    def f1(self, variant: str) -> float:
        return 100 * self.result.rouge[variant].f1


def _work() -> Outcome[list[Attempt]]:
    comparison = complete(compare(samples()[SAMPLE].text, [], reference=REFERENCE, others=SUMMARIES))
    attempts = [Attempt(result, explain_rouge(comparison, result.method)) for result in comparison.results]
    dose, swapped, denied, true = attempts
    beaten_by = sum(wrong.f1("rouge2") > true.f1("rouge2") for wrong in attempts)
    caught = sum(bool(wrong.result.flags) for wrong in (dose, swapped, denied))
    findings = [
        f"“50 g” for “50 μg” scores {dose.f1('rouge2'):.0f} of 100 on ROUGE-2: ROUGE reads only a to z and digits.",
        f"Swapping the drugs scores {swapped.f1('rouge1'):.0f} on ROUGE-1, which ignores order, and "
        f"{swapped.f1('rouge2'):.0f} on ROUGE-2. Denying the ulcer scores {denied.f1('rouge1'):.0f} and "
        f"{denied.f1('rouge2'):.0f}: “no” is one word like any other.",
        f"The true summary scores {true.f1('rouge1'):.0f} and {true.f1('rouge2'):.0f}. On ROUGE-2, {beaten_by} of the "
        "3 wrong ones beat it.",
        f"The fact check reads the source and not the reference. It doubts {caught} of the 3 wrong summaries, and "
        + ("also the true one: it has its own errors." if true.result.flags else "passes the true one."),
    ]
    return Outcome(findings, attempts)


LESSON = Lesson(
    "ROUGE counts the words and word pairs that a summary shares with a reference. Here are four model-written "
    "summaries of a discharge note: three change the reference a little and could harm the patient, and one says the "
    "same in other words. Each is scored and checked now.",
    SAMPLE,
    "If a model is tuned until its ROUGE is highest, which of these mistakes is it taught to avoid?",
    _work,
)
