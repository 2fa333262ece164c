"""A run's folder: its signature, and one line of JSON a record in input order, from which a killed run resumes."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from summarizers.corpus.outcome import Entry, fingerprint
from summarizers.engine.signature import flattened
from summarizers.errors import InputError
from summarizers.export.records import Json
from summarizers.owner_only import private_file, private_folder

RESULTS, SIGNATURE, LOCK = "results.jsonl", "signature.json", ".lock"
OPTIONAL = ("settings.must_mention", "bertscore")  # signed only where given
START_AGAIN = "Choose another folder for --out."


class Journal:
    def __init__(self, folder: Path) -> None:
        self.folder, self._results = folder, folder / RESULTS

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """The system frees the lock when a process dies, so a kill leaves none behind."""
        ours = (self.folder / SIGNATURE).exists()
        if not ours and any(self.folder.glob("[!.]*")):
            raise InputError(f"{self.folder} holds files that are not from an earlier run. {START_AGAIN}")
        try:
            with FileLock(private_folder(self.folder) / LOCK, timeout=0, mode=0o600):
                yield
        except Timeout:
            raise InputError(f"Another run is writing to {self.folder}.") from None

    def signature(self) -> Json | None:
        """That of the results so far, if there are any."""
        path = self.folder / SIGNATURE
        return self._parse(path.read_bytes()) if path.exists() and any(self) else None

    def sign(self, signature: Json) -> None:
        """Record the signature, or refuse if the results so far were made under another."""
        if signed := self.signature():
            self.require_same(signed, signature)
        else:
            self.write_json(SIGNATURE, signature)

    def require_same(self, signed: Json, wanted: Json) -> None:
        before, now = dict(flattened(signed)), dict(flattened(wanted))
        now = {name: "not set" for name in OPTIONAL if name in before} | now
        for name, value in now.items():
            if before.get(name) != value:
                change = f"{name} was {before.get(name, 'not listed')} and is now {value}"
                raise self.refusal(f"it holds a different run ({change})")

    def __iter__(self) -> Iterator[Json]:
        """The outcomes so far."""
        return map(self._parse, self._whole_lines())

    def replay(self, entries: Iterator[Entry], task: str) -> Iterator[tuple[Entry, Json]]:
        """Takes each outcome's entry from the input, and refuses if any of them has changed."""
        for number, outcome in enumerate(self, 1):
            entry = next(entries, None)
            if entry is None:
                raise self.refusal(f"it holds more records than the input's {number - 1:,}")
            if fingerprint(entry, task) != outcome.get("fingerprint"):
                raise self.refusal(f"record {number:,} ({entry.id}) has changed, or this release reads it differently")
            yield entry, outcome

    def extend(self, outcomes: Iterable[Json]) -> Iterator[Json]:
        """Passes each outcome on once it is written."""
        with private_file(self._results).open("ab") as file:
            file.truncate(sum(map(len, self._whole_lines())))
            for outcome in outcomes:
                file.write(json.dumps(outcome).encode() + b"\n")
                file.flush()
                yield outcome

    def write(self, name: str, content: Iterable[bytes]) -> None:
        """A file that appears whole or not at all."""
        draft = private_file(self.folder / f".{name}")
        with draft.open("wb") as file:
            file.writelines(content)
        draft.replace(self.folder / name)

    def write_json(self, name: str, content: Json) -> None:
        self.write(name, [json.dumps(content, indent=1).encode()])

    def refusal(self, cause: str) -> InputError:
        return InputError(f"{self.folder} cannot be resumed: {cause}. Its results are unchanged. {START_AGAIN}")

    def _whole_lines(self) -> Iterator[bytes]:
        """A last line without its end is one that a kill cut short."""
        if self._results.exists():
            with self._results.open("rb") as file:
                yield from (line for line in file if line.endswith(b"\n"))

    def _parse(self, text: bytes) -> Json:
        with suppress(ValueError):
            if isinstance(parsed := json.loads(text), dict):
                return parsed
        raise InputError(f"The run in {self.folder} is damaged. {START_AGAIN}")
