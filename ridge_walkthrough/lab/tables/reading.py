"""Read an uploaded or pasted table."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

import numpy as np
import pandas as pd

from ridge_walkthrough.lab import worker
from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables import workbook
from ridge_walkthrough.lab.tables.delimited import text_grid
from ridge_walkthrough.lab.tables.grid import Grid, make_grid
from ridge_walkthrough.lab.tables.limits import TableError, check_bytes
from ridge_walkthrough.lab.tables.outline import find_table
from ridge_walkthrough.lab.tables.remarks import Question, Remarks, count, quote
from ridge_walkthrough.lab.tables.values import make_table

NO_CHOICES: Mapping[str, str] = MappingProxyType({})
OTHER_FORMATS = {
    (b"%PDF",): "a PDF document",
    (b"\x1f\x8b",): "a compressed file",
    (b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html", b"<table"): "a web page or XML",
    (b'{"', b"[{", b"{\n", b"[\n", b"{\r", b"[\r"): "JSON",
}


@dataclass(frozen=True)
class Reading:
    """A table, what was done to read it, and every point on which it could be read otherwise."""

    table: pd.DataFrame
    notes: tuple[str, ...]
    questions: tuple[Question, ...]  # where the file is ambiguous
    decisions: tuple[Question, ...]  # where it seems not to be
    lines: Indices  # each row's number in the file or sheet
    places: Indices  # each column's, from 0
    skipped: Mapping[str, Indices]  # the numbers of the rows that aren't data, by what they are
    guesses: tuple[Question, ...]  # unanswered questions on which the numbers depend

    @property
    def doubts(self) -> str:
        return " ".join(question.why for question in self.guesses)


def read_table(data: bytes, filename: str, *, choices: Mapping[str, str] = NO_CHOICES) -> pd.DataFrame:
    """Return just the table. Where a guess could give wrong numbers, raise TableError and say how to choose."""
    reading = read(data, filename, choices)
    if guesses := reading.guesses:
        answers = " or ".join(repr({guesses[0].key: option}) for option in guesses[0].options)
        raise TableError(f"{reading.doubts} Correct the file, or pass choices={answers}.")
    return reading.table


def seconds_to_read(data: bytes) -> float:
    """A rough guess. Even a small workbook is worth a worker, because it can unpack to a large one."""
    return worker.LIGHT + len(data) / 1e6 if data.startswith(workbook.STARTS) else len(data) / 5e6


def read(data: bytes, filename: str, choices: Mapping[str, str] = NO_CHOICES) -> Reading:
    """Read a text file or a workbook, taking the likely option for each question that `choices` doesn't answer.

    It goes by the content, because a file's extension is often wrong.
    """
    check_bytes(len(data))
    for starts, kind in OTHER_FORMATS.items():
        if data.startswith(starts):
            raise TableError(f"{quote(filename)} is {kind}. Save the table as CSV or xlsx.")
    if data.startswith(workbook.STARTS):
        grid, remarks = _sheet_grid(data, choices)
    else:
        remarks = Remarks(choices)
        grid = text_grid(data, remarks)
    try:
        outline = find_table(grid, remarks)
        table = make_table(grid, outline, remarks)
    except TableError as error:
        if grid.separator:
            raise
        raise TableError(f"{remarks.notes[0]} {error}") from None  # say which sheet
    notes = (*remarks.notes, f"The table has {count(len(table), 'row')} and {count(table.shape[1], 'column')}.")
    asked = tuple(remarks.questions), tuple(remarks.decisions)
    skipped = {what: np.array(lines) for what, lines in remarks.skipped.items()}
    return Reading(table, notes, *asked, grid.lines[outline.rows], outline.columns, skipped, tuple(remarks.guesses))


def _sheet_grid(data: bytes, choices: Mapping[str, str]) -> tuple[Grid, Remarks]:
    rows, remarks = worker.Job().run("Opening", seconds_to_read(data), workbook.sheet_rows, data, dict(choices))
    stored = np.fromiter((type(cell) is float for row in rows for cell in row), bool)
    numbered = ((line, list(map(workbook.as_text, row))) for line, row in enumerate(rows, 1))
    return make_grid(numbered, "", stored), remarks
