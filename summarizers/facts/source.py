"""The source, read and indexed once, and the search in it for a claim's evidence."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from summarizers.facts.quantities import Quantity, find_quantities, spoken_quantities
from summarizers.facts.reading import Reader, Statement
from summarizers.knowledge import ConceptFinder, Mention
from summarizers.text.document import Document

CANDIDATES = 24
MOST_EVIDENCE = 4
MOST_EMBEDDED = 500
NEARBY = 6  # sentences


@dataclass(frozen=True)
class Alignment:
    """A claim with the source sentences that it seems to come from."""

    claim: Statement
    source: "Source"
    candidates: list[Statement]  # by the weight of the words they share with the claim
    evidence: list[Statement]  # the few that together cover most of it, best first
    coverage: float  # of the claim's weight, by the evidence

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(statement.index for statement in self.evidence)


class Source:
    def __init__(self, document: Document, finder: ConceptFinder | None = None) -> None:
        self.document = document
        self.reader = Reader(finder or ConceptFinder(document.text))
        self.statements = [self.reader.read(sentence.quoted, i) for i, sentence in enumerate(document.sentences)]
        self._vectors: dict[int, Any] = {}
        self.sentences_with: dict[str, list[int]] = {}
        for statement in self.statements:
            for key in statement.keys:
                self.sentences_with.setdefault(key, []).append(statement.index)
        # Headings, captions and tables are no evidence for a claim, but what they name is not invented.
        asides = (aside for aside in document.asides if aside.kind in ("heading", "caption", "table"))
        aside_texts = [document.text[aside.start : aside.end] for aside in asides]
        everything = self.statements + [self.reader.read(text) for text in aside_texts]
        self.keys = {word.key for statement in everything for word in statement.words}
        self.concepts: dict[str, Mention] = {m.id: m for statement in everything for m in statement.mentions}
        self.quantities: list[Quantity] = []
        for statement in everything:
            found = find_quantities(statement.text)
            self.quantities += [*found, *spoken_quantities(statement.text, found)]

    def weight(self, keys: Iterable[str]) -> float:
        """Rare words weigh more."""
        count = len(self.statements) + 10
        return math.fsum(math.log(count / len(self.sentences_with.get(key, "1"))) for key in keys)

    def align(self, claim: Statement) -> Alignment:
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

    def closest_in_meaning(self, alignment: Alignment, count: int = 3) -> list[int]:
        """Search by embeddings, for a claim that shares few words; in a long source, only near those words."""
        from summarizers.models.embeddings import embed

        pool = list(range(len(self.statements)))
        if len(pool) > MOST_EMBEDDED:
            near = (pool[max(found.index - NEARBY, 0) : found.index + NEARBY] for found in alignment.candidates)
            pool = sorted(set().union(*near))
        new = [index for index in pool if index not in self._vectors]
        claim, *vectors = embed([alignment.claim.text, *(self.statements[index].text for index in new)])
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


def _word_pairs(statement: Statement) -> set[tuple[str, str]]:
    return set(pairwise(word.key for word in statement.words))
