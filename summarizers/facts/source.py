"""The source, read and indexed once, and the search in it for a claim's evidence."""

import heapq
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from summarizers.facts.quantities import Quantity, find_quantities, spoken_quantities
from summarizers.facts.reading import Reader, Statement, Word, topic_keys
from summarizers.knowledge import ConceptFinder, Mention
from summarizers.knowledge.misspellings import is_real
from summarizers.text.document import Document, Sentence, count_words
from summarizers.text.headings import kind_of

CANDIDATES = 24
MOST_EVIDENCE = 4
MOST_EMBEDDED = 500
NEARBY = 6  # sentences
_LETTERS = re.compile(r"\b[A-Za-z]{3,10}\b")
_LINE = re.compile(r"\S.*")


@dataclass(frozen=True)
class Alignment:
    """A claim with the source sentences that it seems to come from."""

    claim: Statement
    source: "SourceIndex"
    candidates: list[Statement]  # by the weight of the words they share with the claim
    evidence: list[Statement]  # the few that together cover most of it, best first
    coverage: float  # of the claim's weight, by the evidence

    @property
    def is_literal(self) -> bool:
        """Whether the claim keeps to the words of its evidence, but for its numbers, drugs and one other word."""
        found = set().union(*(statement.keys for statement in self.evidence[:2]))
        words = [word for word in self.claim.words if word.content and not word.quantity]
        new = topic_keys(word for word in words if not (word.mention and word.mention.kind == "drug")) - found
        return len(new) <= (len(words) > 2) + len(words) // 12

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(statement.index for statement in self.evidence)


class SourceIndex:
    """`sentences` and `statements` begin with the document's sentences; its tables, captions and titles follow."""

    def __init__(self, document: Document, finder: ConceptFinder | None = None) -> None:
        self.document = document
        self.reader = Reader(finder or ConceptFinder(document.text))
        self.sentences = [*document.sentences, *_lines_set_aside(document)]
        self.statements = [self.reader.read(sentence.quoted, i) for i, sentence in enumerate(self.sentences)]
        self.words = sum(sentence.words for sentence in self.sentences)
        self.addenda = {i for i, s in enumerate(document.sentences) if "addendum" in map(kind_of, s.headings)}
        self._vectors: dict[int, Any] = {}
        self.sentences_with: dict[str, list[int]] = {}
        for statement in self.statements:
            for key in statement.keys:
                self.sentences_with.setdefault(key, []).append(statement.index)
        headings = {heading for sentence in document.sentences for heading in sentence.headings}
        everything = self.statements + [self.reader.read(heading) for heading in sorted(headings)]
        everything += [sense for statement in everything for sense in statement.senses]
        listed = {short.text for statement in self.statements for short in statement.shorthand}
        unlisted = set(_LETTERS.findall(document.text)) - listed - self.reader.finder.abbreviations.keys()
        self._unlisted = {word.lower(): word for word in sorted(unlisted, reverse=True)}
        self.keys = {word.key for statement in everything for word in statement.words}
        self.concepts: dict[str, Mention] = {m.id: m for statement in everything for m in statement.mentions}
        self.quantities: list[Quantity] = []
        for statement in everything:
            found = find_quantities(statement.text)
            self.quantities += [*found, *spoken_quantities(statement.text, found)]
            self.quantities += [quantity for _, quantity in statement.numbers if statement.shorthand]

    def short_forms(self, claim: Statement) -> Iterator[tuple[str, list[Word]]]:
        """The source's shorthand that no list explains, each with the claim's words whose initials or start it is."""
        for start, word in enumerate(claim.words):
            runs = (claim.words[start : start + length] for length in (3, 4, 5))
            names = (run for run in runs if all(other.content and other.phrase == word.phrase for other in run))
            forms = [("".join(other.text[0] for other in name), name) for name in names]
            if word.mention and word.key not in self.keys:
                forms += [(word.text[:length], [word]) for length in range(len(word.text) - 3, 2, -1)]
            for form, words in forms:
                written = self._unlisted.get(form, "")
                is_apt = written.isupper() or (len(words) == 1 and len(written) > 3)
                if is_apt and len(form) > 2 and not is_real(form):
                    yield written, words
                    break

    def own_start(self, statement: Statement) -> int:
        """Where its own words begin, after the headings that it is quoted with."""
        return len(statement.text) - len(self.sentences[statement.index].text)

    def weight(self, keys: Iterable[str]) -> float:
        """Rare words weigh more."""
        count = len(self.statements) + 10
        return math.fsum(math.log(count / len(self.sentences_with.get(key, "1"))) for key in keys)

    def align(self, text: str) -> Alignment:
        claim = self.reader.read(text)
        claim.senses += [self.reader.sense(form) for form, _ in self.short_forms(claim)]
        shared: dict[int, float] = defaultdict(float)
        for key in sorted(claim.keys):
            weight = self.weight([key])
            for index in self.sentences_with.get(key, ()):
                shared[index] += weight
        best = heapq.nlargest(CANDIDATES, shared, key=lambda index: (shared[index], -len(self.statements[index].keys)))
        pairs = _word_pairs(claim)

        def merit(statement: Statement) -> float:
            neighbours = self.statements[max(statement.index - 3, 0) : statement.index + 4]
            nearby = {key for other in neighbours for key in claim.keys & other.keys} - statement.keys
            return shared[statement.index] + 0.5 * len(pairs & _word_pairs(statement)) + 0.25 * self.weight(nearby)

        candidates = sorted((self.statements[index] for index in best), key=merit, reverse=True)
        evidence = self._cover(claim, candidates)
        covered = claim.keys & set().union(*(statement.keys for statement in evidence))
        coverage = self.weight(covered) / self.weight(claim.keys) if claim.keys else 0
        return Alignment(claim, self, candidates, evidence, coverage)

    def closest_in_meaning(self, alignment: Alignment, count: int) -> list[int]:
        """Search by embeddings, for a claim that shares few words; in a long source, only near those words."""
        from summarizers.models.embeddings import embed

        pool = list(range(len(self.statements)))
        if len(pool) > MOST_EMBEDDED:
            near = (pool[max(found.index - NEARBY, 0) : found.index + NEARBY] for found in alignment.candidates)
            pool = sorted(set().union(*near))
        pool = [index for index in pool if self.statements[index].keys]
        new = [index for index in pool if index not in self._vectors]
        claim, *vectors = embed([alignment.claim.spelt, *(self.statements[index].spelt for index in new)])
        self._vectors.update(zip(new, vectors, strict=True))
        return heapq.nlargest(count, pool, key=lambda index: float(self._vectors[index] @ claim))

    def _cover(self, claim: Statement, candidates: list[Statement]) -> list[Statement]:
        evidence = candidates[:1]
        missing = claim.keys - evidence[0].keys if evidence else set()

        def gain(index: int) -> tuple[float, float, int]:
            distance = min(abs(index - chosen.index) for chosen in evidence)
            keys = self.statements[index].keys
            added = self.weight(missing & keys)
            # A far sentence must share more with the claim than one chance word.
            if distance > NEARBY:
                added = added / 2 if len(claim.keys & keys) > 1 else 0
            return added, self.weight(claim.keys & keys), -distance

        while len(evidence) < MOST_EVIDENCE:
            holders = sorted({index for key in missing for index in self.sentences_with.get(key, ())})
            found = max(holders, key=gain, default=None)
            if found is None or not gain(found)[0]:
                break
            evidence.append(self.statements[found])
            missing -= self.statements[found].keys
        return evidence


def _lines_set_aside(document: Document) -> Iterator[Sentence]:
    """No summary quotes these, but a claim may rest on them. A short heading only names what follows."""
    for aside in document.asides:
        if aside.kind in ("heading", "caption", "table"):
            for line in _LINE.finditer(document.text, aside.start, aside.end):
                if aside.kind != "heading" or count_words(line[0]) > 2 or any(map(str.isdigit, line[0])):
                    yield Sentence(*line.span(), " ".join(line[0].split()))


def _word_pairs(statement: Statement) -> set[tuple[str, str]]:
    return set(pairwise(word.key for word in statement.words))
