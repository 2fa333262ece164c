"""The key points of one document, with the user's own, and the verdict on each for any summary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise

from summarizers.facts.points import kinds
from summarizers.facts.points.clauses import Clause, clauses_of
from summarizers.facts.points.fates import read_with_fates
from summarizers.facts.points.finding import REPEATED, RESTATED, choose, gist_of
from summarizers.facts.points.kinds import TITLES, Kind
from summarizers.facts.points.matching import Gist, Passage
from summarizers.facts.points.scorer import Scorer, shipped_scorer
from summarizers.facts.points.speech import as_spoken
from summarizers.facts.points.words import Word, WordReader
from summarizers.knowledge import ConceptFinder
from summarizers.text.document import Document, count_words

REWORDED = 0.4  # the share of a point that a summary must say in its own words
ASKED = 0.7  # and of a point that the user typed, which has no spare words
MOST_SENTENCES = 3  # that are given for one point
LONGEST_HEADING = 10  # words


@dataclass(frozen=True)
class KeyPoint:
    kind: Kind
    label: str  # the source's words or the user's: escape it before showing it
    sentences: tuple[int, ...]  # those that state it, best first; none for a user's point that the source lacks
    weight: float = field(default=0.0, compare=False, repr=False)  # log odds, raised by the harm of dropping it

    @property
    def title(self) -> str:
        return TITLES[self.kind]


@dataclass(frozen=True)
class Retention:
    """What a summary did with one point."""

    point: KeyPoint
    kept: bool
    left_out: tuple[int, ...] = ()  # of the sentences of a missed point


class KeyPoints:
    """`points` has the user's first, then the document's, by kind. It holds the document's words."""

    def __init__(
        self,
        document: Document,
        must_mention: Sequence[str] = (),
        finder: Callable[[], ConceptFinder] | None = None,
        scorer: Scorer | None = None,
    ) -> None:
        self._document = document
        self._gists: dict[KeyPoint, tuple[Gist, ...]] = {}  # the point's, then those of its later sentences
        is_clinical = document.genre in ("note", "dialogue")
        if is_clinical or must_mention:
            self._reader = WordReader(finder() if finder else ConceptFinder(document.text))
            clauses = clauses_of(document, self._reader)
            self._copies = {_spelling(clause.words) for clause in clauses}
            self._add_required(must_mention, clauses)
            if is_clinical:
                self._add_found(clauses, scorer or shipped_scorer())
        self.points = tuple(self._gists)

    def judge(self, sentences: Sequence[str]) -> tuple[Retention, ...]:
        if not self.points:
            return ()
        read, text = list(map(self._read, sentences)), "\n".join(sentences)
        # The source's other sentences are no paraphrase of this one, however many words they share with it.
        reworded = [Passage(words) for words in read if not self._is_copied(words)]
        passages = [*reworded, *(Passage(words, reworded=False) for words in read if self._is_copied(words))]
        pairs = [Passage([*first.words, *second.words]) for first, second in pairwise(reworded)]

        def says(index: int, gist: Gist) -> bool:
            if self._is_quoted(index, text):
                return True
            return gist.names_gravest(passages) and (
                gist.is_in(passages, REPEATED)
                or gist.is_in(reworded, REWORDED)
                or (not gist.allergens and gist.is_in(pairs, RESTATED))
            )

        def verdict(point: KeyPoint, gists: tuple[Gist, ...]) -> Retention:
            if point.kind == "required":
                kept = gists[0].is_in(passages, ASKED)
                return Retention(point, kept, () if kept else point.sentences)
            unsaid = tuple(index for index, gist in zip(point.sentences, gists, strict=True) if not says(index, gist))
            return Retention(point, False, unsaid) if point.sentences[0] in unsaid else Retention(point, True)

        return tuple(verdict(*entry) for entry in self._gists.items())

    def _add_found(self, clauses: list[Clause], scorer: Scorer) -> None:
        is_spoken = self._document.genre == "dialogue"
        chosen = choose(as_spoken(clauses) if is_spoken else clauses, scorer, is_spoken)
        for found in sorted(chosen, key=lambda each: (list(TITLES).index(each.kind), each.clause.index)):
            gists = {found.clause.index: found.gist} | dict(islice(found.restatements.items(), MOST_SENTENCES - 1))
            self._gists[KeyPoint(found.kind, found.label, tuple(gists), found.score)] = tuple(gists.values())

    def _add_required(self, must_mention: Sequence[str], clauses: list[Clause]) -> None:
        passages = {clause: Passage([*clause.above, *clause.words]) for clause in clauses} if must_mention else {}
        for text in must_mention:
            words = self._read(text)
            weights = {word: _required_weight(word) for word in words if word.is_content}
            kind = kinds.required_kind(words)
            gist = gist_of(kind, weights or dict.fromkeys(words, 1.0), words, [])
            stating = dict.fromkeys(clause.index for clause in clauses if gist.is_in([passages[clause]], ASKED))
            self._gists[KeyPoint("required", text, tuple(stating)[:MOST_SENTENCES])] = (gist,)

    def _read(self, sentence: str) -> list[Word]:
        heading, colon, rest = sentence.replace("*", "").partition(": ")
        above = self._reader.read(heading) if colon and count_words(heading) <= LONGEST_HEADING else []
        if not above or any(word.is_drug for word in above):
            return read_with_fates(self._reader, sentence, [])
        return [*above, *read_with_fates(self._reader, rest, above)]

    def _is_quoted(self, index: int, text: str) -> bool:
        """Whole, and not as the end of another sentence, which may deny it."""
        return f"\n{self._document.sentences[index].quoted}\n" in f"\n{text}\n"

    def _is_copied(self, words: Sequence[Word]) -> bool:
        """Whether it ends as a clause of the source does. A heading may stand before that."""
        last = [word for word in words if word.clause == words[-1].clause]
        tails = (last[start:] for start in range(min(len(last), 2 * LONGEST_HEADING)))
        return any(_spelling(tail) in self._copies for tail in tails if len(tail) > 2 or len(tail) == len(words))


def _required_weight(word: Word) -> float:
    """A named thing outweighs one plain word, but not so far as to do without it: "fracture" is no "wrist fracture"."""
    return 3.0 if any(map(str.isdigit, word.text)) else 2.0 if word.mention else 1.0


def _spelling(words: Sequence[Word]) -> tuple[str, ...]:
    return tuple(word.text for word in words)
