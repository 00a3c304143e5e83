"""A file's cells as a rectangle, each with what it could mean. Text files and sheets both end up here."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables import numerals
from ridge_walkthrough.lab.tables.limits import TableError, check_cells, check_columns

Mask = NDArray[np.bool_]
SHEET_WIDTH = 16_384  # a spreadsheet may pad its rows with empty cells up to here
BATCH = 200_000  # cells held as Python strings at one time


@dataclass(frozen=True)
class Grid:
    """The two-dimensional arrays have one entry for each cell."""

    cells: pd.Series  # the trimmed text, row after row
    lines: Indices  # each row's number in the file or sheet
    lengths: Indices  # how many cells each row was written with
    separator: str  # "" for a sheet
    filled: Mask
    missing: Mask  # empty, or a spelling of "missing"
    word: Mask  # neither a number nor a stand-in for one
    point: NDArray[np.float64]  # the value if the decimal mark is a point, or NaN
    comma: NDArray[np.float64]  # the value if it is a comma, or NaN
    units: NDArray[np.int32]
    padded: Mask  # four or more digits that start with a zero
    quoted: bool  # whether the rows start with quotation marks

    def text(self, rows: Indices | int, columns: Indices | int) -> pd.Series:
        """Return the text of part of a row, of part of a column, or of the cells at pairs of indices."""
        positions = np.atleast_1d(rows * self.filled.shape[1] + columns)
        return self.cells.iloc[positions].reset_index(drop=True)

    def row_text(self, row: int) -> str:
        """Return a row's cells as one line."""
        return ", ".join(self.text(row, np.flatnonzero(self.filled[row])))

    def number(self) -> Mask:
        """Mark the cells that are numbers with one decimal mark or the other."""
        return ~(np.isnan(self.point) & np.isnan(self.comma))


def make_grid(
    rows: Iterable[tuple[int, list[str]]], separator: str, stored: Mask | None = None, *, quoted: bool = False
) -> Grid:
    """Build a grid from numbered rows. `stored` marks a sheet's true numbers, whose decimal mark is not in doubt."""
    batches, lines, lengths = [], [], []
    batch: list[str] = []
    for line, row in rows:
        check_columns(len(row), room=SHEET_WIDTH)
        lines.append(line)
        lengths.append(len(row))
        batch += row
        if len(batch) >= BATCH:
            batches.append(pa.array(batch, pa.large_string()))
            batch = []
    shape = len(lines), max(lengths, default=0)
    check_cells(shape[0] * shape[1])
    cells = pd.Series(pa.concat_arrays([*batches, pa.array(batch, pa.large_string())]), dtype="str").str.strip()
    if len(cells) < shape[0] * shape[1]:
        cells.index = pd.Index(np.flatnonzero(np.arange(shape[1]) < np.array(lengths)[:, None]))
        cells = cells.reindex(range(shape[0] * shape[1]), fill_value="")
    filled = (cells != "").to_numpy()
    if not filled.any():
        raise TableError("There is no table here: every cell is empty. Choose a file with a header and rows of data.")

    point, comma, units = numerals.parse(cells)
    if stored is not None:
        comma = np.where(stored, point, comma)
    word = np.isnan(point) & np.isnan(comma)
    missing = word.copy()
    spelling = cells[word].str.lower()
    missing[word] = spelling.isin(numerals.MISSING)
    word[word.copy()] = ~(
        spelling.isin(numerals.MISSING + numerals.NO_NUMBER) | spelling.str.fullmatch(numerals.WITHHELD)
    )
    padded = cells.str.startswith("0").to_numpy() & (point >= 1)
    padded[padded.copy()] = cells[padded].str.fullmatch("[0-9]{4,}")
    return Grid(
        cells,
        np.array(lines),
        np.array(lengths),
        separator,
        filled.reshape(shape),
        missing.reshape(shape),
        word.reshape(shape),
        point.reshape(shape),
        comma.reshape(shape),
        units.reshape(shape),
        padded.reshape(shape),
        quoted,
    )
