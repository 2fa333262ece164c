"""From ranked sentences to a summary's lines: fill the budget, restore the order, and give each heading once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from summarizers.methods.summary import Request, Statement
from summarizers.text.budget import fill, window
from summarizers.text.document import Document, Sentence, count_words
from summarizers.text.quoting import Quotation, quotations, whole_quotations


def whole_text(request: Request, quoted: bool = False) -> tuple[Statement, ...]:
    """All of a text that is already within the budget; otherwise nothing."""
    sentences = request.document.sentences
    if request.one_line or request.document.words > request.words:
        return ()
    parts = [Statement(sentence.quoted, (index,), quoted) for index, sentence in enumerate(sentences)]
    return _lines(whole_quotations(sentences), parts)


def assemble(request: Request, ranked: Sequence[Statement]) -> tuple[Statement, ...]:
    """The best that fit the budget, in the document's order."""

    def filled(lengths: list[int]) -> tuple[Statement, ...]:
        kept = (ranked[place] for place in fill(lengths, request.words, request.ceiling))
        return _joined(request.document, sorted(kept, key=lambda statement: statement.sources[0]))

    def miss(lines: tuple[Statement, ...]) -> int:
        words = sum(line.words for line in lines)
        return max(low - words, words - min(high, request.ceiling), 0)

    low, high = window(request.words)
    shared = filled(_shared_lengths(request.document, ranked))
    # The sentence that was to pay for a heading may have been passed over.
    return min(shared, filled([statement.words for statement in ranked]), key=miss) if miss(shared) else shared


def _shared_lengths(document: Document, ranked: Sequence[Statement]) -> list[int]:
    """Of the neighbours under one heading, only the best has it counted."""
    lengths = [statement.words for statement in ranked]
    if document.genre == "dialogue":
        return lengths
    sentences = [_as_sentence(document, statement) for statement in ranked]
    in_order = sorted(range(len(ranked)), key=lambda place: ranked[place].sources[0])
    for _, neighbours in groupby(in_order, lambda place: sentences[place].scopes):
        for place in sorted(neighbours)[1:]:
            is_the_heading = sentences[place].text.rstrip(":.") == sentences[place].opens
            lengths[place] = 0 if is_the_heading else count_words(sentences[place].text)
    return lengths


def _joined(document: Document, statements: Sequence[Statement]) -> tuple[Statement, ...]:
    if document.genre == "dialogue":  # joined, two turns would seem to be one
        return tuple(statements)
    # A line is marked as quoted or repaired as a whole, so only like is joined with like.
    runs = (list(run) for _, run in groupby(statements, lambda statement: (statement.quoted, statement.replaces)))
    return tuple(line for run in runs for line in _lines(quotations([_as_sentence(document, s) for s in run]), run))


def _as_sentence(document: Document, statement: Statement) -> Sentence:
    """Its source sentence, with its own words."""
    source = document.sentences[statement.sources[0]]
    if statement.text == source.quoted:
        return source
    text = statement.text.removeprefix(f"{source.context}: ")
    needs = source.needs if text != statement.text else ()
    return replace(source, text=text, needs=needs, opens=source.opens if text.startswith(source.opens) else "")


def _lines(lines: Iterable[Quotation], statements: Sequence[Statement]) -> tuple[Statement, ...]:
    def statement_of(line: Quotation) -> Statement:
        parts = tuple(statements[place] for place in line.places)
        if [part.text for part in parts] == [line.text]:
            return parts[0]
        sources = tuple(dict.fromkeys(index for part in parts for index in part.sources))
        return Statement(line.text, sources, parts[0].quoted, parts=parts, ends=line.ends)

    return tuple(map(statement_of, lines))
