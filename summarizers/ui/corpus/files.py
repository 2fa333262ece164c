"""The uploads of a corpus, and the columns of those that are tables."""

import streamlit as st
from streamlit.typing import UploadedFile

from summarizers.corpus.collection import LIMIT, Collection, FileContents, Upload, read_samples
from summarizers.corpus.columns import ColumnsUsed
from summarizers.methods.summary import Task
from summarizers.text.readers import Columns, Record
from summarizers.text.samples import samples
from summarizers.ui import escaped_text

REFERENCES: dict[Task, str] = {
    "summary": "An article’s own abstract becomes the reference that its summaries are scored against.",
    "title": "An article’s own title becomes the reference that its titles are scored against.",
    "question": "Give a message a row, and a column of reference questions if you want ROUGE.",
}


def choose_files(collection: Collection, task: Task) -> list[FileContents]:
    # Of any type, so that a file that cannot be read is listed with the reason.
    files = st.file_uploader("Drop articles, or a table with one document a row", None, True, "corpus-files")
    # Rebuilt on each run, so that a file that is removed is forgotten.
    known = collection.uploads
    collection.uploads = {file.file_id: known.get(file.file_id) or Upload(file.name, file.getvalue()) for file in files}
    if files:
        collection.use_samples = False
        return [_with_columns(file, collection.uploads[file.file_id], task) for file in files]
    suited = [sample for sample in samples().values() if sample.suits(task)]
    if collection.use_samples:
        return [read_samples(suited)]
    st.caption(f"PDF, Word, text, CSV, XLSX, JSON Lines or a PubMed export; up to {LIMIT}. {REFERENCES[task]}")
    label = "Try the sample" if len(suited) == 1 else f"Try the {len(suited)} samples"
    st.button(label, on_click=lambda: setattr(collection, "use_samples", True))
    return []


def _with_columns(file: UploadedFile, upload: Upload, task: Task) -> FileContents:
    if len(upload.sheets) < 2 and not upload.column_names(None):
        return upload.contents(Columns())
    key, sheet = f"corpus-{file.file_id}", None
    with st.container(border=True, gap="xsmall"):
        escaped_text.plain(f"Columns of {file.name}")
        if len(upload.sheets) > 1:
            sheet = st.selectbox("Sheet", upload.sheets, index=None, placeholder="Automatic", key=f"{key}-sheet")
        names, key = upload.column_names(sheet), f"{key}-{sheet}"
        source, reference, name = (
            place.selectbox(label, names, index=None, placeholder="Automatic", key=f"{key}-{label}")
            for place, label in zip(st.columns(3), ("Text column", "Reference column", "Name column"), strict=True)
        )
        others = st.multiselect(
            "Columns of summaries made elsewhere",
            names,
            placeholder="A colleague’s or a chatbot’s, to be scored like the rest",
            key=f"{key}-others",
        )
        contents = upload.contents(Columns(source, reference, name, tuple(others), sheet))
        if contents.question:
            escaped_text.message(contents.question, "warning")
        else:
            escaped_text.plain(_used(contents, task))
    return contents


def _used(contents: FileContents, task: Task) -> str:
    used = ColumnsUsed()
    for entry in contents.entries:
        if isinstance(entry, Record):
            used.add(entry.columns_for(task))
    return str(used)
