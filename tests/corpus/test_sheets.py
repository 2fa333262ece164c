import io
import tempfile

import openpyxl
import pytest
from openpyxl.utils.escape import unescape

from summarizers.export import sheets
from summarizers.export.sheets import to_csv, to_xlsx


def reopened(rows):
    return openpyxl.load_workbook(io.BytesIO(to_xlsx({"Rows": rows})))


@pytest.mark.parametrize(
    "text",
    ["=1+1", "{=1+1}", "#N/A", "007", "https://a.example", "<r>a</r>", " <b> & 'μg' ", "a\r\nb", "\x00\x1b\uffff"],
)
def test_text_comes_back_as_the_same_text(text):
    cell = reopened([{"text": text}])["Rows"]["A2"]
    assert (cell.data_type, unescape(cell.value), cell.hyperlink) == ("s", text, None)


def test_what_a_cell_cannot_hold_is_spelt_out():
    rows = [{"half an emoji": "\ud83d", "no number": float("nan"), "like an escape": "_x0041_"}]
    assert list(reopened(rows)["Rows"].values)[1] == ("\\ud83d", "nan", "_x0041_")


def test_other_cells_keep_their_type():
    assert list(reopened([{"a": 1.5, "b": None, "c": True, "d": 0}])["Rows"].values)[1] == (1.5, None, True, 0)


@pytest.mark.parametrize("text", ["word " * 10_000, "😀" * 20_000], ids=["words", "emoji"])
def test_a_long_cell_continues_below(text):
    _, *lines, last = reopened([{"id": 1, "text": text}, {"id": 2, "text": "Short."}])["Rows"].values
    assert "".join(piece.removesuffix(sheets.CONTINUED) for _, piece in lines) == text
    assert max(len(piece.encode("utf-16-le")) // 2 for _, piece in lines) <= sheets.MOST_CHARACTERS
    assert last == (2, "Short.")


def test_a_full_sheet_continues_on_the_next(monkeypatch):
    monkeypatch.setattr(sheets, "MOST_ROWS", 3)
    pages = {sheet.title: [n for (n,) in sheet.values] for sheet in reopened({"n": n} for n in range(5))}
    assert pages == {"Rows": ["n", 0, 1], "Rows 2": ["n", 2, 3], "Rows 3": ["n", 4]}


def test_needs_no_temporary_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    assert reopened([{"text": "Private."}])["Rows"]["A2"].value == "Private."


def test_csv_disarms_formulas_in_names_and_cells():
    assert to_csv([{"=name": "=1+1", "n": -1}]).decode("utf-8-sig") == '"\'=name","n"\r\n"\'=1+1",-1\r\n'
