"""Workbooks: sheets, typed cells, and files that inflate."""

import datetime
import io
import zipfile

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

from ridge_walkthrough.lab import TableError, read, read_table

ROWS = [["x", "kind", "y"], [1.234, "a", 2], [2.345, "b", None], [3.456, "a", 5]]
TABLE = read_table(b"x,kind,y\n1.234,a,2\n2.345,b,\n3.456,a,5\n", "clean.csv")
SHEET, STRINGS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def handmade(rows, strings="<sst/>"):
    """Make a workbook from the XML of its rows and shared strings."""
    with zipfile.ZipFile(io.BytesIO(workbook(Data=ROWS))) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    parts |= {SHEET: f"<worksheet><sheetData>{rows}</sheetData></worksheet>", STRINGS: strings}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_table_at_b3_under_a_title():
    data = workbook(Data=[["Results"], [], *([None, *row] for row in ROWS)])
    assert_frame_equal(read_table(data, "wrong extension.csv"), TABLE)


def test_cover_and_hidden_sheets_are_passed_over_but_can_be_chosen():
    data = workbook(Hidden=ROWS * 3, Notes=[["About"], ["A survey"]], Empty=[], Data=ROWS, More=[["z"], [7], [9]])
    assert_frame_equal(read_table(data, "a.xlsx"), TABLE)
    (question,) = read(data, "a.xlsx").questions
    assert (question.options, question.chosen) == (("Notes", "Data", "More", "Hidden"), "Data")
    assert read(data, "a.xlsx", {"sheet": "More"}).table["z"].tolist() == [7, 9]


def test_stray_word_is_named_by_its_row_in_the_sheet():
    with pytest.raises(TableError, match=r"Column “y”.*“oops” in row 7"):
        read_table(workbook(Data=[[], [], *ROWS, [4, "b", "oops"]]), "a.xlsx")


def test_decimal_commas_in_text_leave_true_numbers_alone():
    table = read_table(workbook(Data=[["x", "y"], [1.234, "0,5"], ["2,5", "1,25"], [3.456, 7]]), "a.xlsx")
    assert table.to_dict("list") == {"x": [1.234, 2.5, 3.456], "y": [0.5, 1.25, 7]}


def test_dates_booleans_errors_and_numbered_names():
    rows = [["day", "ok", "y", 2020], [datetime.date(2024, 1, 2), True, "#N/A", 1], [None, False, 3, 4]]
    table = read_table(workbook(Data=rows), "a.xlsx").fillna({"day": "", "y": -1})
    assert table.to_dict("list") == {"day": ["2024-01-02", ""], "ok": ["TRUE", "FALSE"], "y": [-1, 3], "2020": [1, 4]}


def test_cells_without_addresses_and_far_formatting_are_fine():
    rows = "".join(f"<row><c><v>{x}</v></c><c><v>{y}</v></c></row>" for x, y in [(5, 1), (2, 7)])
    assert read_table(handmade(rows), "a.xlsx").to_numpy().tolist() == [[5, 1], [2, 7]]
    rows = '<row r="1"><c r="A1"><v>4</v></c></row><row r="999999"><c r="XFD999999" s="0"/></row>'
    assert read_table(handmade(rows), "a.xlsx").to_numpy().tolist() == [[4]]


CORNER = '<row r="1"><c r="A1"><v>1</v></c></row>'
INFLATING = {
    "far cell": lambda: handmade(CORNER + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "far cell, respelled": lambda: handmade(CORNER + "<row><x:c s='0' r='xfd1048576'><x:v>1</x:v></x:c></row>"),
    "far row": lambda: handmade(CORNER + '<row r="1048576">' + "<c><v>1</v></c>" * 5000 + "</row>"),
    "huge strings": lambda: handmade(CORNER, "<sst><si><t>" + "a" * 70_000_000 + "</t></si></sst>"),
    "claimed strings": lambda: handmade(CORNER, '<sst uniqueCount="99999999999"></sst>'),
    "repeated string": lambda: handmade(
        '<row><c t="s"><v>0</v></c></row>' * 20_000, "<sst><si><t>" + "a" * 1_000_000 + "</t></si></sst>"
    ),
}


@pytest.mark.parametrize("name", INFLATING)
def test_inflating_workbook_is_refused_before_it_is_parsed(name, monkeypatch):
    monkeypatch.setattr("ridge_walkthrough.lab.tables.workbook.CalamineWorkbook", None)
    with pytest.raises(TableError, match=r"too large once unpacked|5 million cells"):
        read(INFLATING[name](), "a.xlsx")


def test_zip_bomb_is_refused():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "")
        with archive.open(SHEET, "w") as part:
            for _ in range(301):
                part.write(b" " * 2**20)
    with pytest.raises(TableError, match="too large once unpacked"):
        read(saved.getvalue(), "a.xlsx")


def test_damaged_empty_and_other_archives():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", "a,b\n1,2\n")
    cases = {"damaged": workbook(Data=ROWS)[:900], "is empty": workbook(Data=[]), "isn't an xlsx": saved.getvalue()}
    for cause, data in cases.items():
        with pytest.raises(TableError, match=cause):
            read(data, "a.xlsx")
