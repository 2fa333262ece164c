"""Spreadsheets that LibreOffice saved are read, and it opens our exports as they were meant."""

import csv
import io
import subprocess

import openpyxl
import pytest

from summarizers.corpus import exports as corpus_exports
from summarizers.corpus.in_memory import Run
from summarizers.engine.settings import Settings
from summarizers.errors import InputError
from summarizers.study import exports as study_exports
from summarizers.study.results import Results
from summarizers.text.readers import Record, read_path
from tests.programs import program
from tests.study.synthetic import answered, invented_study

TEXT = 'She takes 50 µg daily; he said "stop", twice.\nThe café’s INR was 2–3.'
EXPECTED = [("007", TEXT, "INR 2–3"), ("12", "The wrist was splinted. The pain eased.", "Wrist splinted")]
# Filters, with separator, quote and character set.
SAVED_AS = {
    "Excel": "xlsx:Calc MS Excel 2007 XML",
    "commas in UTF-8": "csv:Text - txt - csv (StarCalc):44,34,76",
    "semicolons in Windows-1252": "csv:Text - txt - csv (StarCalc):59,34,1",
    "tabs in UTF-16": "csv:Text - txt - csv (StarCalc):9,34,65535",
}


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    profile = f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"

    def run(form, *files, options=()):
        folder = tmp_path_factory.mktemp("converted")
        command = [program("soffice"), profile, "--headless", *options, "--convert-to", form, "--outdir", folder]
        subprocess.run([*command, *files], check=True, capture_output=True, timeout=120)
        return [folder / f"{file.stem}.{form.partition(':')[0]}" for file in files]

    return run


@pytest.fixture
def notes(tmp_path):
    """Its formula has no value until a spreadsheet has worked it out."""
    book = openpyxl.Workbook()
    for row in (("ID", "Text", "Summary"), EXPECTED[0], (12, EXPECTED[1][1], '="Wrist"&" splinted"')):
        book.active.append(row)
    book.save(tmp_path / "notes.xlsx")
    return tmp_path / "notes.xlsx"


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_is_read_however_it_was_saved(convert, notes, way):
    (saved,) = convert(SAVED_AS[way], notes)
    assert [(record.id, record.source, record.reference) for record in read_path(saved)] == EXPECTED


def test_its_own_format_is_refused_with_a_way_out(convert, notes):
    with pytest.raises(InputError, match=r"(?i)OpenDocument.*xlsx"):
        list(read_path(*convert("ods", notes)))


def cells(path):
    book = openpyxl.load_workbook(path)
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}
    return {sheet.title: [row for row in sheet.values if any(cell is not None for cell in row)] for sheet in book}


def test_exports_open_with_every_value_and_no_formula(convert, tmp_path):
    run = Run([Record("=1+1", TEXT, "She takes 50 µg."), Record("007", "@once she fell.")], Settings("lead"))
    list(run.steps())
    study = answered(invented_study(1, ["=1+1", "+44 20"]), lambda *_: 3)
    study.raters[0].queue[0].answers["comment"] = f"-2 is low. {TEXT}"
    written = {
        "corpus.xlsx": corpus_exports.to_xlsx(run.summary, run.outcomes),
        "study.xlsx": study_exports.to_xlsx(Results(study)),
        "corpus rows.csv": b"".join(corpus_exports.csv_lines(run.summary, run.outcomes)),
        "study rows.csv": study_exports.to_csv(Results(study)),
    }
    for name, content in written.items():
        (tmp_path / name).write_bytes(content)
    files = [tmp_path / name for name in written]
    # The import dialog reads the byte order mark and proposes these; the command line must be told.
    opened_files = *convert("xlsx", *files[:2]), *convert("xlsx", *files[2:], options=["--infilter=CSV:44,34,76"])
    for ours, theirs in zip(files, opened_files, strict=True):
        if ours.suffix == ".xlsx":
            before, after = cells(ours), cells(theirs)
            assert list(before) == list(after)
            assert all(after[name] == [pytest.approx(row) for row in rows] for name, rows in before.items())
        else:
            (opened,) = cells(theirs).values()
            text = io.StringIO(ours.read_text("utf-8-sig"))
            for row, given in zip(opened, csv.reader(text, quoting=csv.QUOTE_NONNUMERIC), strict=True):
                wanted = [cell for cell in given if cell not in ("", "007")]  # no CSV can keep that from being 7
                assert [cell for cell in row if cell not in (None, "007", 7)] == pytest.approx(wanted)
