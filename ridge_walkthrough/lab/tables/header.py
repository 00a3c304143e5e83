"""Find the row that names the columns, below any titles."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables.grid import Grid, Indices
from ridge_walkthrough.lab.tables.remarks import Remarks, count, quote, some

NO_HEADER = "No row: the table has no header"
TOP = 100  # the header is among this many rows


def split_header(grid: Grid, remarks: Remarks) -> tuple[int | None, Indices]:
    """Return the header's row, if there is one, and the rows below it that aren't empty."""
    rows = np.flatnonzero(grid.filled.any(axis=1))
    number = grid.number()[rows]
    widths = grid.filled[rows].sum(axis=1)
    with_numbers = number.any(axis=1)
    usual = np.median(widths[with_numbers] if with_numbers.any() else widths)
    wide = 2 * widths >= usual
    numeric = number[wide].sum(axis=0) >= np.maximum(grid.word[rows[wide]].sum(axis=0), 1)

    # A header has labels where the rows below have numbers. It is at or above the first full row of numbers.
    numbers = number[:TOP, numeric].sum(axis=1)
    words = (grid.filled & ~grid.missing)[rows[:TOP]][:, numeric].sum(axis=1) - numbers
    full = (widths[:TOP] >= usual) & (numbers > 0) & ~grid.word[rows[:TOP]][:, numeric].any(axis=1)
    full &= ~grid.text(rows[:TOP], grid.filled[rows[:TOP]].argmax(axis=1)).str.contains("^# |:$").to_numpy()  # Year:
    end = int(full.argmax()) + 1 if full.any() else len(full)
    scores = {}
    for at in np.flatnonzero(wide[:end]).tolist():
        size = widths[at] + (not grid.filled[rows[at], grid.filled[rows[end - 1]].argmax()])  # an index has no name
        adjoins = at + 1 < len(rows) and grid.lines[rows[at + 1]] == grid.lines[rows[at]] + 1
        if words[at] >= max(numbers[at], 1) or (not numeric.any() and size >= usual):
            scores[at] = (words[at], size, adjoins)
        elif not any(score[0] >= numbers[at] for score in scores.values()) and _has_numbered_labels(
            grid, rows[at:], words[at] > 0
        ):
            scores[at] = (words[at] + numbers[at], size, adjoins)
    header = max(scores, key=scores.__getitem__, default=None)
    first = int((with_numbers | (widths >= usual)).argmax())  # where a table without a header starts

    rivals = [at for at in scores if header is not None and numeric.any() and scores[at][:2] == scores[header][:2]]
    if header is None or numbers[header] > 0 or len(rivals) > 1 or full[:header].any():
        shown = sorted({*rivals[:5], first if header is None else header})
        header = _ask(grid, rows, shown, header, remarks)

    start = first if header is None else header
    if start:
        remarks.notes.append(f"Skipped {count(start, 'title row')}, starting with {quote(grid.row_text(rows[0]))}.")
    if header is None:
        remarks.notes.append("The table has no header, so its columns are numbered.")
        return None, rows[start:]

    below = header + 1
    if below < end and numbers[below] == 0 and _is_units_row(grid, rows[below], np.flatnonzero(numeric)):
        text = quote(grid.row_text(rows[below]))
        remarks.notes.append(f"Skipped row {grid.lines[rows[below]]}, {text}, as a row of labels or units.")
        below += 1
    return int(rows[header]), rows[below:]


def _ask(grid: Grid, rows: Indices, shown: list[int], likely: int | None, remarks: Remarks) -> int | None:
    options: dict[str, int | None] = {
        f"Row {grid.lines[rows[at]]}: {quote(grid.row_text(rows[at]))}": at for at in shown
    }
    options[NO_HEADER] = None
    if len(shown) > 1:
        why = f"More than one row could hold the column names: rows {some(grid.lines[rows[shown]].tolist())}."
    else:
        why = f"Row {grid.lines[rows[shown[0]]]} could be data or column names."
    default = next(option for option, at in options.items() if at == likely)
    return options[remarks.ask("header", f"{why} Which row is the header?", options, default)]


def _is_units_row(grid: Grid, row: int, numeric: Indices) -> bool:
    """Tell whether most numeric columns have a word or a dash here. Fewer than three could be stray words."""
    marks = grid.word[row, numeric] | grid.text(row, numeric).str.fullmatch("-+").to_numpy()
    return len(numeric) > 2 and bool(2 * marks.sum() > len(numeric))


def _has_numbered_labels(grid: Grid, rows: Indices, has_word: bool) -> bool:
    """Tell whether the first row counts off years, wavelengths or positions, as the next rows don't."""
    first, *below = (values[np.abs(values) < 1e15] for values in np.fmin(grid.point[rows[:4]], grid.comma[rows[:4]]))
    if not below or any(_is_series(values) for values in below):
        return False
    only_whole = (first % 1 == 0).all() and all(2 * (values % 1 != 0).sum() > len(values) for values in below)
    return _is_series(first) or bool(len(first) >= 3 and (np.diff(first) > 0).all() and (has_word or only_whole))


def _is_series(values: NDArray[np.float64]) -> bool:
    steps = np.diff(values)
    if len(values) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = ((values >= 1900) & (values <= 2100) & (values % 1 == 0)).all()
    even = np.allclose(steps, steps[0]) and (len(values) >= 4 or values.tolist() == [0, 1, 2])
    return bool(years or even or len(values) >= 10)
