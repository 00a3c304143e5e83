"""Workbooks: sheets, typed cells, and files that inflate."""

import datetime
import io
import zipfile

import numpy as np
import openpyxl
import pytest
import xlwt
from pandas.testing import assert_frame_equal

from ridge_walkthrough.lab import TableError, read, read_table
from ridge_walkthrough.lab.tables.workbook import sheet_rows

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
INLINE = '<row><c t="inlineStr"><is><t>{}</t></is></c></row>'
INFLATING = {
    "far cell": lambda: handmade(CORNER + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "far row": lambda: handmade(CORNER + '<row r="1048576">' + "<c><v>1</v></c>" * 90 + "</row>"),
    "huge inline string": lambda: handmade(CORNER + INLINE.format("a" * 120_000_000)),
    "long string": lambda: handmade(CORNER + INLINE.format("a" * 200_000)),
    "repeated string": lambda: handmade(
        '<row><c t="s"><v>0</v></c></row>' * 20_000, "<sst><si><t>" + "a" * 100_000 + "</t></si></sst>"
    ),
}


@pytest.mark.parametrize("name", INFLATING)
def test_an_inflating_workbook_is_refused_and_never_opened_in_this_process(name, monkeypatch):
    monkeypatch.setattr("ridge_walkthrough.lab.worker.MAX_MEMORY", 200 * 2**20)
    monkeypatch.setattr("ridge_walkthrough.lab.tables.workbook.CalamineWorkbook", None)
    with pytest.raises(TableError, match=r"MB of memory|11 million cells|characters"):
        read(INFLATING[name](), "a.xlsx")


def test_damaged_empty_and_other_archives():
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as archive:
        archive.writestr("table.csv", "a,b\n1,2\n")
    cases = {"damaged": workbook(Data=ROWS)[:900], "is empty": workbook(Data=[]), "archive": saved.getvalue()}
    for cause, data in cases.items():
        with pytest.raises(TableError, match=cause):
            read(data, "a.xlsx")


def test_our_own_mistakes_are_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setattr("ridge_walkthrough.lab.tables.workbook._count_numbers", lambda sheet: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sheet_rows(workbook(One=ROWS, Two=ROWS), {})


def test_xls_and_ods_read_like_xlsx():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for (row, column), cell in np.ndenumerate(np.array(ROWS, object)):
        sheet.write(row, column, cell)
    book.save(xls := io.BytesIO())
    TABLE.to_excel(ods := io.BytesIO(), engine="odf", index=False)
    for saved in (xls, ods):
        assert_frame_equal(read_table(saved.getvalue(), "a"), TABLE)


def test_percentages_are_the_same_in_a_workbook_and_pasted_from_it():
    book = openpyxl.Workbook()
    for row in [["rate", "y"], [0.12, 1], [0.075, 3], [1.231, 2]]:
        book.active.append(row)
        book.active.cell(book.active.max_row, 1).number_format = "0.0%"
    book.save(saved := io.BytesIO())
    pasted = read_table(b"rate\ty\n12%\t1\n7.5%\t3\n123.1%\t2\n", "pasted")
    assert_frame_equal(read_table(saved.getvalue(), "a.xlsx"), pasted, check_exact=True)
