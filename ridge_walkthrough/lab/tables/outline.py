"""Find the table in a grid: its rows of data, its columns and their names."""

import re
from dataclasses import dataclass

import numpy as np

from ridge_walkthrough.lab.tables.grid import Grid, Indices
from ridge_walkthrough.lab.tables.header import split_header
from ridge_walkthrough.lab.tables.limits import TableError, check_columns
from ridge_walkthrough.lab.tables.names import distinct
from ridge_walkthrough.lab.tables.remarks import Remarks, count, quote, some

SUMMARY = re.compile(r"(?i)(grand )?(totals?|totale|totaal|sum|summe|suma|gesamt|average|mean|median)\W*")
LONGEST_NAME = 1_000
LEAVE_OUT, KEEP = "Leave it out", "Keep it as data"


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
    if rows.size and (empty := rows[-1] - rows[0] + 1 - len(rows)):
        remarks.notes.append(f"Skipped {count(empty, 'row')} of empty cells.")
    if header is not None:
        rows = _without_repeats(grid, header, rows, remarks)
    if not rows.size:
        raise TableError("The table has no rows of data below its first row. Put each observation on its own row.")
    rows = _without_summaries(grid, _without_footnotes(grid, rows, remarks), remarks)

    used = grid.filled[rows].sum(axis=0) > 0
    if header is None:
        _check_lengths(grid, rows, int(np.median(grid.lengths[rows])), remarks)
        columns = np.flatnonzero(used)
        return Outline(rows, columns, [f"Column {place}" for place in range(1, len(columns) + 1)])

    labels = [" ".join(label.split()) for label in grid.text(header, np.arange(len(used)))]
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
    remarks.notes.append(
        f"Skipped {count(len(copies), 'repeat')} of the header (row {some(list(grid.lines[copies]))})."
    )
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
            remarks.notes.append(f"Skipped {count(len(rows) - at, 'row')} under the table, from {quote(text)}.")
            return rows[:at]
    return rows


def _without_summaries(grid: Grid, rows: Indices, remarks: Remarks) -> Indices:
    """Ask about last rows that are totals or averages: as data they would be gross outliers."""
    end = len(rows)
    while end > max(2, len(rows) - 4):
        column = int(grid.filled[rows[end - 1]].argmax())
        labels = grid.text(rows[:end], column)
        labelled = SUMMARY.fullmatch(labels.iloc[-1]) and (labels == labels.iloc[-1]).sum() == 1
        if not (labelled or _adds_up(grid, rows[:end])):
            break
        end -= 1
    if end == len(rows):
        return rows
    what = f"the summary from row {grid.lines[rows[end]]}, {quote(grid.row_text(rows[end]))}"
    if remarks.ask("totals", f"The table seems to end with {what}.", (LEAVE_OUT, KEEP), LEAVE_OUT) == KEEP:
        return rows
    remarks.notes.append(f"Skipped {what}.")
    return rows[:end]


def _adds_up(grid: Grid, rows: Indices) -> bool:
    """Tell whether each number in the last row is the sum of its column, too exactly to be chance."""
    for values in (grid.point, grid.comma):
        above = values[rows[:-1]][:, np.isfinite(values[rows[-1]])]
        last = values[rows[-1]][np.isfinite(values[rows[-1]])]
        with np.errstate(all="ignore"):
            if ((np.abs(above) > 0).sum(axis=0) >= 4).sum() >= 2 and np.allclose(np.nansum(above, 0), last, 1e-9, 0):
                return True
    return False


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
            f"Filled the end of {count(len(short), 'short row')} with missing values "
            f"(row {some(list(grid.lines[short]))})."
        )


def _has_row_names(grid: Grid, rows: Indices) -> bool:
    """Between commas, a count of 1, 2, 3 is not enough: it could be the start of 1,5 and 2,25."""
    counts = grid.separator != "," and (grid.point[rows, 0] == np.arange(1, len(rows) + 1)).all()
    return bool(counts or (grid.word[rows, 0].all() and grid.text(rows, 0).is_unique))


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
