import csv
import io
import json
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import assume, given, settings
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
    *records, empty = read_all("a.xlsx", data.getvalue())
    assert [replace(record, left_out=()) for record in records] == EXPECTED
    assert empty == Skipped("3", "The record has no text.")


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array(read_all, indent):
    rows = [{"id": int(record.id), "Source": record.source, "reference": record.reference} for record in EXPECTED]
    assert read_all("a.json", json.dumps(rows, indent=indent)) == EXPECTED


def test_json_copied_from_a_chat(read_one):
    assert read_one("a.json", '```json\n[{"text": "Cough."}]\n```\n').source == "Cough."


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
    # With no ids to go by, a tab between quotes can't be told from one between two stray quotes.
    assume(separator != "\t" or not any("\t" in cell for row in rows for cell in row))
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("source", "claim"), *rows])
    found = read_rows("a.csv", io.BytesIO(text.getvalue().encode()))
    assert [(row["source"], row["claim"]) for row in found] == rows


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "prose",
    ["Seen at home, alone, and well.\n" * 80, "BP 120; HR 70; afebrile\nSummary\nPlan, report | text\n" * 20],
)
def test_the_header_gives_the_separator_whatever_the_cells_hold(read_all, separator, prose):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("Nr", "Verlauf", "Kurz"), (1, prose, "Well."), (2, prose, "")])
    assert list_columns("a.csv", io.BytesIO(text.getvalue().encode())) == ["Nr", "Verlauf", "Kurz"]
    assert [record.source for record in read_all("a.csv", text.getvalue(), source="Verlauf")] == [prose.strip()] * 2


def test_one_column_may_hold_any_separator(read_all):
    found = read_all("a.csv", 'note\nCough; no fever.\n"Rash, itchy."\nBetter; home.\n')
    assert [record.source for record in found] == ["Cough; no fever.", "Rash, itchy.", "Better; home."]


@pytest.mark.parametrize(
    ("rows", "sources"),
    [
        ('7\t"My knee hurts\n8\tWell.\n9\tA scar of 2"\n', ['"My knee hurts', "Well.", 'A scar of 2"']),
        ('Ann\t"My knee hurts\nBo\tA scar of 2"\n', ['"My knee hurts', 'A scar of 2"']),
        ('7\t"Woozy" on standing.\n8\tA 3" cut.\n', ['"Woozy" on standing.', 'A 3" cut.']),
        ('7\t"Cough.\n\nShe said ""better""."\n8\t"Woozy" now.\n', ['Cough.\n\nShe said "better".', '"Woozy" now.']),
        ('7\t"Bloods:\nNa\t131\nHbA1c\t52"\n8\t"a\tb"\n', ["Bloods:\nNa\t131\nHbA1c\t52", "a\tb"]),
    ],
)
def test_quotes_in_tab_separated_rows(read_all, rows, sources):
    assert [record.source for record in read_all("a.tsv", f"id\ttext\n{rows}")] == sources


@settings(derandomize=True, deadline=None)
@given(st.lists(st.from_regex(r'"?[a-c]( "?[a-c]"?){0,3}"?', fullmatch=True), min_size=1, max_size=6))
def test_stray_quotes_never_join_two_patients(read_all, texts):
    texts = [text.replace('""', '"') for text in texts]
    found = read_all("a.tsv", "id\ttext\n" + "".join(f"P{n}\t{text}\n" for n, text in enumerate(texts)))
    assert [record.source.strip('"') for record in found] == [text.strip('"') for text in texts]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", 'id,text\n7,"My knee hurts\n8,Well.\n9,A scar of 2"\n', "quotation mark"),
        ("a.tsv", 'id\ttext\n7\t"There is no\nfracture', "quotation mark"),
        ("a.tsv", 'id\ttext\n7\t"My knee\nhurts\n8\tA scar of 2"\n', "line 2"),
        ("a.tsv", "id\ttext\n7\tThere is no\nfracture.\n8\tWell.\n", "Row 3 has only one cell"),
        ("a.json", '[{"text": "Cough."}, {"text": "Rash."}', "cut short"),
    ],
)
def test_rows_that_may_be_joined_or_cut_are_refused(refusal, name, content, cause):
    assert cause in refusal(name, content)


@pytest.mark.parametrize("name", ["sheet.txt", "-"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "layout",
    [
        "id\ttext\r\n1\t{}\r\n2\t{}\r\n",
        "id,text\n1,{}\n2,{}\n",
        "MRN\tDate\tNote\n1\t3 May\t{}\n2\t4 May\t{}\n",
        "PT\tTI\tID\tAB\tUT\nJ\tKnees\tPAIN\t{}\tWOS:1\t\nJ\tHips\tPAIN\t{}\tWOS:2\t\n",
    ],
)
def test_a_table_in_a_text_file(read_all, name, encoding, layout):
    texts = ["Her knee was drained and felt much better.", "His hip still hurts on the stairs."]
    found = read_all(name, layout.format(*texts).encode(encoding))
    assert [record.source for record in found] == texts
    assert len({record.id for record in found}) == 2


@pytest.mark.parametrize(
    "note",
    [
        "Test\tResult\tReference\tNote\nK\t6.1\t3.5-5.0\thigh\nNa\t139\t135-145\t\n",
        "Drug\tDose\tNote\nApixaban\t5 mg\tTake it twice a day with water.\n",
        "Name:\tJo Poe\nHistory:\tShe fell on the stairs two days ago.\nPlan:\tAn X-ray of the wrist is booked.\n",
        "Date\tEntry\n03/05\tShe slept well and ate all her meals.\n04/05\tShe walked to the garden on her own.\n",
        "Two moles were removed.\n\nID\tFindings\nA1\tA benign naevus with clear margins all round.\n",
        "Findings, summary\nThe lungs are clear.\n",
    ],
)
def test_a_note_with_rows_in_it_is_one_document(read_one, note):
    assert read_one("note.txt", note).source == note


def test_json_rows_inside_a_wrapper_and_a_text_that_is_an_object(read_all):
    first, second = read_all("a.json", '{"count": 2,\n"data": [{"text": "Cough."}, {"text": {"en": "Rash."}}]}')
    assert first.source == "Cough."
    assert "nested JSON" in second.reason


def test_a_column_that_was_not_read_is_named(read_one):
    record = read_one("a.csv", "id,ward,report,addendum\n1,7B,The wrist is intact.,Scaphoid fracture.")
    assert [(part.kind, part.text) for part in record.left_out] == [("other columns", "addendum")]
