"""Extractive against abstractive."""

from collections import Counter

from summarizers.engine.comparison import Comparison, compare
from summarizers.engine.result import Result
from summarizers.explain.lessons.lesson import Lesson, Outcome, complete, listed
from summarizers.methods.summary import Statement
from summarizers.text.document import Document
from summarizers.text.samples import samples

SAMPLE = "case-report"


def kind_of(statement: Statement, document: Document) -> str:
    if statement.quoted:
        return "put in from the source to fill the length"
    if any(statement.text == document.sentences[index].quoted for index in statement.sources):
        return "copied whole"
    return "joined from several" if len(statement.sources) > 1 else "cut down or reworded from one"


def _finding(result: Result, document: Document) -> str:
    assert result.assessment
    statements = result.summary.statements
    kinds = Counter(kind_of(statement, document) for statement in statements)
    return (
        f"{result.name} gave {len(statements)} sentences: {listed([f'{n} {kind}' for kind, n in kinds.items()])}. "
        f"{result.assessment.measures.novel_bigrams:.0%} of its word pairs are not in the source."
    )


def _work() -> Outcome[Comparison]:
    sample = samples()[SAMPLE]
    comparison = complete(
        compare(sample.text, ["textrank", "bart-news", "bart"], reference=sample.reference, repair=False)
    )
    novel = comparison.assessor.source.novelty(comparison.reference or "")[2]
    doubted = [f"{len(r.assessment.failed)} of {r.name}'s" for r in comparison.results if r.assessment]
    findings = [
        *(_finding(result, comparison.document) for result in comparison.results),
        f"In the sample's reference summary, written freely, {novel:.0%} of the word pairs are not in the source.",
        f"The fact check doubts {listed(doubted)} sentences.",
    ]
    return Outcome(findings, comparison)


LESSON = Lesson(
    "An extractive method picks whole sentences, so it cannot misquote, but it may tear one from its context. An "
    "abstractive one writes its own, so it can shorten and join them, and also get them wrong. How much it really "
    "writes depends on what it was taught: News BART learned from news highlights and mostly trims, while BART is the "
    "same model tuned on medical abstracts and notes. All three get the same case report and length, without repair.",
    SAMPLE,
    "Which summary would you rather hand to a colleague, and which is quicker to check against the source?",
    _work,
)
