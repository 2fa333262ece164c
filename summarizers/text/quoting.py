"""Puts sentences on lines so that neighbours under one heading give it once: "Stopped: Digoxin; Lithium"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from summarizers.text.document import Sentence, titled
from summarizers.text.headings import qualifies


class Quotation(NamedTuple):
    """One line."""

    text: str
    places: range  # of its sentences, among those given
    ends: tuple[int, ...]  # of each of them, in the text


def quotations(sentences: Sequence[Sentence]) -> list[Quotation]:
    """Each line may stand alone: it has every heading that its sentences need."""
    return _lines(sentences, (sentence.needs for sentence in sentences))


def whole_quotations(sentences: Sequence[Sentence]) -> list[Quotation]:
    """Every heading once, where the text has it, so the lines are no longer than the text."""
    return _lines(sentences, _first_mentions(sentences))


def _first_mentions(sentences: Sequence[Sentence]) -> Iterator[tuple[str, ...]]:
    given: set[str] = set()
    for before, sentence in zip([*sentences[:1], *sentences], sentences, strict=False):
        titles = dict.fromkeys((*sentence.headings, *sentence.needs))
        if sentence.paragraph != before.paragraph:
            given.intersection_update(titles)
        yield tuple(title for title in titles if title not in given and not _opens_with(sentence, title))
        given.update(titles, [sentence.opens])


def _opens_with(sentence: Sentence, title: str) -> bool:
    """By its own label, and not by chance, as "Doctor, it hurts" or "Stopped smoking" would."""
    return title not in sentence.needs and sentence.text.startswith(title)


def _lines(sentences: Sequence[Sentence], titles: Iterable[tuple[str, ...]]) -> list[Quotation]:
    lines: list[list[tuple[str, str]]] = []  # each sentence with the mark before it
    under: tuple[str, ...] = ()  # what the end of the last line stands under
    for before, sentence, own in zip([*sentences[:1], *sentences], sentences, titles, strict=False):
        if _continues(under, sentence):
            leads_in = before.text.rstrip(":.") == before.opens and before.opens in sentence.needs
            if leads_in:
                lines[-1][-1] = lines[-1][-1][0], lines[-1][-1][1].rstrip(":.")
            mark = ": " if leads_in else _mark_between(before.text, sentence.text)
            lines[-1].append((mark, titled([title for title in own if title not in under], sentence.text)))
        else:
            # Even in a whole text, a line that leaves a sublist says again that it is "Stopped".
            again = tuple(title for title in sentence.needs if title not in own and qualifies(title))
            lines.append([("", titled((*again, *own), sentence.text))])
        under = sentence.scopes
    return list(_numbered(lines))


def _mark_between(first: str, second: str) -> str:
    """A table's cells are parted by semicolons or bars, so its rows need a full stop."""
    if first[-1] in ".?!;:,":
        return " "
    return ". " if {";", "|"} & {*first, *second} else "; "


def _continues(under: tuple[str, ...], sentence: Sentence) -> bool:
    """After "Medicines, Stopped: Digoxin", a line that is only under "Medicines" would read as stopped."""
    if not sentence.needs or sentence.needs[0] not in under:
        return False
    leaves = under[-1] not in sentence.needs
    return not leaves or bool(sentence.opens) or sentence.needs[-1] not in under


def _numbered(lines: list[list[tuple[str, str]]]) -> Iterator[Quotation]:
    for line, last in zip(lines, accumulate(map(len, lines)), strict=True):
        parts = list(map("".join, line))
        yield Quotation("".join(parts), range(last - len(parts), last), tuple(accumulate(map(len, parts))))
