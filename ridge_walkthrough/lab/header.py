"""Find the row that names the columns, below any titles."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.dialogue import Dialogue, count, quote, some
from ridge_walkthrough.lab.grid import Grid, Indices

NO_HEADER = "No row: the table has no header"
TOP = 100  # the header is among this many rows


def split_header(grid: Grid, dialogue: Dialogue) -> tuple[int | None, Indices]:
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
    end = int(full.argmax()) + 1 if full.any() else len(full)
    scores = {}
    for at in np.flatnonzero(wide[:end]).tolist():
        size = widths[at] + (not grid.filled[rows[at], grid.filled[rows[end - 1]].argmax()])  # an index has no name
        if words[at] >= max(numbers[at], 1) or (not numeric.any() and size >= usual):
            scores[at] = (words[at], size)
        elif not any(score[0] >= numbers[at] for score in scores.values()) and _has_numbered_labels(grid, rows[at:]):
            scores[at] = (words[at] + numbers[at], size)
    header = max(scores, key=scores.__getitem__, default=None)
    first = int((with_numbers | (widths >= usual)).argmax())  # where a table without a header starts

    rivals = [at for at in scores if header is not None and numeric.any() and widths[at] >= widths[header]]
    if header is None or numbers[header] > 0 or len(rivals) > 1 or full[:header].any():
        shown = sorted({*rivals[:5], first if header is None else header})
        header = _ask(grid, rows, shown, header, dialogue)

    start = first if header is None else header
    if start:
        dialogue.notes.append(f"Skipped {count(start, 'title row')}, starting with {quote(grid.row_text(rows[0]))}.")
    if header is None:
        dialogue.notes.append("The table has no header, so its columns are numbered.")
        return None, rows[start:]

    below = header + 1
    if below < end and numeric.sum() > 2 and numbers[below] == 0 and 2 * words[below] > numeric.sum():
        dialogue.notes.append(f"Skipped row {grid.lines[rows[below]]}, a second row of labels or units.")
        below += 1
    return int(rows[header]), rows[below:]


def _ask(grid: Grid, rows: Indices, shown: list[int], likely: int | None, dialogue: Dialogue) -> int | None:
    options: dict[str, int | None] = {
        f"Row {grid.lines[rows[at]]}: {quote(grid.row_text(rows[at]))}": at for at in shown
    }
    options[NO_HEADER] = None
    if len(shown) > 1:
        why = f"More than one row could hold the column names: rows {some(grid.lines[rows[shown]].tolist())}."
    else:
        why = f"Row {grid.lines[rows[shown[0]]]} could be data or column names."
    default = next(option for option, at in options.items() if at == likely)
    return options[dialogue.ask("header", f"{why} Which row is the header?", options, default)]


def _has_numbered_labels(grid: Grid, rows: Indices) -> bool:
    """Tell whether the first row counts off years, wavelengths or positions, as the next rows don't."""
    first, *below = (_is_series(np.fmin(grid.point[row], grid.comma[row])) for row in rows[:4])
    return first and bool(below) and not any(below)


def _is_series(row: NDArray[np.float64]) -> bool:
    values = row[np.abs(row) < 1e15]
    steps = np.diff(values)
    if len(values) < 2 or not ((steps > 0).all() or (steps < 0).all()):
        return False
    years = ((values >= 1900) & (values <= 2100) & (values % 1 == 0)).all()
    even = np.allclose(steps, steps[0]) and (len(values) >= 4 or values.tolist() == [0, 1, 2])
    return bool(years or even or len(values) >= 10)
