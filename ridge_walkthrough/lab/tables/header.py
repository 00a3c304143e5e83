"""Find the row that names the columns, below any titles."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.remarks import Remarks, quote, some

NO_HEADER = "No row: the table has no header"
TOP = 100  # the header is among this many rows
OFFERED = 15  # the reader can choose any of this many


def split_header(grid: Grid, remarks: Remarks) -> tuple[int | None, Indices]:
    """Return the header's row, if there is one, and the rows of data below it."""
    rows = np.flatnonzero(grid.filled.any(axis=1))
    number = grid.number()[rows]
    widths = grid.filled[rows].sum(axis=1)
    with_numbers = number.any(axis=1)
    usual = np.median(widths[with_numbers] if with_numbers.any() else widths)
    wide = 2 * widths >= usual
    body = wide & (np.arange(len(rows)) >= with_numbers.argmax())
    numeric = number[body].sum(axis=0) >= np.maximum(grid.word[rows[body]].sum(axis=0), 1)

    # A header has labels where the rows below have numbers. It is at or above the first full row of numbers.
    numbers = number[:TOP, numeric].sum(axis=1)
    words = (grid.filled & ~grid.missing)[rows[:TOP]][:, numeric].sum(axis=1) - numbers
    starts = grid.text(rows[:TOP], grid.filled[rows[:TOP]].argmax(axis=1))
    full = (widths[:TOP] >= usual) & (numbers > 0) & ~grid.word[rows[:TOP]][:, numeric].any(axis=1)
    full &= ~starts.str.contains("^# |.:$").to_numpy()  # such as "Year:" beside 2024
    start = _after_preamble(grid, rows, wide[:TOP] & (numbers == 0) & (words > 0))
    end = start + int(full[start:].argmax()) + 1 if full[start:].any() else len(full)
    scores = {}
    for at in (start + np.flatnonzero(wide[start:end])).tolist():
        size = widths[at] + (not grid.filled[rows[at], grid.filled[rows[end - 1]].argmax()])  # an index has no name
        if grid.separator == " " and size > grid.lengths[rows[end - 1 :]].max():
            continue  # a sentence, or names with spaces in them, which would stand over the wrong columns
        adjoins = at + 1 < len(rows) and grid.lines[rows[at + 1]] == grid.lines[rows[at]] + 1
        standing = (size, at * starts[at].startswith("# "), adjoins)  # of several comments, the last names the columns
        if words[at] >= max(numbers[at], 1) or (not numeric.any() and size >= usual):
            scores[at] = (words[at], *standing)
        elif not any(score[0] >= numbers[at] for score in scores.values()) and _has_numbered_labels(
            grid, rows[at:], words[at] > 0
        ):
            scores[at] = (words[at] + numbers[at], *standing)
    header = max(scores, key=scores.__getitem__, default=None)
    first = int((with_numbers if with_numbers.any() else widths >= usual).argmax())  # of a table without a header

    rivals = [at for at in scores if header is not None and numeric.any() and scores[at][:2] == scores[header][:2]]
    doubtful = header is None or numbers[header] > 0 or len(rivals) > 1 or full[:header].any()
    shown = sorted({*rivals[:5], first if header is None else header}) if doubtful else []
    header = _ask(grid, rows, shown, header, remarks)

    remarks.skip(grid.lines[rows[: first if header is None else header]], "above the table")
    if header is None:
        remarks.notes.append("The table has no header, so its columns are numbered.")
        return None, rows[first:]
    below = header + 1
    while below < end and numbers[below] == 0 and _is_labels(grid, rows[below], np.flatnonzero(numeric)):
        below += 1
    if (below - header - 1) * numeric.sum() < 2:
        below = header + 1  # one word could be a stray cell
    remarks.skip(grid.lines[rows[header + 1 : below]], "labels or units under the header")
    return int(rows[header]), rows[below:]


def _after_preamble(grid: Grid, rows: Indices, worded: Mask) -> int:
    """Where the table starts, if a block of settings such as "Slit, 2" and a blank line come before its header."""
    after_gap = np.flatnonzero(worded[1:] & (np.diff(grid.lines[rows[:TOP]]) > 1)) + 1
    for at in after_gap[(after_gap >= 2) & (2 * after_gap <= len(rows))][:1].tolist():
        if grid.row_text(rows[at]) not in map(grid.row_text, rows[:at]):  # or it repeats the header
            return at
    return 0


def _ask(grid: Grid, rows: Indices, doubtful: list[int], likely: int | None, remarks: Remarks) -> int | None:
    """Any of the first rows can be chosen. If some are in doubt, that is also a question."""
    offered = sorted({*range(min(len(rows), OFFERED)), *doubtful, likely or 0})
    names: dict[int | None, str] = {
        at: f"Row {grid.lines[rows[at]]}: {quote(grid.row_text(rows[at]))}" for at in offered
    }
    names[None] = NO_HEADER
    chosen = remarks.decide("header", "The column names are in", names.values(), names[likely])
    if doubtful and chosen in (options := [names[at] for at in (*doubtful, None)]):
        if len(doubtful) > 1:
            why = f"More than one row could hold the column names: rows {some(grid.lines[rows[doubtful]])}."
        else:
            why = f"Row {grid.lines[rows[doubtful[0]]]} could be data or column names."
        remarks.ask("header", f"{why} Which row is the header?", options, chosen)
    return next(at for at, name in names.items() if name == chosen)


def _is_labels(grid: Grid, row: int, numeric: Indices) -> bool:
    """Tell whether most numeric columns have a word or a dash here, as in a row of units or of a survey's questions."""
    marks = grid.word[row, numeric] | grid.text(row, numeric).str.fullmatch("-+").to_numpy()
    return bool(2 * marks.sum() > len(numeric))


def _has_numbered_labels(grid: Grid, rows: Indices, has_word: bool) -> bool:
    """Tell whether the first row counts off years, wavelengths or positions, as the next rows don't."""
    first, *below = (values[np.abs(values) < 1e15] for values in np.fmin(grid.point[rows[:4]], grid.comma[rows[:4]]))
    if not below or not first.size:
        return False
    if _are_years(first) and not any(((values > 1500) & (values < 2500)).all() for values in below):
        return True
    only_whole = (first % 1 == 0).all() and all(2 * (values % 1 != 0).sum() > len(values) for values in below)
    if any(_is_series(values) for values in below):
        return bool(only_whole and has_word and _is_series(first))
    rising = [len(values) >= 3 and (np.diff(values) > 0).all() for values in (first, *below)]
    return _is_series(first) or bool(
        rising[0] and (has_word or only_whole or (len(first) >= 5 and not any(rising[1:])))
    )


def _are_years(values: NDArray[np.float64]) -> bool:
    return bool(((values >= 1900) & (values <= 2100) & (values % 1 == 0)).all())


def _is_series(values: NDArray[np.float64]) -> bool:
    steps = np.diff(values)
    if len(values) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    even = np.allclose(steps, steps[0]) and (len(values) >= 4 or values.tolist() == [0, 1, 2])
    return bool(_are_years(values) or even or len(values) >= 10)
