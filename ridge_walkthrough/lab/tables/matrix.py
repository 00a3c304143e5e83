"""Turn the chosen columns of a table into a design matrix and a target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_core.columns import is_constant
from ridge_walkthrough.lab.tables.columns import indicators
from ridge_walkthrough.lab.tables.limits import MAX_CELLS, MAX_FEATURES, TableError
from ridge_walkthrough.lab.tables.names import distinct, one_line
from ridge_walkthrough.lab.tables.remarks import count, quote, rows, some

MIN_ROWS = 3
LARGEST = 1e100  # sums of squares stay far from overflow


@dataclass(frozen=True)
class Design:
    """Finite numbers that are ready to fit, and what was left out on the way."""

    X: NDArray[np.float64]
    y: NDArray[np.float64]
    names: tuple[str, ...]
    target: str
    notes: tuple[str, ...]
    dropped: Mapping[str, NDArray[np.intp]]  # the numbers of the rows that were left out, by cause
    spare: int  # how many columns follow from the others, because a category's columns add up to 1

    @property
    def lost(self) -> int:
        return sum(map(len, self.dropped.values()))


def design(
    table: pd.DataFrame,
    target: str,
    features: Sequence[str],
    *,
    intercept: bool = True,
    lines: NDArray[np.intp] | None = None,
) -> Design:
    """Encode the features, in the table's order, on the rows that are complete.

    `intercept` says whether the fit will have one. `lines` are the rows' numbers in the file; else they count from 1.
    """
    if unknown := [quote(name) for name in (target, *features) if name not in table.columns]:
        raise TableError(f"The table has no column {some(unknown)}. Choose from its own columns.")
    if not pd.api.types.is_numeric_dtype(table[target]):
        raise TableError(f"The target {quote(target)} isn't numeric. Choose a column of numbers.")
    chosen = set(features) - {target}
    columns = {str(name): series for name, series in table.items() if name in chosen or name == target}
    numbers = {
        name: series.to_numpy(float, na_value=np.nan)
        for name, series in columns.items()
        if pd.api.types.is_numeric_dtype(series)
    }
    keep, dropped, notes = _complete_rows(
        columns, numbers, target, np.arange(len(table)) + 1 if lines is None else lines
    )
    numbers = {name: _within_range(name, values[keep]) for name, values in numbers.items()}
    y = numbers.pop(target)
    if is_constant(y):
        raise TableError(f"The target {quote(target)} is constant in the rows that are used. Choose one that varies.")

    del columns[target]
    labels = {name: series[keep].astype("str") for name, series in columns.items() if name not in numbers}
    widths = {
        name: indicators(labels[name].nunique(), intercept) if name in labels else int(not is_constant(numbers[name]))
        for name in columns
    }
    if constant := [quote(name) for name, width in widths.items() if not width]:
        notes.append(f"Left out {count(len(constant), 'column')} with one value in the rows used: {some(constant)}.")
    widths = {name: width for name, width in widths.items() if width}
    _check_size(len(y), widths)

    X = np.zeros((len(y), sum(widths.values())))
    names: list[str] = []
    for name in widths:
        if name in numbers:
            X[:, len(names)] = numbers[name]
            names.append(name)
        else:
            levels = sorted(labels[name].unique(), key=lambda level: (level.casefold(), level))
            codes = pd.Index(levels).get_indexer(pd.Index(labels[name]))
            X[:, len(names) : len(names) + widths[name]] = codes[:, None] == np.arange(len(levels))[-widths[name] :]
            names += [one_line(f"{name} {level}") for level in levels[-widths[name] :]]
    if encoded := [f"{quote(name)} ({widths[name]})" for name in widths if name in labels]:
        notes.append(f"Categories became 0/1 columns: {some(encoded)}.")
    spare = max(sum(width > 1 for width in widths.values()) - (not intercept), 0)
    return Design(X, y, tuple(distinct([target, *names])[1:]), target, tuple(notes), dropped, spare)


def _complete_rows(
    columns: dict[str, pd.Series], numbers: dict[str, NDArray[np.float64]], target: str, lines: NDArray[np.intp]
) -> tuple[NDArray[np.bool_], dict[str, NDArray[np.intp]], list[str]]:
    """Mark the rows to keep. Each other row is put down to one column: the target, or else the one with most gaps."""
    gaps = {
        name: ~np.isfinite(numbers[name]) if name in numbers else series.isna().to_numpy()
        for name, series in columns.items()
    }
    keep = np.ones(len(lines), bool)
    dropped = {}
    for name in sorted(gaps, key=lambda name: (name != target, -gaps[name].sum())):
        if (lost := keep & gaps[name]).any():
            infinite = name in numbers and np.isinf(numbers[name][lost]).any()
            cause = f"no {'finite ' * bool(infinite)}value for {'the target ' * (name == target)}“{name}”"
            dropped[cause], keep = lines[lost], keep & ~lost
    notes = [f"Left out {count(len(lost), 'row')} with {cause}: {rows(lost)}." for cause, lost in dropped.items()]
    if len(notes) > 5:
        notes[4:] = [
            f"Left out {count(sum(map(len, [*dropped.values()][4:])), 'row')} more, for gaps in other columns."
        ]
    if keep.sum() < MIN_ROWS:
        fix = "Leave out the columns with gaps, or add rows." if notes else "Add more rows."
        problem = f"A fit needs at least {MIN_ROWS} complete rows, and this table has {keep.sum()}."
        raise TableError(" ".join([problem, *notes, fix]))
    return keep, dropped, notes


def _within_range(name: str, values: NDArray[np.float64]) -> NDArray[np.float64]:
    size = np.abs(values).max()
    if size > LARGEST or 0 < size < 1 / LARGEST:
        raise TableError(f"{quote(name)} has values of size {size:.1e}, too extreme to square. Rescale that column.")
    return values


def _check_size(n: int, widths: dict[str, int]) -> None:
    width = sum(widths.values())
    if not width:
        raise TableError("No features remain. Choose at least one column that varies, other than the target.")
    widest = max(widths, key=widths.__getitem__)
    hint = f" {quote(widest)} alone becomes {widths[widest]:,} columns." if widths[widest] > 1 else ""
    if width > MAX_FEATURES:
        raise TableError(f"That makes {width:,} features, and the limit is {MAX_FEATURES:,}.{hint} Choose fewer.")
    if n * width > MAX_CELLS:
        raise TableError(
            f"{n:,} rows of {count(width, 'feature')} make {n * width:,} cells, and the limit is "
            f"{MAX_CELLS // 10**6} million.{hint} Choose fewer features, or keep fewer rows."
        )
