"""Turn the chosen columns of a table into a design matrix and a target."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables.columns import is_constant
from ridge_walkthrough.lab.tables.limits import MAX_CELLS, MAX_FEATURES, TableError
from ridge_walkthrough.lab.tables.names import distinct
from ridge_walkthrough.lab.tables.remarks import count, first_of, quote, some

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


def design(table: pd.DataFrame, target: str, features: Sequence[str]) -> Design:
    """Encode the features, in the table's order, on the rows that are complete."""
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
    keep, notes = _complete_rows(columns, numbers, target)
    numbers = {name: _within_range(name, values[keep]) for name, values in numbers.items()}
    y = numbers.pop(target)
    if is_constant(y):
        raise TableError(f"The target {quote(target)} is constant in the rows that are used. Choose one that varies.")

    del columns[target]
    labels = {name: series[keep].astype("str") for name, series in columns.items() if name not in numbers}
    widths = {
        name: labels[name].nunique() - 1 if name in labels else int(not is_constant(numbers[name])) for name in columns
    }
    if constant := [quote(name) for name, width in widths.items() if not width]:
        notes.append(f"Left out {count(len(constant), 'column')} with one value in the rows used: {some(constant)}.")
    widths = {name: width for name, width in widths.items() if width}
    _check_size(len(y), widths)

    X = np.zeros((len(y), sum(widths.values())))
    names: list[str] = []
    baselines = []
    for name in widths:
        if name in numbers:
            X[:, len(names)] = numbers[name]
            names.append(name)
        else:
            levels = sorted(labels[name].unique(), key=lambda level: (level.casefold(), level))
            codes = pd.Index(levels).get_indexer(pd.Index(labels[name]))
            X[:, len(names) : len(names) + widths[name]] = codes[:, None] == np.arange(1, len(levels))
            names += [f"{name} {' '.join(level.split())}" for level in levels[1:]]
            baselines.append(f"{quote(levels[0])} for {quote(name)}")
    if baselines:
        notes.append(f"Categories became 0/1 columns, each measured against a baseline: {some(baselines)}.")
    return Design(X, y, tuple(distinct([target, *names])[1:]), target, tuple(notes))


def _complete_rows(
    columns: dict[str, pd.Series], numbers: dict[str, NDArray[np.float64]], target: str
) -> tuple[NDArray[np.bool_], list[str]]:
    """Mark the rows to keep. Each other row is counted once, under its first cause."""
    gaps = {
        name: np.isnan(numbers[name]) if name in numbers else series.isna().to_numpy()
        for name, series in columns.items()
    }
    causes = {
        "a missing target": {target: gaps.pop(target)},
        "a missing value": gaps,
        "an infinite value": {name: np.isinf(values) for name, values in numbers.items()},
    }
    keep = np.ones(len(columns[target]), bool)
    notes = []
    for cause, masks in causes.items():
        culprits = sorted((name for name in masks if (masks[name] & keep).any()), key=lambda name: -masks[name].sum())
        if culprits:
            rows = np.flatnonzero(keep & np.any([masks[name] for name in culprits], axis=0))
            keep[rows] = False
            notes.append(
                f"Left out {count(len(rows), 'row')} with {cause} in {some([quote(name) for name in culprits])}: "
                f"data {'row' if len(rows) == 1 else 'rows'} {first_of(rows + 1, len(rows))}."
            )
    if keep.sum() < MIN_ROWS:
        fix = "Leave out the columns with gaps, or add rows." if notes else "Add more rows."
        problem = f"A fit needs at least {MIN_ROWS} complete rows, and this table has {keep.sum()}."
        raise TableError(" ".join([problem, *notes, fix]))
    return keep, notes


def _within_range(name: str, values: NDArray[np.float64]) -> NDArray[np.float64]:
    size = np.abs(values).max()
    if size > LARGEST or 0 < size < 1 / LARGEST:
        raise TableError(f"{quote(name)} has values of size {size:.1e}, too extreme to square. Rescale that column.")
    return values


def _check_size(rows: int, widths: dict[str, int]) -> None:
    width = sum(widths.values())
    if not width:
        raise TableError("No features remain. Choose at least one column that varies, other than the target.")
    widest = max(widths, key=widths.__getitem__)
    hint = f" {quote(widest)} alone becomes {widths[widest]:,} columns." if widths[widest] > 1 else ""
    if width > MAX_FEATURES:
        raise TableError(f"That makes {width:,} features, and the limit is {MAX_FEATURES:,}.{hint} Choose fewer.")
    if rows * width > MAX_CELLS:
        raise TableError(
            f"{rows:,} rows of {count(width, 'feature')} make {rows * width:,} cells, and the limit is "
            f"{MAX_CELLS // 10**6} million.{hint} Choose fewer features, or keep fewer rows."
        )
