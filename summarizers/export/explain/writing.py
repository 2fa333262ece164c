"""A written summary token by token, beside the passage that the picked token was written from."""

from collections.abc import Iterable
from html import escape

from summarizers.explain import Explanation
from summarizers.explain.writing import Pointing, Token, Writing, Written
from summarizers.export.explain.parts import KEYS_HINT, facts, legend, option, remarks, shortened
from summarizers.export.explain.reading import reading_strip
from summarizers.export.markup import counted, percent
from summarizers.methods.generation.strategies import STRATEGIES
from summarizers.methods.summary import Statement
from summarizers.text.document import Document

UNSURE, UNLIKELY = 0.5, 0.05
MOST_PASSAGE_WORDS, MOST_ITEMS = 900, 4
ITEM_KINDS = {"keyword": "keyword", "content": "important content", "pair": "term → concept"}
CONFIDENCE_KEY = legend(
    ('<span class="token" style="--p:.9">sure</span>', "the line under a token is as long as its probability"),
    ('<span class="token unsure" style="--p:.3">unsure</span>', "under 50%"),
)
POINTER_KEY = legend(
    ('<span class="token copied">copied</span>', "from the source"),
    ('<span class="token generated">generated</span>', "from its vocabulary"),
)
HEAT_KEY = legend(
    ('<span class="heat" style="--attention:.8" data-share="80%">attention</span>', "now"),
    ('<span class="heat" style="--coverage:.8">coverage</span>', "attention so far"),
)


def draw_writing(explanation: Explanation, view: Writing) -> str:
    document, summary = explanation.document, explanation.result.summary
    passages: dict[tuple[int, ...], str] = {}
    lines, cards, panes, held = [], [], [], _first_pick(view)
    for number, written in enumerate(view.sentences):
        statement = written.statement
        if statement.quoted:
            key = f"q{number}"
            panes.append(_pane(key, "The source's sentence", _passage(document, statement.sources)))
        elif not (key := passages.get(statement.passage, "")):
            key = passages[statement.passage] = f"p{number}"
            panes.append(_read_pane(key, written, document))
        text = ""
        for place, token in enumerate(written.tokens):
            text += _token(token, f"w{number}-{place} {key}", (number, place) == held)
            cards.append(_card(f"w{number}-{place}", token, written))
        if not written.tokens:
            picks = option(f"w{number} {key}", held=number == held[0])
            text = f'<span class="whole" {picks}>{escape(statement.text)}</span>'
            why = "The model did not write this." if statement.quoted else "This method keeps no probabilities."
            cards.append(f'<div class="card" data-on="w{number}"><p>{why}</p></div>')
        heading = f'<span class="aside">{escape(written.heading)}</span>'
        lines.append(f'<li role="group" data-row>{heading}{text}{_origin(statement)}</li>')

    strip = reading_strip(document, summary, "What it read", {key: passage for passage, key in passages.items()})
    reading = (
        STRATEGIES[summary.strategy].explanation
        if summary.strategy and (summary.selector or summary.strategy != "select")
        else ""
    )
    return (
        f'<div class="stage writer">{strip}<div>{_head(view)}'
        f'<ol class="written" role="listbox" aria-label="What it wrote">{"".join(lines)}</ol>'
        f"{remarks([reading, summary.note, *_notes(view, len(summary.sentences))])}{remarks([KEYS_HINT])}</div>"
        f'<div class="readout"><div aria-live="polite">{"".join(cards)}</div>{"".join(panes)}</div></div>'
    )


def _first_pick(view: Writing) -> tuple[int, int]:
    """A word with something to show: a generated one, or else one far enough on to have coverage."""
    for number, written in enumerate(view.sentences[:2]):
        for place, token in enumerate(written.tokens):
            if token.pointing and not token.pointing.copied and token.text[-1].isalnum():
                return number, place
    first = view.sentences[0] if view.sentences else None
    return 0, len(first.tokens) // 2 if first and first.source_words else 0


def _head(view: Writing) -> str:
    tokens = [token for written in view.sentences for token in written.tokens]
    if copied := [token.pointing.copied for token in tokens if token.pointing]:
        count, key = f"{sum(copied)} words and marks copied, {len(copied) - sum(copied)} generated", POINTER_KEY
    elif tokens:
        count, key = counted(len(tokens), "token"), CONFIDENCE_KEY
    else:
        count = key = ""
    return f"<h4>What it wrote <small>{count}</small></h4>{key}"


def _notes(view: Writing, total: int) -> list[str]:
    shown = view.sentences
    unlikely = any(token.probability < UNLIKELY for written in shown for token in written.tokens)
    return [
        view.note,
        "Rules on how a sentence may open and close can force an unlikely choice." * unlikely,
        f"Only the first {len(shown)} of {total:,} sentences are shown." * (len(shown) < total),
        "A grey heading was added from the source." * any(written.heading for written in shown),
        "A word counts as copied if most of its probability came from copying." * any(w.source_words for w in shown),
    ]


def _origin(statement: Statement) -> str:
    tag = "source sentence" if statement.quoted else "rewritten" if statement.replaces else ""
    first = f"The fact check doubted what it first wrote: <q>{escape(statement.replaces or '')}</q>"
    return f' <span class="tag">{tag}</span>' * bool(tag) + f'<p class="note">{first}</p>' * bool(statement.replaces)


def _spaced(text: str, attributes: str) -> str:
    word = text.lstrip()
    return f"{' ' * (word != text)}<span {attributes}>{escape(word)}</span>"


def _token(token: Token, keys: str, held: bool) -> str:
    if pointing := token.pointing:
        attention, coverage = (
            " ".join(str(round(100 * share)) for share in shares) for shares in (pointing.attention, pointing.coverage)
        )
        kind = "copied" if pointing.copied else "generated"
        look = f'class="token {kind}" data-attention="{attention}" data-coverage="{coverage}"'
    else:
        look = f'class="token{" unsure" * (token.probability < UNSURE)}" style="--p:{token.probability:.2f}"'
    return _spaced(token.text, f"{look} {option(keys, held=held)}")


def _card(key: str, token: Token, written: Written) -> str:
    title, rows = f"“{token.text.strip()}”", [("Probability", percent(token.probability))]
    if pointing := token.pointing:
        title += " was copied" if pointing.copied else " was generated"
        parts = f"{percent(pointing.copy)} by copying, {percent(pointing.generate)} by generating"
        most = max(range(len(pointing.attention)), key=pointing.attention.__getitem__)
        looked = f"{percent(pointing.attention[most])} on “{written.source_words[most].strip()}”"
        rows = [
            ("Probability", f"{percent(token.probability)} ({parts})"),
            ("Attention", f"{looked}, whose coverage was {pointing.coverage[most]:.2f}"),
            *_knowledge(pointing, token.probability),
        ]
    return f'<div class="card{" guided" * (len(rows) > 2)}" data-on="{key}"><h4>{escape(title)}</h4>{facts(rows)}</div>'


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


def _read_pane(key: str, written: Written, document: Document) -> str:
    if written.source_words:
        words = "".join(_spaced(word, 'class="heat"') for word in written.source_words)
        return _pane(key, "Where it looked", f'<p class="heated">{words}</p>', HEAT_KEY)
    passage = written.statement.passage
    size = f": {counted(len(passage), 'sentence')}" * bool(passage)
    return _pane(key, f"What it was given to write this{size}", _passage(document, passage))


def _passage(document: Document, indexes: Iterable[int]) -> str:
    parts, words, left_out = [], 0, 0
    for index in indexes:
        sentence = document.sentences[index]
        if words < MOST_PASSAGE_WORDS:
            parts.append(f"<p><b>{index + 1}</b> {escape(shortened(sentence.quoted, 2000))}</p>")
        else:
            left_out += 1
        words += sentence.words
    more = remarks([f"Only the passage's opening is shown; {left_out:,} more sentences followed."]) * bool(left_out)
    return "".join(parts) + more or remarks(["The method does not say what it read."])


def _pane(key: str, title: str, content: str, explained: str = "") -> str:
    return (
        f'<div class="pane" data-on="{key}"><h4>{title}</h4>{explained}'
        f'<div class="passage" tabindex="0" role="region" aria-label="{title}">{content}</div></div>'
    )
