"""What was read from a corpus's files, and a place to correct it."""

from collections.abc import Sequence

import streamlit as st

from summarizers.corpus.collection import Item
from summarizers.export import left_out
from summarizers.export.wording import counted
from summarizers.text.document import count_words
from summarizers.text.readers import Record, Skipped
from summarizers.ui import escaped_text

MOST_REASONS = 3


def show(items: Sequence[Item], task: str) -> None:
    from summarizers.export.table import Table
    from summarizers.ui.results_view import show_html

    records = {number: item for number, item in enumerate(items, 1) if isinstance(item.entry, Record)}
    words = sum(item.words(task) for item in records.values())
    references = sum(bool(item.texts(task)[1].strip()) for item in records.values())
    read = f"Read {counted(len(records), 'document')} ({counted(words, 'word')}), {references} with a reference."
    escaped_text.message(read, "info" if references else "warning")
    if skipped := [
        f"Skipped {item.entry.id}: {item.entry.reason}" for item in items if isinstance(item.entry, Skipped)
    ]:
        more = f" {len(skipped) - MOST_REASONS} more are listed below." if len(skipped) > MOST_REASONS else ""
        escaped_text.message(" ".join(skipped[:MOST_REASONS]) + more, "warning")
    with st.expander("Check or correct what was read", key="corpus-review"):
        rows = [[f"{number}.\u00a0{item.entry.id}", *_facts(item, task)] for number, item in enumerate(items, 1)]
        show_html(Table("", ["Document", "Words", "Reference", "Left out"], rows, "words"), key="corpus-read")
        number = st.selectbox(
            "Document to correct",
            records,
            format_func=lambda number: f"{number}. {records[number].entry.id}",
            index=None,
            key="corpus-correct",
        )
        if number in records:
            _correct(records[number], task)


def _facts(item: Item, task: str) -> list[str]:
    if isinstance(item.entry, Skipped):
        return ["–", "–", f"Skipped. {item.entry.reason}"]
    reference = item.texts(task)[1]
    return [
        f"{item.words(task):,}" + (" (corrected)" if task in item.corrections else ""),
        counted(count_words(reference), "word") if reference.strip() else "None found",
        ", ".join(map(left_out.name, left_out.by_kind(item.entry.left_out))) or "Nothing",
    ]


def _correct(item: Item, task: str) -> None:
    keys = [f"corpus-{part}-{item.key}-{task}" for part in ("text", "reference")]

    def keep() -> None:
        item.corrections[task] = st.session_state[keys[0]], st.session_state[keys[1]]

    text, reference = item.texts(task)
    st.text_area("Its text", text, height=215, key=keys[0], on_change=keep)
    st.text_area("Its reference", reference, key=keys[1], on_change=keep)
    if isinstance(item.entry, Record) and item.entry.left_out:
        st.caption("Left out of the file’s text. Paste anything that belongs back into the text above.")
        with st.container(height=200):
            escaped_text.plain(left_out.listed(item.entry.left_out))
