"""A corpus comparison that streams to a folder and can be resumed, as the command line needs."""

from collections.abc import Callable, Iterator

from summarizers import progress
from summarizers.corpus import exports
from summarizers.corpus.journal import SIGNATURE, Journal
from summarizers.corpus.outcome import Entry
from summarizers.corpus.pace import Pace
from summarizers.corpus.retry import Retry
from summarizers.corpus.summary import summarize
from summarizers.corpus.tally import Tally
from summarizers.corpus.workers import InProcess, OnDask
from summarizers.engine.settings import Settings
from summarizers.engine.signature import signed_settings, version_of
from summarizers.errors import InputError
from summarizers.export.records import Json

SUMMARY = "summary.json"  # written once every record is done


def from_another_release(journal: Journal, entries: Iterator[Entry], settings: Settings) -> Json | None:
    """The summary of a finished run that another release made, or None if no other release has worked here.

    Releases read and summarize differently, so such a run is never added to. No file is changed.
    """
    signed = journal.signature()
    if not signed or (release := signed["versions"]["second-opinion"]) == version_of("second-opinion"):
        return None
    wanted = signed_settings(settings)
    if not settings.strategy:  # what each method does by default is for its release to say
        del wanted["strategy"]
    journal.require_same(signed, {"settings": wanted})
    tally = Tally()
    for _, outcome in journal.replay(entries, settings.task):
        tally.add(outcome)
    if next(entries, None) or not (journal.folder / SUMMARY).exists():
        raise journal.refusal(f"release {release} began it, and this one would finish it differently")
    return summarize(tally, signed)


def evaluate_into(
    journal: Journal,
    entries: Iterator[Entry],
    total: int | None,
    settings: Settings,
    added: bool,
    workers: InProcess | OnDask,
    on_outcome: Callable[[Json], None],
) -> Json:
    """Finish the run in a claimed journal, write its exports, and give its summary."""
    signature = workers.get_ready(settings, added)
    journal.sign(signature)
    retry, tally = Retry(journal), Tally()
    for entry, outcome in journal.replay(entries, settings.task):
        retry.note(entry, outcome)
    retry.run(settings, workers, on_outcome)
    for outcome in journal:
        tally.add(outcome)
    pace = Pace(total, tally.records)
    outcomes = journal.extend(workers.map(enumerate(entries, pace.done + 1), settings))
    while True:
        progress.report(pace.step.label, pace.step.share)
        # One document's steps would bury the progress of the whole.
        with progress.listening(lambda step: None):
            if not (latest := next(outcomes, None)):
                break
        tally.add(latest)
        pace.advance()
        on_outcome(latest)
    if not tally.documents:
        raise InputError("None of the documents could be summarized.")
    progress.report("Working out the tables")
    summary = summarize(tally, signature)
    journal.write_json(SIGNATURE, summary["signature"])  # now with the columns that were read
    journal.write_json(SUMMARY, summary)
    journal.write("results.csv", exports.csv_lines(summary, journal))
    journal.write("results.xlsx", [exports.to_xlsx(summary, journal)])
    return summary
