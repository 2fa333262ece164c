"""What truncation loses."""

import re

from summarizers.engine.comparison import Comparison, compare
from summarizers.engine.result import Result
from summarizers.explain.lessons.lesson import Lesson, Outcome, complete, listed
from summarizers.text.document import Document
from summarizers.text.samples import samples

SAMPLE = "trial-report"
_DECIMAL = re.compile(r"\d+\.\d+")


def sections(document: Document, indexes: range | tuple[int, ...]) -> list[str]:
    return list(dict.fromkeys(name for index in indexes for name in document.sentences[index].headings[:1]))


def figures(text: str) -> set[str]:
    """Rates, ratios and p values. A whole number may as well be a dose or a date."""
    return set(_DECIMAL.findall(text))


def _finding(label: str, result: Result, comparison: Comparison) -> str:
    document, read = comparison.document, result.summary.read
    every_section = sections(document, range(len(document.sentences)))
    unread = [name for name in every_section if name not in sections(document, read)]
    wanted = figures(comparison.reference or "")
    seen = wanted & figures(" ".join(document.sentences[index].text for index in read))
    return (
        f"{label}, BART read {result.summary.share_read:.0%} of the report, "
        + (f"and nothing under {listed(unread)}. " if unread else "from every section. ")
        + f"Of the {len(wanted)} rates and ratios in the reference summary, it saw {len(seen)} and "
        f"reported {len(wanted & figures(result.text))}."
    )


def _work() -> Outcome[Comparison]:
    sample = samples()[SAMPLE]
    comparison = complete(compare(sample.text, ["bart@truncate", "bart"], words=120, reference=sample.reference))
    cut, selected = comparison.results
    doubted = len(cut.assessment.failed) if cut.assessment else 0
    findings = [
        _finding("Given the opening", cut, comparison),
        _finding("Given selected sentences", selected, comparison),
        f"ROUGE-2 is {100 * cut.rouge['rouge2'].f1:.1f} with truncation and {100 * selected.rouge['rouge2'].f1:.1f} "
        "with selection.",
        f"The fact check doubts {doubted} of the truncated summary's {len(cut.summary.statements)} sentences. It "
        "judges what a sentence says, so it is no guard against what was never read.",
    ]
    return Outcome(findings, comparison)


LESSON = Lesson(
    "BART can read 1,024 tokens at a time, and the usual remedy is to cut off the rest without a word. Here it "
    "summarizes a trial report twice at the same length: once from the opening that fits, and once from sentences "
    "that BERTSum selected from the whole report.",
    SAMPLE,
    "From the first summary alone, could you tell whether the treatment worked, or that anything is missing?",
    _work,
)
