"""What was read from a corpus's files, and a place to correct it."""

import streamlit as st

from summarizers.corpus.collection import Collection, Item, Listing
from summarizers.corpus.repeats import counted_once
from summarizers.export import left_out
from summarizers.export.wording import counted
from summarizers.text.document import count_words
from summarizers.text.readers import Record, Skipped
from summarizers.ui import escaped_text

MOST_REASONS = 3


def show(collection: Collection, listing: Listing, task: str) -> None:
    from summarizers.corpus.outcome import heading, label
    from summarizers.export.table import Table
    from summarizers.ui.results_view import show_html

    items, repeats = dict(enumerate(listing.items, 1)), {each.number: each.of for each in listing.repeats}
    records = {number: item.entry for number, item in items.items() if isinstance(item.entry, Record)}
    words = sum(item.words for item in listing.items)
    references = sum(bool(_reference(record, task)) for record in records.values())
    read = f"Read {counted(len(records), 'document')} ({counted(words, 'word')}), {references} with a reference."
    escaped_text.message(read, "info" if references else "warning")
    if repeats:
        escaped_text.message(counted_once(listing.repeats), "warning")
    if skipped := [f"Skipped {e.id}: {e.reason}" for _, e, _ in listing.items if isinstance(e, Skipped)]:
        more = f" {len(skipped) - MOST_REASONS} more are listed below." if len(skipped) > MOST_REASONS else ""
        escaped_text.message(" ".join(skipped[:MOST_REASONS]) + more, "warning")
    with st.expander("Check or correct what was read", key="corpus-review"):
        labels = {number: label(heading(number, item.entry)) for number, item in items.items()}
        rows = [[labels[number], *_facts(item, task, repeats.get(number))] for number, item in items.items()]
        with st.container(height=300 if len(rows) > 7 else "content", border=False):
            show_html(Table("", ["Document", "Words", "Reference", "Left out"], rows, "words"), key="corpus-read")
        number = st.selectbox("Document to correct", records, None, labels.__getitem__, key="corpus-correct")
        if number in records and isinstance(as_read := items[number].read, Record):
            _correct(collection, as_read, task)


def _reference(record: Record, task: str) -> str:
    return (record.for_task(task)[1] or "").strip()


def _facts(item: Item, task: str, repeat_of: int | None) -> list[str]:
    if isinstance(item.entry, Skipped):
        return ["–", "–", f"Skipped. {item.entry.reason}"]
    reference = _reference(item.entry, task)
    unread = ", ".join(map(left_out.name, left_out.by_kind(item.entry.left_out))) or "Nothing"
    return [
        f"{item.words:,}" + ("" if item.entry is item.read else " (corrected)"),
        counted(count_words(reference), "word") if reference else "None found",
        f"Counted once: it repeats {repeat_of}" if repeat_of else unread,
    ]


def _correct(collection: Collection, record: Record, task: str) -> None:
    state, as_read = st.session_state, record.for_task(task)
    text_key, reference_key = f"corpus-text-{hash(as_read[0])}", f"corpus-reference-{hash((task, *as_read))}"
    text, reference = collection.corrected(record, task).for_task(task)
    st.text_area(
        "Its text",
        text,
        height=215,
        key=text_key,
        on_change=lambda: collection.correct_text(record, task, state[text_key]),
    )
    st.text_area(
        "Its reference",
        reference or "",
        key=reference_key,
        on_change=lambda: collection.correct_reference(record, task, state[reference_key]),
    )
    if record.left_out:
        st.caption("Left out of the file’s text. Paste anything that belongs back into the text above.")
        with st.container(height=200):
            escaped_text.plain(left_out.listed(record.left_out))
