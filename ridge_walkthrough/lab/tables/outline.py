"""Find the table in a grid: its rows of data, its columns and their names."""

import re
from dataclasses import dataclass

import numpy as np

from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables.grid import Grid
from ridge_walkthrough.lab.tables.header import split_header
from ridge_walkthrough.lab.tables.limits import TableError, check_columns
from ridge_walkthrough.lab.tables.names import distinct, one_line
from ridge_walkthrough.lab.tables.remarks import KEEP, LEAVE_OUT, Remarks, count, quote, some
from ridge_walkthrough.lab.tables.summaries import without_summaries

LONGEST_NAME = 1_000


@dataclass(frozen=True)
class Outline:
    """Where the data lie in a grid."""

    rows: Indices
    columns: Indices
    names: list[str]


def find_table(grid: Grid, remarks: Remarks) -> Outline:
    """Set aside titles, footnotes, totals, empty rows and columns, and an index."""
    check_columns(int(grid.filled.any(axis=0).sum()))
    header, rows = split_header(grid, remarks)
    if rows.size:
        remarks.skip(grid.lines[rows[0] + np.flatnonzero(~grid.filled[rows[0] : rows[-1]].any(axis=1))], "empty cells")
    if header is not None:
        rows = _without_repeats(grid, header, rows, remarks)
    if not rows.size:
        raise TableError("The table has no rows of data below its first row. Put each observation on its own row.")
    rows = without_summaries(grid, _without_footnotes(grid, rows, remarks), remarks)

    used = grid.filled[rows].sum(axis=0) > 0
    if header is None:
        _check_lengths(grid, rows, int(np.median(grid.lengths[rows])), remarks)
        columns = np.flatnonzero(used)
        return Outline(rows, columns, [f"Column {place}" for place in range(1, len(columns) + 1)])

    labels = [one_line(label) for label in grid.text(header, np.arange(len(used)))]
    labels[0] = re.sub("^# (?!of )", "", labels[0])  # numpy writes the header as a comment
    length = int(grid.lengths[header])
    if (grid.lengths[rows] == length + 1).all() and used[length] and _has_row_names(grid, rows):
        labels, length = ["", *labels[:-1]], length + 1  # R writes no header cell above its row names
    _check_lengths(grid, rows, length, remarks)
    columns = np.flatnonzero(used | [bool(label) for label in labels])
    if len(columns) > 1 and _is_index(grid, rows, columns[0], labels[columns[0]], remarks):
        columns = columns[1:]
    return Outline(rows, columns, _names([labels[column] for column in columns], remarks))


def _without_repeats(grid: Grid, header: int, rows: Indices, remarks: Remarks) -> Indices:
    """Drop copies of the header, as in files that were joined end to end."""
    copies = rows[(grid.word[rows] == grid.word[header]).all(axis=1)]
    for column, label in enumerate(grid.text(header, np.arange(grid.filled.shape[1]))):
        if copies.size:
            copies = copies[(grid.text(copies, column) == label).to_numpy()]
    if not copies.size or not grid.word[header].any():
        return rows
    remarks.skip(grid.lines[copies], "a repeat of the header")
    return np.setdiff1d(rows, copies)


def _without_footnotes(grid: Grid, rows: Indices, remarks: Remarks) -> Indices:
    """Drop the remarks under the table: rows without numbers, set off by a gap or written as a sentence."""
    with_numbers = np.flatnonzero(grid.number()[rows].any(axis=1))
    if not with_numbers.size:
        return rows
    width = grid.filled[rows[with_numbers]].sum(axis=1).max()
    for at in range(with_numbers[-1] + 1, min(len(rows), with_numbers[-1] + 100)):
        text, alone = grid.row_text(rows[at]), grid.filled[rows[at]].sum() == 1
        gap = grid.lines[rows[at]] - grid.lines[rows[at - 1]] > 1
        remark = (gap and alone) or ((gap or alone) and re.search(r"^[#*(`]|:|\s\S+\s", text))
        if width > 1 and remark and grid.word[rows[at]].any() and grid.filled[rows[at]].sum() < width:
            remarks.skip(grid.lines[rows[at:]], "under the table")
            return rows[:at]
    return rows


def _check_lengths(grid: Grid, rows: Indices, length: int, remarks: Remarks) -> None:
    """Refuse a row that is too long, because its values may have slid into the wrong columns."""
    long = rows[grid.filled[rows, length:].any(axis=1)]
    if long.size:
        raise TableError(
            f"Row {grid.lines[long[0]]} has {grid.lengths[long[0]]:,} cells, but the table has "
            f"{count(length, 'column')}: {quote(grid.row_text(long[0]))}. Put quotation marks around any value that "
            "contains the separator, or give every column a name."
        )
    short = rows[grid.lengths[rows] <= np.flatnonzero(grid.filled[rows].any(axis=0))[-1]]
    if short.size:
        remarks.notes.append(
            f"Filled the end of {count(len(short), 'short row')} with missing values (row {some(grid.lines[short])})."
        )


def _has_row_names(grid: Grid, rows: Indices) -> bool:
    """Between commas, bare digits are not enough: 1,5 and 2,25 could be single numbers."""
    could_be_decimals = grid.separator == "," and not grid.quoted and grid.text(rows, 1).str.isdigit().all()
    labels = grid.text(rows, 0)
    return bool(
        labels.is_unique and (grid.word[rows, 0].all() or (labels.str.isdigit().all() and not could_be_decimals))
    )


def _is_index(grid: Grid, rows: Indices, column: int, label: str, remarks: Remarks) -> bool:
    """Tell whether a leading column is the unnamed row index that pandas and R write."""
    if not re.fullmatch(r"|Unnamed: 0(\.\d)?", label) or grid.missing[rows, column].any():
        return False
    values, text = grid.point[rows, column], grid.text(rows, column)
    if not text.is_unique or not (grid.word[rows, column].all() or text.str.fullmatch("[0-9]+").all()):
        return False
    if not (values[0] in (0, 1) and (values == values[0] + np.arange(len(rows))).all()):
        why = f"The first column has no name, and a different value in each row, such as {quote(text.iloc[0])}."
        if remarks.ask("index", f"{why} It looks like row labels.", (LEAVE_OUT, KEEP), LEAVE_OUT) == KEEP:
            return False
    remarks.notes.append("Dropped an unnamed first column that only labels the rows.")
    return True


def _names(labels: list[str], remarks: Remarks) -> list[str]:
    if len(longest := max(labels, key=len)) > LONGEST_NAME:
        raise TableError(f"The column name {quote(longest)} is over {LONGEST_NAME:,} characters long. Shorten it.")
    names = distinct([label or f"Column {place}" for place, label in enumerate(labels, 1)])
    if changed := [quote(name) for name, label in zip(names, labels, strict=True) if name != label]:
        remarks.notes.append(f"Named {count(len(changed), 'column')} with a blank or repeated name: {some(changed)}.")
    return names
