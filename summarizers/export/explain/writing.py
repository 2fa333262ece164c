"""A written summary token by token, beside the passage that the picked token was written from."""

from collections.abc import Sequence
from itertools import accumulate

from summarizers.explain import Explanation
from summarizers.explain.writing import Pointing, Token, Writing, Written
from summarizers.export.explain.parts import parts
from summarizers.export.markup import macros
from summarizers.export.wording import percent
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.summary import Summary
from summarizers.text.document import Document

UNLIKELY = 0.05
MOST_PASSAGE_WORDS, MOST_ITEMS = 900, 4
ITEM_KINDS = {"keyword": "keyword", "content": "important content", "pair": "term → concept"}


def draw_writing(explanation: Explanation, view: Writing) -> str:
    passages: dict[tuple[int, ...], str] = {}
    keys = [
        f"q{number}" if written.statement.quoted else passages.setdefault(written.statement.passage, f"p{number}")
        for number, written in enumerate(view.sentences)
    ]
    summary = explanation.result.summary
    return _html.writing(explanation.document, summary, view, keys, passages, _first_pick(view), _notes(view, summary))


def _first_pick(view: Writing) -> tuple[int, int]:
    """A word with something to show: a generated one, or else one far enough on to have coverage."""
    for number, written in enumerate(view.sentences[:2]):
        for place, token in enumerate(written.tokens):
            if token.pointing and not token.pointing.copied and token.text[-1].isalnum():
                return number, place
    first = view.sentences[0] if view.sentences else None
    return 0, len(first.tokens) // 2 if first and first.source_words else 0


def _notes(view: Writing, summary: Summary) -> list[str]:
    shown, total, strategy = view.sentences, len(summary.sentences), summary.strategy
    unlikely = any(token.probability < UNLIKELY for written in shown for token in written.tokens)
    notes = {
        "Rules on how a sentence may open and close can force an unlikely choice.": unlikely,
        f"Only the first {len(shown)} of {total:,} sentences are shown.": len(shown) < total,
        "A grey heading was added from the source.": any(written.heading for written in shown),
        "A word counts as copied if most of its probability came from copying.": any(w.source_words for w in shown),
    }
    how = STRATEGIES[strategy].explanation if strategy and (summary.selector or strategy != "select") else ""
    return [how, summary.note, view.note, *(note for note, applies in notes.items() if applies)]


def _details(token: Token, written: Written) -> list[tuple[str, str]]:
    if not (pointing := token.pointing):
        return [("Probability", percent(token.probability))]
    ways = f"{percent(pointing.copy)} by copying, {percent(pointing.generate)} by generating"
    most = max(range(len(pointing.attention)), key=pointing.attention.__getitem__)
    looked = f"{percent(pointing.attention[most])} on “{written.source_words[most].strip()}”"
    return [
        ("Probability", f"{percent(token.probability)} ({ways})"),
        ("Attention", f"{looked}, whose coverage was {pointing.coverage[most]:.2f}"),
        *_knowledge(pointing, token.probability),
    ]


def _knowledge(pointing: Pointing, probability: float) -> list[tuple[str, str]]:
    if pointing.gate is None:
        return []
    rows = []
    for kind, name in ITEM_KINDS.items():
        if items := [(label, share) for of, label, share in pointing.knowledge if of == kind]:
            heaviest = ", ".join(
                f"{label} {percent(share)}" for label, share in items[: 2 if kind == "pair" else MOST_ITEMS]
            )
            rows.append((name.capitalize(), f"{percent(sum(share for _, share in items))} of its look-up: {heaviest}"))
    effect = f"{percent(probability)} with the knowledge, {percent(pointing.unguided)} without"
    return [*rows, ("Effect", f"{effect}; the gate was {percent(pointing.gate)} open")]


def _opening(document: Document, indexes: Sequence[int]) -> tuple[Sequence[int], int]:
    """The sentences of a passage that are shown, and how many more it has."""
    words_before = accumulate((document.sentences[index].words for index in indexes), initial=0)
    shown = [index for index, words in zip(indexes, words_before, strict=False) if words < MOST_PASSAGE_WORDS]
    return shown, len(indexes) - len(shown)


_html = macros(
    "export/explain/writing.html",
    parts=parts,
    details=_details,
    opening=_opening,
    hundredths=lambda shares: " ".join(str(round(100 * share)) for share in shares),
)
