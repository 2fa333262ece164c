"""A document's clauses, which are what a key point is chosen from."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Literal

from summarizers.facts.points.fates import read_with_fates
from summarizers.facts.points.words import Word, WordReader, affirmed
from summarizers.text import headings
from summarizers.text.document import Document, Sentence


@dataclass(eq=False)
class Clause:
    index: int  # of its sentence
    sentence: Sentence
    words: list[Word]
    above: list[Word]  # of the headings that its sentence needs
    heading: list[Word]  # of its innermost heading
    section: str  # the kind of the innermost well-known heading
    speaker: Literal["", "clinician", "other"] = ""  # in a consultation

    @cached_property
    def cues(self) -> set[str]:
        return affirmed(self.words)

    @cached_property
    def fates(self) -> set[str]:
        return {word.fate for word in self.words if word.fate}

    @cached_property
    def keys(self) -> set[str]:
        return {key_of(word) for word in self.words if word.is_content and not word.is_number}


def key_of(word: Word) -> str:
    return word.mention.id if word.mention else word.root


def clauses_of(document: Document, reader: WordReader) -> list[Clause]:
    read_context, kind_of = cache(reader.read), cache(headings.kind_of)
    clauses = []
    for index, sentence in enumerate(document.sentences):
        if sentence.role != "body":
            continue
        titles = [title for title in sentence.needs if "|" not in title and document.genre != "dialogue"]
        above = read_context(", ".join(titles))
        heading = read_context(sentence.headings[-1]) if sentence.headings else []
        section = next(filter(None, map(kind_of, reversed(sentence.headings))), "")
        for _, words in groupby(read_with_fates(reader, sentence.text, above), lambda word: word.clause):
            clauses.append(Clause(index, sentence, list(words), above, heading, section))
    return clauses
