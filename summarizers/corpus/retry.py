"""When a run is resumed, what failed is tried again: a server that was down may be up by now."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator

from summarizers import progress
from summarizers.corpus.journal import RESULTS, Journal
from summarizers.corpus.outcome import Entry
from summarizers.corpus.tally import to_retry
from summarizers.corpus.workers import InProcess, OnDask
from summarizers.engine.settings import Settings
from summarizers.export.records import Json

SAVE_SECONDS = 60  # saving rewrites the whole journal


class Retry:
    """Only the methods that failed run again. It holds their documents in memory until then."""

    def __init__(self, journal: Journal) -> None:
        self._journal, self._saved = journal, time.monotonic()
        self.due: dict[frozenset[str], list[tuple[int, Entry]]] = defaultdict(list)
        self._redone: dict[int, Json] = {}

    def note(self, entry: Entry, outcome: Json) -> None:
        if names := to_retry(outcome):
            self.due[names].append((outcome["number"], entry))

    def run(self, settings: Settings, workers: InProcess | OnDask, on_outcome: Callable[[Json], None]) -> None:
        total = sum(map(len, self.due.values()))
        outcomes = (each for names, entries in self.due.items() for each in workers.map(entries, settings.only(names)))
        try:
            for done in range(total):
                progress.report(f"Trying again what failed: document {done + 1:,} of {total:,}", done / total)
                with progress.listening(lambda step: None):
                    outcome = next(outcomes)
                self._redone[outcome["number"]] = outcome
                on_outcome(outcome)
                if time.monotonic() - self._saved > SAVE_SECONDS:
                    self._save()
        finally:
            self._save()

    def _save(self) -> None:
        if self._redone:
            self._journal.write(RESULTS, self._lines())
        self._redone, self._saved = {}, time.monotonic()

    def _lines(self) -> Iterator[bytes]:
        for outcome in self._journal:
            if "summaries" in (redone := self._redone.get(outcome["number"], {})):
                names = to_retry(outcome)
                new = {result["method"]: result for result in redone["summaries"] if result["method"] in names}
                outcome["summaries"] = [new.get(result["method"], result) for result in outcome["summaries"]]
                outcome["key_points"] = outcome["key_points"] or redone["key_points"]
            yield json.dumps(outcome).encode() + b"\n"
