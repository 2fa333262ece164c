"""A corpus comparison that keeps every document's results in memory and writes nothing, as the page needs."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from summarizers.corpus.outcome import Entry, get_ready, heading, outcome, prepare
from summarizers.corpus.pace import Pace
from summarizers.corpus.summary import summarize
from summarizers.corpus.tally import Tally, to_retry
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.export.records import Json
from summarizers.metrics.bertscore import load_bertscore
from summarizers.metrics.bertscore import signature as bertscore_signature
from summarizers.text.readers import Record, Skipped


class Run:
    """Only whole documents count, so a run that is stopped is a smaller run, and can go on from there."""

    def __init__(self, entries: Sequence[Entry], settings: Settings) -> None:
        self.entries, self.settings = entries, settings
        self.added = any(isinstance(entry, Record) and entry.others for entry in entries)
        self.pace = Pace(len(entries))
        self.by_number: dict[int, Comparison] = {}
        self.outcomes: list[Json] = []
        self.signature: Json = {}
        self._summary: Json = {}

    def is_of(self, entries: Sequence[Entry], settings: Settings) -> bool:
        return (self.entries, self.settings) == (entries, settings)

    @property
    def waiting(self) -> Sequence[Entry]:
        return self.entries[len(self.outcomes) :]

    @property
    def finished(self) -> bool:
        """Whether to go on would change nothing."""
        return not self.waiting and not any(map(to_retry, self.outcomes))

    def steps(self) -> Iterator[None]:
        self.pace = Pace(len(self.entries), len(self.outcomes))
        self.signature, self._summary = self.signature | get_ready(self.settings, self.added), {}
        yield from self._redo([each["number"] for each in self.outcomes if to_retry(each)], Comparison.steps)
        self.pace = Pace(len(self.entries), len(self.outcomes))
        for number, entry in enumerate(self.waiting, len(self.outcomes) + 1):
            prepared = prepare(entry, self.settings)
            if isinstance(prepared, Comparison):
                yield from prepared.steps()
            self._record(number, prepared)
            self.pace.advance()

    @property
    def without_bertscore(self) -> list[int]:
        """The numbers of the documents that could have it."""
        scorable = (each for each in self.outcomes if each.get("reference"))
        return [
            each["number"] for each in scorable if any(r["rouge"] and not r["bertscore"] for r in each["summaries"])
        ]

    def bertscore_steps(self) -> Iterator[None]:
        load_bertscore()
        self.signature |= {"bertscore": bertscore_signature()}
        yield from self._redo(self.without_bertscore, Comparison.bertscore_steps)

    def _redo(self, numbers: Sequence[int], work: Callable[[Comparison], Iterator[None]]) -> Iterator[None]:
        """More work on documents that have been reached."""
        self.pace = Pace(len(numbers))
        for number in numbers:
            yield from work(self.by_number[number])
            self._record(number, self.by_number[number])
            self.pace.advance()

    def _record(self, number: int, finished: Comparison | Skipped) -> None:
        self.outcomes[number - 1 : number] = [outcome(number, self.entries[number - 1], finished, self.settings.task)]
        if isinstance(finished, Comparison):
            self.by_number[number] = finished
            finished.slim()
        self._summary = {}
        vars(self).pop("tally", None)

    @cached_property
    def tally(self) -> Tally:
        tally = Tally()
        for each in self.outcomes:
            tally.add(each)
        return tally

    def documents(self) -> list[Comparison | Skipped]:
        """Once it has ended: each record's comparison, or why it has none."""
        reached = [self.by_number.get(each["number"]) or Skipped(each["id"], each["skipped"]) for each in self.outcomes]
        return reached + [Skipped(entry.id, "The run was stopped before it.") for entry in self.waiting]

    @property
    def summary(self) -> Json:
        """Read it once the run has ended."""
        if not self._summary:
            unreached = [heading(number, entry) for number, entry in enumerate(self.waiting, len(self.outcomes) + 1)]
            self._summary = summarize(self.tally, self.signature, unreached) | {"not_run": len(unreached)}
        return self._summary
