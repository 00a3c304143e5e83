"""Make each column numbers or text, and name the cells that don't fit."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables.decimals import numbers_in
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.outline import Outline
from ridge_walkthrough.lab.tables.remarks import Remarks, count, first_of, quote, some

AS_MISSING, AS_CATEGORIES = "Treat these cells as missing", "Treat the column as categories"
OWN_QUESTIONS = 5  # further columns with stray cells share one question


def make_table(grid: Grid, outline: Outline, remarks: Remarks) -> pd.DataFrame:
    """Return float columns with NaN for missing values, and string columns for everything else."""
    table = np.ix_(outline.rows, outline.columns)
    values = numbers_in(grid, outline, remarks)
    _clear_odd_units(values, grid.units[table], outline, remarks)
    stray = np.isnan(values) & (grid.word | grid.number())[table]
    missing = grid.missing[table]

    is_text = np.asarray(np.isnan(values).all(axis=0) & ~missing.all(axis=0))
    mixed, coded, worded = [], [], []
    for column in np.flatnonzero(stray.any(axis=0) & ~is_text).tolist():
        numbers = values[~np.isnan(values[:, column]), column]
        words = grid.text(outline.rows[stray[:, column]], outline.columns[column])
        kinds = words.nunique()
        if len(numbers) < len(words) and len(np.unique(numbers)) <= kinds:
            worded.append(column)
        elif kinds > 20 and 5 * len(words) > len(numbers):  # such as ticket numbers, some with letters
            coded.append(column)
        else:
            mixed.append(column)
    if worded:
        is_text[worded] = True
        names = some([quote(outline.names[column]) for column in worded])
        remarks.notes.append(f"Read {names} as text, with more words than numbers.")
    for group in filter(None, [*([column] for column in mixed[:OWN_QUESTIONS]), mixed[OWN_QUESTIONS:], coded]):
        key, why = _describe_strays(grid, outline, stray, group)
        likely = AS_CATEGORIES if group is coded else AS_MISSING
        answer = remarks.ask(key, why, (AS_MISSING, AS_CATEGORIES), likely, safe=group is coded)
        is_text[group] = answer == AS_CATEGORIES

    if spelled := int((np.where(is_text, missing, np.isnan(values)) & grid.filled[table]).sum()):
        remarks.notes.append(f"Read {count(spelled, 'cell')} with a word or sign in place of a value as missing.")
    columns = {
        name: grid.text(outline.rows, outline.columns[at]).mask(missing[:, at]) if is_text[at] else values[:, at]
        for at, name in enumerate(outline.names)
    }
    return pd.DataFrame(columns)


def _clear_odd_units(values: NDArray[np.float64], units: NDArray[np.int32], outline: Outline, remarks: Remarks) -> None:
    """Make strays of the cells on another scale than their column: 0.2 among percentages, or € among $."""
    units = np.where(np.isnan(values), 0, units)
    marked = np.flatnonzero(units.any(axis=0))
    for column in marked:
        unit = units[:, column]
        counted = ~np.isnan(values[:, column]) & (values[:, column] != 0)
        if not (unit < 0).any():
            counted &= unit != 0  # a currency sign is often on the first row only
        if counted.any():
            kinds, counts = np.unique(unit[counted], return_counts=True)
            values[counted & (unit != kinds[counts.argmax()]), column] = np.nan
    if marked.size:
        names = some([quote(outline.names[column]) for column in marked])
        remarks.notes.append(f"Dropped the currency or percent signs in {names}, so 12% reads as 12.")


def _describe_strays(grid: Grid, outline: Outline, stray: Mask, group: list[int]) -> tuple[str, str]:
    """Return the key and the wording of the question about a group of columns."""
    cells = (
        f"{quote(grid.text(row, outline.columns[column]).iloc[0])} in row {grid.lines[row]}"
        + (f" of {quote(outline.names[column])}" if len(group) > 1 else "")
        for column in group
        for row in outline.rows[stray[:, column]]
    )
    name = outline.names[group[0]]
    subject = f"Column {quote(name)} holds" if len(group) == 1 else f"{len(group):,} columns hold"
    why = f"{subject} numbers, but also cells that don't read like them: {first_of(cells, int(stray[:, group].sum()))}."
    return f"stray:{name}", why
