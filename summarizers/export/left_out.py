"""Says in a line what no method read."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from summarizers.export.wording import counted, shortened
from summarizers.text.document import LeftOut

# What a reader expects a summary to do without, by name. Any other kind may hold a finding, and gets a warning.
ROUTINE = {
    "body of the article": "the body of the article",
    "table": "tables",
    "caption": "captions",
    "unticked": "unticked boxes",
    "unfilled field": "unfilled fields",
    "references": "references",
    "credits": "credits",
    "small print": "small print",
    "front matter": "front matter",
    "contents": "the table of contents",
    "running head": "running heads",
    "line numbers": "line numbers",
    "page furniture": "menus and footers",
    "copyright notice": "copyright notices",
    "placeholder": "placeholders",
}
UNSEEN = ("scanned page", "other sheet", "picture")  # these have no text of their own, but a line that names each
_TRIVIAL, _COUNTABLE = ("citation", "debris"), (*UNSEEN, "comment", "footnote")
LONGEST_BRIEF = 600


class Notice(NamedTuple):
    """Either may be empty."""

    warning: str
    routine: str

    def __str__(self) -> str:
        return " ".join(filter(None, self))


def parts_of(document: Mapping[str, Any]) -> list[LeftOut]:
    """From a comparison's JSON."""
    return [LeftOut(**part) for part in document.get("left_out", ())]


def by_kind(parts: Iterable[LeftOut]) -> dict[str, str]:
    """The text of each kind that is worth a mention, the weightiest first."""
    texts: dict[str, list[str]] = {}
    for part in parts:
        texts.setdefault(part.kind, []).append(part.text)
    return {kind: "\n".join(texts[kind]) for kind in _ranked(texts)}


def notice(parts: Iterable[LeftOut]) -> Notice:
    lines = {kind: text.count("\n") + 1 for kind, text in by_kind(parts).items()}
    return _notice({kind: counted(count, kind) if kind in UNSEEN else name(kind) for kind, count in lines.items()})


def corpus_notice(documents: Mapping[str, int]) -> Notice:
    """From the number of documents that each kind was left out of."""
    return _notice({kind: f"{name(kind)} ({counted(documents[kind], 'document')})" for kind in _ranked(documents)})


def brief(parts: Sequence[LeftOut]) -> str:
    """The notice, and which pages, sheets and pictures it means: for where there is nothing to click."""
    which = " ".join(word for kind, text in by_kind(parts).items() if kind in UNSEEN for word in text.split())
    warning, routine = notice(parts)
    return " ".join(filter(None, (warning, shortened(which, LONGEST_BRIEF), routine)))


def listed(parts: Iterable[LeftOut]) -> str:
    return "\n\n".join(f"[{name(kind)}] {text}" for kind, text in by_kind(parts).items())


def name(kind: str) -> str:
    return ROUTINE.get(kind) or (f"{kind}s" if kind in _COUNTABLE else kind)


def _ranked(kinds: Iterable[str]) -> list[str]:
    present = [kind for kind in kinds if kind not in _TRIVIAL]
    order = dict.fromkeys([*UNSEEN, *(kind for kind in present if kind not in ROUTINE), *ROUTINE])
    return [kind for kind in order if kind in present]


def _notice(phrases: Mapping[str, str]) -> Notice:
    weighty = ", ".join(phrase for kind, phrase in phrases.items() if kind not in ROUTINE)
    routine = ", ".join(phrase for kind, phrase in phrases.items() if kind in ROUTINE)
    return Notice(weighty and f"Not read: {weighty}.", routine and f"Left out: {routine}.")
