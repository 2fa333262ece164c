"""From a model that shortens passages to a summary of any budget from a text of any length.

The model is never made to go on once it would stop, which is when it invents. If the summary is still short, it is
given more of the source.
"""

from collections.abc import Sequence
from dataclasses import replace

from summarizers.abstractive.grounding import ground, quote
from summarizers.abstractive.passages import PART_WORDS, best_sentences, divide
from summarizers.abstractive.repair import repair
from summarizers.abstractive.writer import Passage, Writer
from summarizers.extractive import bertsum
from summarizers.extractive.selection import distinct, whole_text
from summarizers.summary import Request, Statement, Summary
from summarizers.text.budget import fill, window
from summarizers.text.document import count_words
from summarizers.text.terms import content_words

TITLE_PASSAGE_WORDS = 400
LEAST_READING = 100  # words
MOST_ROUNDS = 5
SURPLUS = 1.15  # writing a little more than is needed leaves a choice of sentences
REPEAT_OVERLAP = 0.85


def compose(request: Request, writer: Writer) -> Summary:
    document = request.document
    if whole := whole_text(request):
        quoted = tuple(replace(statement, quoted=True) for statement in whole)
        return Summary(quoted, note="The text is already within the length, so the model was not asked to rewrite it.")
    composition = Composition(request, writer)
    raw = composition.settle(checked=False)
    statements = composition.settle(checked=True) if request.repair else raw
    share_read = sum(count_words(document.sentences[index].text) for index in composition.read) / document.words
    selected = len(composition.read) < len(composition.ranking)
    return Summary(
        statements,
        share_read=share_read,
        selector="BERTSum" if selected else None,
        raw=raw if request.repair else None,
        read=tuple(sorted(composition.read)),
    )


class Composition:
    """A pool of written sentences, which grows until some of them meet the budget."""

    def __init__(self, request: Request, writer: Writer) -> None:
        self.request, self.writer, self.document = request, writer, request.document
        read_whole = request.one_line and self.document.words <= TITLE_PASSAGE_WORDS
        order = range(len(self.document.sentences)) if read_whole else bertsum.rank(request)
        self.ranking = distinct(self.document, order)
        self.read: set[int] = set()
        self.pool: list[Statement] = []
        self._places = {index: place for place, index in enumerate(self.ranking)}
        self._asked: set[tuple[int, ...]] = set()
        self._rounds = 0

    def settle(self, checked: bool) -> tuple[Statement, ...]:
        low, high = window(self.request.words)
        while True:
            chosen = self._choose()
            if checked and self._repair(chosen):
                continue
            words = sum(statement.words for statement in chosen)
            fits = bool(chosen) and (self.request.one_line or low <= words <= high)
            missing = max(self.request.words - sum(statement.words for statement in self.pool), 15)
            if fits or not (self._write_more(missing) or self._quote_more(missing)):
                return chosen

    def _choose(self) -> tuple[Statement, ...]:
        if self.request.one_line:
            return tuple(self.pool[:1])
        ranked = sorted(self.pool, key=lambda statement: self._places.get(statement.sources[0], 0))
        kept = fill([statement.words for statement in ranked], self.request.words, self.request.ceiling)
        return tuple(sorted((ranked[place] for place in kept), key=lambda statement: statement.sources[0]))

    def _repair(self, chosen: Sequence[Statement]) -> bool:
        """Swap the chosen sentences that fail the check for ones that pass. Whether there were any."""
        mended = repair(self.request, self.writer, chosen, self.read)
        for failed, better in mended.items():
            if failed not in self.pool:
                continue
            place = self.pool.index(failed)
            del self.pool[place]
            # The new sentence may hold a neighbour that was cut from the same source sentence, which then goes.
            if not _repeats(better, self.pool):
                self.pool.insert(place, better)
                self.pool = [other for other in self.pool if other is better or not _repeats(other, [better])]
        return bool(mended)

    def _write_more(self, missing: int) -> bool:
        self._rounds += 1
        passages = [passage for passage in self._next_passages(missing) if passage.sentences not in self._asked]
        if not passages or self._rounds > MOST_ROUNDS:
            return False
        for passage, drafts in zip(passages, self.writer.write(self.request, passages), strict=True):
            self._asked.add(passage.sentences)
            self.read.update(passage.sentences)
            written: list[Statement] = []
            for draft in drafts:
                statement = ground(self.request, draft, passage)
                if statement and not _repeats(statement, written + self.pool[-200:]):
                    written.append(statement)
            self.pool += written
        return True

    def _next_passages(self, missing: int) -> list[Passage]:
        document, writer = self.document, self.writer
        if self.request.one_line:
            chosen = (
                self.ranking
                if document.words <= TITLE_PASSAGE_WORDS
                else best_sentences(document, self.ranking, TITLE_PASSAGE_WORDS)
            )
            return [Passage(tuple(chosen), 1)]
        if self.request.strategy == "every-part" and writer.passage_words and not self.read:
            return divide(document, sorted(self.ranking), PART_WORDS, missing)
        if unread := [index for index in self.ranking if index not in self.read]:
            wanted = max(writer.reads_a_word * missing, 0 if self.read else LEAST_READING * bool(writer.passage_words))
            return divide(
                document, best_sentences(document, unread, wanted), writer.passage_words, round(SURPLUS * missing)
            )
        passed_over = [index for index in self._unused() if (index,) not in self._asked]
        return divide(document, best_sentences(document, passed_over, missing), 0, missing)

    def _unused(self) -> list[int]:
        used = {index for statement in self.pool for index in statement.sources}
        return [index for index in self.ranking if index not in used]

    def _quote_more(self, missing: int) -> bool:
        """The last resort, for a budget near the source's own length: the source's sentences, marked as such."""
        sentences = self.document.sentences
        whole = {s.sources[0] for s in self.pool if s.text == sentences[s.sources[0]].quoted}
        offered = self._unused() or [index for index in self.ranking if index not in whole]
        # Doubling keeps the number of rounds small when no sentence fits.
        wanted = best_sentences(self.document, offered, missing + sum(s.words for s in self.pool if s.quoted))
        self.pool = [statement for statement in self.pool if statement.sources[0] not in wanted]
        self.pool += [quote(self.request, index) for index in wanted]
        return bool(wanted)


def _repeats(statement: Statement, earlier: Sequence[Statement]) -> bool:
    words = set(content_words(statement.text))
    return any(
        len(words.intersection(content_words(other.text))) >= REPEAT_OVERLAP * len(words)
        for other in earlier
        if other.sources[0] == statement.sources[0] or other.text == statement.text
    )
