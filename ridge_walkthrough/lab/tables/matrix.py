"""Turn the chosen columns of a table into a design matrix and a target."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ridge_core.columns import is_constant
from ridge_walkthrough.lab.table import Indices, Labels, Values, indicators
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
    dropped: Mapping[str, Indices]  # the numbers of the rows that were left out, by cause
    spare: int  # how many columns follow from the others, because a category's columns add up to 1

    @property
    def lost(self) -> int:
        return sum(map(len, self.dropped.values()))


def encode(table: Values, target: str, features: Sequence[str], intercept: bool, lines: Indices | None) -> Design:
    if unknown := [quote(name) for name in (target, *features) if name not in table]:
        raise TableError(f"The table has no column {some(unknown)}. Choose from its own columns.")
    if isinstance(targets := table[target], Labels):
        raise TableError(f"The target {quote(target)} isn't numeric. Choose a column of numbers.")
    chosen = {target, *features}
    columns = {name: values for name, values in table.items() if name in chosen}
    keep, dropped, notes = _complete_rows(columns, target, np.arange(len(targets)) + 1 if lines is None else lines)
    labels = {name: _present(each, keep) for name, each in columns.items() if isinstance(each, Labels)}
    numbers = {name: _within_range(name, each[keep]) for name, each in columns.items() if not isinstance(each, Labels)}
    y = numbers.pop(target)
    if is_constant(y):
        raise TableError(f"The target {quote(target)} is constant in the rows that are used. Choose one that varies.")

    del columns[target]
    widths = {
        name: indicators(len(labels[name].levels), intercept) if name in labels else int(not is_constant(numbers[name]))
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
            codes, levels = labels[name]
            X[:, len(names) : len(names) + widths[name]] = codes[:, None] == np.arange(len(levels))[-widths[name] :]
            names += [one_line(f"{name} {level}") for level in levels[-widths[name] :]]
    if encoded := [f"{quote(name)} ({widths[name]})" for name in widths if name in labels]:
        notes.append(f"Categories became 0/1 columns: {some(encoded)}.")
    spare = max(sum(width > 1 for width in widths.values()) - (not intercept), 0)
    return Design(X, y, tuple(distinct([target, *names])[1:]), target, tuple(notes), dropped, spare)


def _present(labels: Labels, keep: NDArray[np.bool_]) -> Labels:
    """These rows, with only the levels that they have."""
    found, codes = np.unique(labels.codes[keep], return_inverse=True)
    return Labels(codes, [labels.levels[code] for code in found])


def _complete_rows(
    columns: Values, target: str, lines: Indices
) -> tuple[NDArray[np.bool_], dict[str, Indices], list[str]]:
    """Mark the rows to keep. Each other row is put down to one column: the target, or else the one with most gaps."""
    gaps = {name: each.codes < 0 if isinstance(each, Labels) else ~np.isfinite(each) for name, each in columns.items()}
    keep = np.ones(len(lines), bool)
    dropped = {}
    for name in sorted(gaps, key=lambda name: (name != target, -gaps[name].sum())):
        if (lost := keep & gaps[name]).any():
            infinite = not isinstance(values := columns[name], Labels) and np.isinf(values[lost]).any()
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
