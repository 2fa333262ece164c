"""A corpus comparison that keeps every document's results in memory and writes nothing, as the page needs."""

from collections.abc import Iterator, Sequence

from summarizers.corpus.outcome import Entry, get_ready, heading, outcome, prepare
from summarizers.corpus.pace import Pace
from summarizers.corpus.summary import summarize
from summarizers.corpus.tally import Tally
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.export.records import Json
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
        self.tally = Tally()
        self._summary: Json = {}

    def is_of(self, entries: Sequence[Entry], settings: Settings) -> bool:
        return (self.entries, self.settings) == (entries, settings)

    @property
    def waiting(self) -> Sequence[Entry]:
        return self.entries[len(self.outcomes) :]

    def steps(self) -> Iterator[None]:
        self.pace = Pace(len(self.entries), len(self.outcomes))
        self.signature, self._summary = get_ready(self.settings, self.added), {}
        for number, entry in enumerate(self.waiting, len(self.outcomes) + 1):
            prepared = prepare(entry, self.settings)
            if isinstance(prepared, Comparison):
                yield from prepared.steps()
                self.by_number[number] = prepared
            self.outcomes.append(outcome(number, entry, prepared, self.settings.task))
            if isinstance(prepared, Comparison):
                prepared.slim()
            self.tally.add(self.outcomes[-1])
            self.pace.advance()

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
