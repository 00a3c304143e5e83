"""Read an uploaded or pasted table."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import pandas as pd

from ridge_walkthrough.lab.tables.delimited import text_grid
from ridge_walkthrough.lab.tables.limits import MAX_BYTES, TableError
from ridge_walkthrough.lab.tables.outline import find_table
from ridge_walkthrough.lab.tables.remarks import Question, Remarks, count, quote
from ridge_walkthrough.lab.tables.values import make_table
from ridge_walkthrough.lab.tables.workbook import sheet_grid

NO_CHOICES: Mapping[str, str] = MappingProxyType({})
OTHER_FORMATS = {
    (b"\xd0\xcf\x11\xe0",): "an old (xls) or password-protected workbook",
    (b"%PDF",): "a PDF document",
    (b"\x1f\x8b",): "a compressed file",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"): "a web page or XML",
    (b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"): "JSON",
}


@dataclass(frozen=True)
class Reading:
    """A table, what was done to read it, and the points on which the file is ambiguous."""

    table: pd.DataFrame
    notes: tuple[str, ...]
    questions: tuple[Question, ...]


def read(data: bytes, filename: str, choices: Mapping[str, str] = NO_CHOICES) -> Reading:
    """Read a CSV, TSV or xlsx file, taking the likely option for each question that `choices` doesn't answer."""
    remarks = Remarks(choices)
    table = _read(data, filename, remarks)
    return Reading(table, tuple(remarks.notes), tuple(remarks.questions))


def read_table(data: bytes, filename: str, *, choices: Mapping[str, str] = NO_CHOICES) -> pd.DataFrame:
    """Return just the table. Where a guess could give wrong numbers, raise TableError and say how to choose."""
    remarks = Remarks(choices)
    table = _read(data, filename, remarks)
    if remarks.guesses:
        whys = " ".join(question.why for question in remarks.guesses)
        first = remarks.guesses[0]
        answers = " or ".join(repr({first.key: option}) for option in first.options)
        raise TableError(f"{whys} Correct the file, or pass choices={answers}.")
    return table


def _read(data: bytes, filename: str, remarks: Remarks) -> pd.DataFrame:
    """Go by the content, because a file's extension is often wrong."""
    if len(data) > MAX_BYTES:
        raise TableError(f"{quote(filename)} is over the limit of {MAX_BYTES // 2**20} MB. Keep fewer rows or columns.")
    for starts, kind in OTHER_FORMATS.items():
        if data.startswith(starts):
            raise TableError(f"{quote(filename)} is {kind}. Save the table as CSV, or as xlsx without a password.")
    grid = sheet_grid(data, remarks) if data.startswith(b"PK\x03\x04") else text_grid(data, remarks)
    try:
        table = make_table(grid, find_table(grid, remarks), remarks)
    except TableError as error:
        if grid.separator:
            raise
        raise TableError(f"{remarks.notes[0]} {error}") from None  # say which sheet
    remarks.notes.append(f"The table has {count(len(table), 'row')} and {count(table.shape[1], 'column')}.")
    return table
