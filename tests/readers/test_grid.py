import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizers.errors import InputError
from summarizers.text.readers.grid import GridCell, row_texts


def lines(*rows, header_rows=0):
    return list(row_texts([[c if isinstance(c, GridCell) else GridCell(c) for c in row] for row in rows], header_rows))


def test_a_tall_cell_is_in_each_of_its_rows():
    assert lines(["Drug", "Action"], ["Digoxin", GridCell("Withhold", down=2)], ["Diltiazem"], ["Senna", "Give"]) == [
        "Drug: Digoxin; Action: Withhold",
        "Drug: Diltiazem; Action: Withhold",
        "Drug: Senna; Action: Give",
    ]


def test_a_header_in_tiers_names_each_column_in_full():
    header = [GridCell("Eye", down=2), GridCell("Pressure", across=2)], ["Before", "After"]
    assert lines(*header, ["Left", "28", "16"], ["Right", GridCell("Not taken", across=2)]) == [
        "Eye: Left; Pressure Before: 28; Pressure After: 16",
        "Eye: Right; Pressure Before / Pressure After: Not taken",
    ]


def test_a_row_across_the_table_heads_the_rows_under_it():
    rows = (
        ["Drug", "Dose"],
        [GridCell("New", across=2)],
        ["Senna", "15 mg"],
        [GridCell("Ceased", across=2)],
        ["Iron", "200 mg"],
    )
    assert lines(*rows) == ["New: Drug: Senna; Dose: 15 mg", "Ceased: Drug: Iron; Dose: 200 mg"]


def test_a_remark_across_the_table_heads_nothing():
    rows = ["Drug", "Dose"], ["Digoxin", "125 mcg"], [GridCell("Omit if pulse is slow", across=2)], ["Senna", "15 mg"]
    assert lines(*rows) == ["Drug: Digoxin; Dose: 125 mcg", "Omit if pulse is slow", "Drug: Senna; Dose: 15 mg"]


def test_a_box_stays_with_what_it_answers():
    assert lines(["", "Yes", "No"], ["Fits", "☐", "☒"]) == ["Fits; ☐ Yes; ☒ No"]
    assert lines(["☐", "Fits", "☒", "Gout"], ["Asthma", "☐"]) == ["☐ Fits; ☒ Gout", "Asthma: ☐"]
    assert lines(["Smoker?", "☐ Yes", "☒ No"]) == ["Smoker? ☐ Yes; ☒ No"]


def test_an_empty_column_keeps_its_name():
    assert lines(["Drug", "Dose"], ["Senna", ""]) == ["Drug: Senna", "Dose: ____"]


def test_merging_cannot_multiply_a_table_past_the_limit():
    with pytest.raises(InputError, match="limit"):
        lines([GridCell("long " * 20_000, down=100), "a"], *[["b"]] * 99)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3), st.booleans()), max_size=4), max_size=6))
def test_no_cell_is_lost_however_cells_are_merged(shape):
    names = (f"w{first}{second}" for first in "abcdef" for second in "abcd")
    rows = [[GridCell(next(names), *span) for span in row] for row in shape]
    text = " ".join(row_texts(rows))
    assert [cell.text for row in rows for cell in row if cell.text not in text] == []
