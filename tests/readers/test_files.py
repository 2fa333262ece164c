import gzip
import io
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.errors import InputError
from summarizers.text.readers import EXTENSIONS, Record, Skipped, limits, read, read_path

ROW = '{"id": "a", "source": "Cough for a week."}\n'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("-", "Cough for a week."),
        ("-", ROW),
        ("-", gzip.compress(ROW.encode())),
        ("ROWS.JSONL.GZ", gzip.compress(ROW.encode())),
        ("export.txt", "\nPMID- 7\nAB  - Cough for a week.\n"),
        ("export.txt", "Provider: a library\n\nTY  - JOUR\nAB  - Cough for a week.\nER  - \n"),
        ("note", "\ufeffCough for a week."),
    ],
)
def test_format_is_told_from_name_or_content(read_one, name, content):
    assert read_one(name, content).source == "Cough for a week."


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", " \n", "no text"),
        ("a.txt", "発熱、咳".encode("shift_jis"), "UTF-8"),
        ("a.csv", "text\nCough".encode("utf-16-le"), "UTF-8"),
        ("a.docx", b"\xd0\xcf\x11\xe0rest", "encrypted"),
        ("a.docx", b"PK\x03\x04cut", "damaged"),
        ("a.xlsx", b"id,text", "damaged"),
        ("a.pdf", b"%PDF-1.4 cut", "damaged"),
        ("a.jsonl.gz", gzip.compress(ROW.encode())[:-6], "damaged"),
        ("a.png", b"\x89PNG....", "image"),
        ("a.jsonl", ROW + "{oops}\n", "Line 2"),
    ],
)
def test_refusal_names_the_file_and_the_cause(refusal, name, content, cause):
    message = refusal(name, content)
    assert message.startswith(f"{name}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("limit", "name", "content", "unit"),
    [
        ("MAX_ROWS", "a.jsonl", ROW * 101, "rows"),
        ("MAX_ROWS", "a.csv", "text\n" + "Cough\n" * 101, "rows"),
        ("MAX_CHARACTERS", "a.txt", "Cough.\n" * 20, "characters"),
        ("MAX_FILE_BYTES", "a.html", "<p>Cough.</p>" * 20, "bytes"),
        ("MAX_TEXT_BYTES", "a.jsonl.gz", gzip.compress(ROW.encode() * 20), "bytes"),
    ],
)
def test_limits(refusal, monkeypatch, limit, name, content, unit):
    monkeypatch.setattr(limits, limit, 100)
    assert f"limit of 100 {unit}" in refusal(name, content)


def test_an_archive_is_refused_by_its_unpacked_size(refusal, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2000)
    assert "unpacked" in refusal("a.docx", data.getvalue())


def test_records_come_one_at_a_time_and_the_stream_stays_open():
    stream = io.BytesIO(f"{ROW * 100}not JSON".encode())
    records = read("a.jsonl", stream)
    assert next(records).id == "a"
    records.close()
    assert not stream.closed


def test_a_folder_is_read_in_order_past_unreadable_files(tmp_path):
    (tmp_path / "ward").mkdir()
    for name, content in {"ward/c.txt": "Rash.", "b.pdf": "cut", "a.txt": "Cough.", ".hidden": "x"}.items():
        (tmp_path / name).write_text(content)
    entries = [(type(entry), entry.id) for entry in read_path(tmp_path)]
    assert entries == [(Record, "a.txt"), (Skipped, "b.pdf"), (Record, "ward/c.txt")]


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.txt: No such file"):
        list(read_path(tmp_path / "gone.txt"))


def test_importing_loads_no_format_library():
    code = "import sys, summarizers.text.readers; print({'lxml', 'openpyxl', 'pypdfium2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


PIECES = ["Abstract", "Methods", "References", "\n", "\n\n", " ", "# ", "- ", "|", '"', ",", "text", "Cough. ", "10"]
TAGS = ["<sup>", "</sup>", "<table><tr><td>", "<td>", "<h1>", "<li>", "<div id=abstract>", "AB  - ", "PMID- "]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(EXTENSIONS), st.lists(st.sampled_from(PIECES + TAGS), max_size=30).map("".join))
def test_any_text_gives_records_or_a_refusal(read_all, extension, text):
    try:
        entries = read_all(f"a.{extension}", text)
    except InputError as error:
        # Only the libraries of binary formats may fail in ways of their own.
        assert error.__cause__ is None or extension in ("pdf", "docx", "xlsx", "xlsm")
    else:
        assert all(isinstance(entry, Skipped) or entry.source.strip() for entry in entries)
