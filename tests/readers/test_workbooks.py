import io
from datetime import datetime

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font

from summarizers.errors import InputError
from summarizers.text.readers import Columns, LeftOut, Record, list_columns, list_sheets, read_rows


def sheet_of(*rows):
    sheet = openpyxl.Workbook().active
    for row in (("id", "text"), *rows):
        sheet.append(row)
    return sheet


def saved(sheet):
    data = io.BytesIO()
    sheet.parent.save(data)
    return data.getvalue()


def run(text, **font):
    return TextBlock(InlineFont(**font), text)


def test_rich_text(read_one):
    text = CellRichText(
        *("WBC 3 x 10", run("9", vertAlign="superscript"), "/L\nFentanyl ", run("50", strike=True), "25 "),
        *(run("m", rFont="Symbol"), "g; O", run("2", vertAlign="subscript", strike=False)),
    )
    record = read_one("a.xlsx", saved(sheet_of((1, text))))
    assert record.source == "WBC 3 x 10^9/L\nFentanyl 25 μg; O2"
    assert record.left_out == (LeftOut("struck-out text", "50"),)


def test_a_fraction_and_a_sign_made_with_fonts(read_one):
    half = (run("1", vertAlign="superscript"), "/", run("2", vertAlign="subscript"))
    text = CellRichText("Give 1", *half, " tablets if K ", run(">", u="single"), " 4")
    assert read_one("a.xlsx", saved(sheet_of((1, text)))).source == "Give 1 1/2 tablets if K ≥ 4"


def test_a_comment_on_the_text_is_listed(read_one):
    sheet = sheet_of((1, "Cough."))
    sheet["B2"].comment = Comment("Since when?", "Al")
    assert read_one("a.xlsx", saved(sheet)).left_out == (LeftOut("comment", "Since when?"),)


def test_struck_and_hidden_rows_are_skipped_by_name(read_all):
    sheet = sheet_of((1, "Wrong patient."), (2, "Filtered out."), (3, "Cough."))
    sheet["A2"].font = sheet["B2"].font = Font(strike=True)
    sheet.row_dimensions[3].hidden = True
    struck, hidden, seen = read_all("a.xlsx", saved(sheet))
    assert (struck.id, hidden.id, seen) == ("1", "2", Record("3", "Cough."))
    assert "struck out" in struck.reason
    assert "hidden" in hidden.reason
    with pytest.raises(InputError, match="Row 1: Its text is struck out"):
        list(read_rows("a.xlsx", io.BytesIO(saved(sheet))))


def test_a_visible_column_wins_over_a_hidden_one(read_one):
    sheet = sheet_of((1, "An old draft, and a long one.", "Cough."))
    sheet["C1"] = "note"
    sheet.column_dimensions["B"].hidden = True
    assert read_one("a.xlsx", saved(sheet)).source == "Cough."


def test_a_merged_cell_belongs_to_each_of_its_rows(read_all):
    sheet = sheet_of(("Bed 4", "Cough."), (None, "Better."), ("Bed 5", "Rash."), (), (None, "Fever."))
    for cells in ("A2:A3", "A4:A5", "B4:B5"):
        sheet.merge_cells(cells)
    found = [(record.id, record.source) for record in read_all("a.xlsx", saved(sheet))]
    assert found == [("Bed 4", "Cough."), ("Bed 4", "Better."), ("Bed 5", "Rash."), ("a.xlsx:4", "Fever.")]


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.5, "# ?/?", "1/2"),
        (1.25, "# ??/??", "1 1/4"),
        (0.075, "0.0%", "7.5%"),
        (417, "000000", "000417"),
        (2.5, '0.00" mg"', "2.50 mg"),
        (-1234.5, "#,##0", "-1,235"),
        (0.1 + 0.2, "General", "0.3"),
        (datetime(2024, 3, 9), "dd/mm/yyyy", "2024-03-09"),
        (datetime(2024, 3, 9, 14, 30), "dd/mm/yyyy hh:mm", "2024-03-09 14:30"),
    ],
)
def test_a_number_is_read_as_it_shows(read_one, value, number_format, shown):
    sheet = sheet_of((value, "Cough."))
    sheet["A2"].number_format = number_format
    assert read_one("a.xlsx", saved(sheet)).id == shown


@pytest.fixture(scope="module")
def wards():
    sheet = sheet_of((1, "Cough."))
    sheet.title = "East"
    for title in ("West", "Old"):
        other = sheet.parent.create_sheet(title)
        other.append(["note"])
        other.append([f"Rash in {title}."])
    other.sheet_state = "hidden"
    sheet.parent.create_sheet("Blank")
    return saved(sheet)


def test_the_other_sheets_are_mentioned(read_one, wards):
    assert read_one("a.xlsx", wards).left_out == (
        LeftOut("other sheet", '"West" was not read; this record is from "East".'),
        LeftOut("other sheet", '"Old" (hidden) was not read; this record is from "East".'),
    )


def test_a_sheet_can_be_chosen(read_all, refusal, wards):
    assert list_sheets("a.xlsx", io.BytesIO(wards)) == ["East", "West", "Old"]
    assert list_sheets("a.csv", io.BytesIO(b"text\nCough.")) == []
    assert list_columns("a.xlsx", io.BytesIO(wards), Columns(sheet="West")) == ["note"]
    assert [record.source for record in read_all("a.xlsx", wards, sheet="west")] == ["Rash in West."]
    assert 'Its sheets are: "East", "West", "Old" (hidden).' in refusal("a.xlsx", wards, sheet="North")
