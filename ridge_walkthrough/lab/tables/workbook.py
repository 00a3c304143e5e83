"""Workbooks (xlsx, xls, xlsb and ods): from bytes to the rows of one sheet.

A few kilobytes can stand for gigabytes of cells, so this runs in a worker, whose memory is capped.
"""

import csv
import io
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from ridge_walkthrough.lab.tables.limits import TOO_MANY_CELLS, TableError, check_cells
from ridge_walkthrough.lab.tables.remarks import Remarks, quote

Parsed = TypeVar("Parsed")

STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
LONGEST_CELL = csv.field_size_limit()  # as in a text file


def sheet_rows(data: bytes, choices: Mapping[str, str]) -> tuple[list[list[Any]], Remarks]:
    """Return the cells of the chosen sheet from A1, and what there is to say about the choice."""
    remarks = Remarks(choices)
    sheet = _choose_sheet(_parse(CalamineWorkbook.from_filelike, io.BytesIO(data)), remarks)
    last_row, last_column = sheet.end or (0, 0)
    check_cells((last_row + 1) * (last_column + 1))
    remarks.notes.append(f"Read the sheet {quote(sheet.name)}.")
    rows = _parse(sheet.to_python, skip_empty_area=False)
    for line, row in enumerate(rows, 1):
        if any(type(cell) is str and len(cell) > LONGEST_CELL for cell in row):
            raise TableError(f"Row {line} has a cell of over {LONGEST_CELL:,} characters. Shorten or delete it.")
    return rows, remarks


def as_text(cell: object) -> str:
    """Write a cell as a CSV file would hold it."""
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _parse(step: Callable[..., Parsed], *arguments: Any, **options: Any) -> Parsed:
    """Call the parser. Only its own errors are blamed on the file."""
    try:
        return step(*arguments, **options)
    except PasswordError:
        raise TableError("This workbook has a password. Save a copy without one.") from None
    except (MemoryError, KeyboardInterrupt):
        raise
    except BaseException as error:  # its panics aren't Exceptions
        if str(error).startswith("Cell limit"):
            raise TableError(TOO_MANY_CELLS) from None
        raise TableError(
            "This file is a damaged or password-protected workbook, or an archive of another kind. Unpack it, or open "
            "it in a spreadsheet and save the table as xlsx or CSV."
        ) from error


def _choose_sheet(book: CalamineWorkbook, remarks: Remarks) -> CalamineSheet:
    """Take the first visible sheet with a fair share of the numbers, which passes over covers and notes."""
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    tabs.sort(key=lambda tab: tab.visible != SheetVisibleEnum.Visible)
    sheets = {tab.name: _parse(book.get_sheet_by_name, tab.name, load_merged_cells=False) for tab in tabs}
    sheets = {name: sheet for name, sheet in sheets.items() if sheet.height}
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
    rows = _parse(sheet.to_python, nrows=50)
    return sum(str(cell).lstrip("-")[:1].isdigit() for row in rows for cell in row[:20])
