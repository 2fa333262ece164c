"""The step that is mapped over a corpus: one record -> its comparison as JSON, or why it was skipped."""

import hashlib
import json
from dataclasses import asdict

from summarizers import facts
from summarizers.engine.comparison import Comparison
from summarizers.engine.settings import Settings
from summarizers.engine.signature import needs_entailment, signature
from summarizers.errors import InputError, describe
from summarizers.export.records import Json, to_json
from summarizers.export.wording import shortened
from summarizers.metrics.bertscore import load_bertscore
from summarizers.metrics.rouge import Reference
from summarizers.text.readers import Record, Skipped

Entry = Record | Skipped
LONGEST_TITLE = 90


def get_ready(settings: Settings, added: bool) -> Json:
    """Load the models, so that a missing one stops the run instead of failing every document. Gives the signature."""
    for method in settings.line_up():
        method.load()
    Reference("loading")  # or the first method to use the stemmer is billed for its import
    if settings.bertscore:
        load_bertscore()
    if needs_entailment(settings, added):
        facts.warm()
    return signature(settings, added)


def prepare(entry: Entry, settings: Settings) -> Comparison | Skipped:
    if isinstance(entry, Skipped):
        return entry
    text, reference = entry.for_task(settings.task)
    try:
        return Comparison(text, settings, reference, entry.others, entry.id)
    except InputError as error:
        return Skipped(entry.id, str(error))


def heading(number: int, entry: Entry) -> Json:
    """`number` counts the input's records from 1. Unlike an id, it is never repeated."""
    title = entry.title if isinstance(entry, Record) else None
    return {"number": number, "id": entry.id, **({"document_title": title} if title else {})}


def label(document: Json) -> str:
    """How a list names it. An id such as a PMID tells a reader nothing."""
    title = shortened(document.get("document_title", ""), LONGEST_TITLE)
    return f"{document['number']}. " + (f"{title} ({document['id']})" if title else document["id"])


def outcome(number: int, entry: Entry, finished: Comparison | Skipped, task: str) -> Json:
    head = heading(number, entry) | {"fingerprint": fingerprint(entry, task)}
    if isinstance(finished, Skipped):
        return head | {"skipped": finished.reason}
    columns = entry.columns_for(task) if isinstance(entry, Record) else None
    return head | ({"columns": columns} if columns else {}) | to_json(finished)


def evaluate(number: int, entry: Entry, settings: Settings) -> Json:
    """Never raises: one document must not end a long run, and Dask would log the text of a task that fails."""
    try:
        prepared = prepare(entry, settings)
        return outcome(number, entry, prepared.run() if isinstance(prepared, Comparison) else prepared, settings.task)
    except Exception as error:
        return outcome(number, entry, Skipped(entry.id, describe(error)), settings.task)


def fingerprint(entry: Entry, task: str) -> str:
    """Of what decides its results. Stored runs hold these, so what did not count then must not count now."""
    fields = asdict(entry)
    fields.pop("columns", None)
    if fields.pop("reference_is_chosen", False) and task == "title":
        fields["title"] = fields["title"] if fields["reference_is_abstract"] else None
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()[:16]
