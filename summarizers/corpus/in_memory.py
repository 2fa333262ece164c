"""A corpus comparison that keeps every document's results in memory and writes nothing, as the page needs."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from summarizers.corpus.outcome import Entry, get_ready, outcome, prepare
from summarizers.corpus.pace import Pace
from summarizers.corpus.summary import summarize
from summarizers.corpus.tally import Tally
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.export.records import Json
from summarizers.text.readers import Record, Skipped


class Run:
    """Only whole documents count, so a run that is stopped is a smaller run."""

    def __init__(self, entries: Sequence[Entry], settings: Settings) -> None:
        self.entries, self.settings = entries, settings
        self.added = any(isinstance(entry, Record) and entry.others for entry in entries)
        self.pace = Pace(len(entries))
        self.by_number: dict[int, Comparison] = {}
        self.outcomes: list[Json] = []
        self.signature: Json = {}
        self.tally = Tally()

    def steps(self) -> Iterator[None]:
        self.signature = get_ready(self.settings, self.added)
        for number, entry in enumerate(self.entries, 1):
            prepared = prepare(entry, self.settings)
            if isinstance(prepared, Comparison):
                yield from prepared.steps()
                self.by_number[number] = prepared
            self.outcomes.append(outcome(number, entry, prepared))
            if isinstance(prepared, Comparison):
                prepared.slim()
            self.tally.add(self.outcomes[-1])
            self.pace.advance()

    def documents(self) -> list[Comparison | Skipped]:
        """Once it has ended: each record's comparison, or why it has none."""
        reached = [self.by_number.get(each["number"]) or Skipped(each["id"], each["skipped"]) for each in self.outcomes]
        return reached + [Skipped(entry.id, "The run was stopped before it.") for entry in self.entries[len(reached) :]]

    @cached_property
    def summary(self) -> Json:
        """Read it once the run has ended."""
        return summarize(self.tally, self.signature) | {"not_run": len(self.entries) - len(self.outcomes)}
