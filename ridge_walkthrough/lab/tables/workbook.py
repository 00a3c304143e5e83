"""Excel workbooks: from bytes to the grid of one sheet."""

import io

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ridge_walkthrough.lab.tables.grid import Grid, make_grid
from ridge_walkthrough.lab.tables.limits import TableError
from ridge_walkthrough.lab.tables.remarks import Remarks, quote
from ridge_walkthrough.lab.tables.workbook_size import check_workbook


def sheet_grid(data: bytes, remarks: Remarks) -> Grid:
    """Open a workbook and return the cells of the chosen sheet."""
    try:
        check_workbook(data)
        sheet = _choose_sheet(CalamineWorkbook.from_filelike(io.BytesIO(data)), remarks)
        rows = sheet.to_python(skip_empty_area=False)
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # damage shows as many kinds of error, and the parser's panics aren't Exceptions
        raise TableError("This workbook is damaged. Open it in a spreadsheet and save it as xlsx or CSV.") from error
    remarks.notes.append(f"Read the sheet {quote(sheet.name)}.")
    stored = np.fromiter((type(cell) is float for row in rows for cell in row), bool)
    return make_grid(((line, list(map(_text, row))) for line, row in enumerate(rows, 1)), "", stored)


def _choose_sheet(book: CalamineWorkbook, remarks: Remarks) -> CalamineSheet:
    """Take the first visible sheet with a fair share of the numbers, which passes over covers and notes."""
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    tabs.sort(key=lambda tab: tab.visible != SheetVisibleEnum.Visible)
    sheets = {
        tab.name: sheet for tab in tabs if (sheet := book.get_sheet_by_name(tab.name, load_merged_cells=False)).height
    }
    if not sheets:
        raise TableError("Every sheet of this workbook is empty. Choose a file with a header and rows of data.")
    if len(sheets) == 1:
        return next(iter(sheets.values()))
    visible = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible and tab.name in sheets]
    numbers = {name: _count_numbers(sheets[name]) for name in visible or sheets}
    likely = next(name for name in numbers if 4 * numbers[name] >= max(numbers.values()))
    why = f"The workbook has {len(sheets)} sheets with something in them. Which one holds the table?"
    return sheets[remarks.ask("sheet", why, sheets, likely)]


def _count_numbers(sheet: CalamineSheet) -> int:
    return sum(str(cell).lstrip("-")[:1].isdigit() for row in sheet.to_python(nrows=50) for cell in row[:20])


def _text(cell: object) -> str:
    """Write a cell as a CSV file would hold it."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)
