import csv
import io
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.text.readers import ColumnsNeeded, Record, Skipped, list_columns, read_rows

EXPECTED = [Record("1", "Cough, no fever.", "Cough."), Record("2", "Rash; itchy.", "Rash.")]


@pytest.mark.parametrize(
    "content",
    [
        'id,source,reference\n1,"Cough, no fever.",Cough.\n2,Rash; itchy.,Rash.',
        'ID;Text ;Summary\r\n1;Cough, no fever.;Cough.\r\n;;\r\n2;"Rash; itchy.";Rash.\r\n',
        "\ufeffid\tnote_text\ttarget\n1\tCough, no fever.\tCough.\n\n2\tRash; itchy.\tRash.\n",
        'Ward 3, spring\n\nsummary, id, text,\nCough., 1, "Cough, no fever.",\nRash., 2, Rash; itchy.,',
        "sep=|\nid|text|summary\n1|Cough, no fever.|Cough.\n2|Rash; itchy.|Rash.",
        'Source,clinic\nid,text,summary\n1,"Cough, no fever.",Cough.\n2,Rash; itchy.,Rash.',
    ],
)
def test_a_table_as_people_save_it(read_all, content):
    assert read_all("a.csv", content) == EXPECTED


def test_the_data_sheet_is_found_under_a_title(read_all):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["These notes explain the next sheet at some length."])
    sheet = book.create_sheet()
    for row in (["Ward 3"], [], [None, "Id", "Text", "Summary"]):
        sheet.append(row)
    for record in EXPECTED:
        sheet.append([None, float(record.id), record.source, record.reference])
    sheet.append([None, 3, "#N/A"])
    book.save(data)
    assert read_all("a.xlsx", data.getvalue()) == [*EXPECTED, Skipped("3", "The record has no text.")]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(read_all, indent):
    rows = [{"id": int(record.id), "Source": record.source, "reference": record.reference} for record in EXPECTED]
    assert read_all("a.json", json.dumps(rows, indent=indent)) == EXPECTED


def test_a_row_without_text_is_skipped_and_keys_may_vary(read_all):
    lines = '{"source": null}\n{"source": ["One.", "Two."]}\n{"source": "Three.", "reference": "3"}'
    assert read_all("a.jsonl", lines) == [
        Skipped("a.jsonl:1", "The record has no text."),
        Record("a.jsonl:2", "One.\nTwo."),
        Record("a.jsonl:3", "Three.", "3"),
    ]


def test_unknown_columns_are_asked_for(read_all):
    table = "kind,wording,short,Bot\nnote,Cough for a week.,Cough.,A cough.\n"
    with pytest.raises(ColumnsNeeded) as caught:
        read_all("a.csv", table)
    assert (
        list(caught.value.columns)
        == list_columns("a.csv", io.BytesIO(table.encode()))
        == ["kind", "wording", "short", "Bot"]
    )
    chosen = read_all("a.csv", table, source="WORDING", reference="short", id="kind", others=("Bot",))
    assert chosen == [Record("note", "Cough for a week.", "Cough.", others={"Bot": "A cough."})]


@pytest.mark.parametrize(
    ("content", "columns", "cause"),
    [
        ('id,text\n1,"Cough\n2,Rash\n', {}, "quotation mark"),
        ("id,text\n1,Rash\n2,Cough, no fever\n", {}, "Row 3"),
        ("id,text\n1,Rash\n", {"reference": "gist"}, "no column 'gist'"),
    ],
)
def test_an_ambiguous_table_is_refused(refusal, content, columns, cause):
    assert cause in refusal("a.csv", content, **columns)


@pytest.mark.parametrize(
    ("row", "summary", "title"),
    [
        ({"source": "S", "reference": "R"}, ("S", "R"), ("S", "R")),
        ({"source": "S", "reference": "R", "title": "T"}, ("S", "R"), ("S", "T")),
        ({"article": "S", "abstract": "A", "title": "T"}, ("S", "A"), ("A", "T")),
        (
            {"Source": "BMJ", "Abstract": "A trial of rest.", "Title": "T"},
            ("A trial of rest.", None),
            ("A trial of rest.", "T"),
        ),
    ],
)
def test_text_and_reference_by_task(read_one, row, summary, title):
    record = read_one("a.jsonl", json.dumps(row))
    assert (record.for_task("summary"), record.for_task("title")) == (summary, title)


CELLS = st.text('ab ,;\t|"\né', max_size=12).map(lambda text: f"x{text}x")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_written_rows_come_back(rows, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("source", "claim"), *rows])
    found = read_rows("a.csv", io.BytesIO(text.getvalue().encode()))
    assert [(row["source"], row["claim"]) for row in found] == rows
