"""A table once it has been read. From here on the lab needs only numpy, so it also runs in a browser's Python."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ridge_core.checks import Array
from ridge_walkthrough.lab.tables.remarks import Question

Indices = NDArray[np.intp]
NO_TARGET = "No column can be the target. Ridge regression needs a column of numbers that vary."


class Labels(NamedTuple):
    codes: Indices  # into the levels, or −1 for missing
    levels: Sequence[str]  # in alphabetical order


Values = Mapping[str, Array | Labels]  # by column


@dataclass(frozen=True)
class Column:
    """One column of a table."""

    name: str
    kind: str  # "number", "category", "constant", "id", "text", "date" or "empty"
    reason: str  # why it is left out by default, or "" if it is in
    width: int  # how many columns it becomes in the design matrix
    missing: int  # how many of its values are missing or infinite


@dataclass(frozen=True)
class Settings:
    target: str
    features: tuple[str, ...]
    standardize: bool = True
    intercept: bool = True
    folds: int = 10


@dataclass(frozen=True)
class Table:
    title: str
    target: str | None  # the column to predict, if that need not be asked
    columns: tuple[Column, ...]
    values: Values
    lines: Indices  # each row's number in the file
    places: Indices  # each column's
    skipped: Mapping[str, Indices]
    choices: Mapping[str, str]  # with which it was read
    notes: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    decisions: tuple[Question, ...] = ()
    name: str = ""  # in links, if it is published. A visitor's own table has none
    about: tuple[str, ...] = ()
    unit: str = ""  # of a difference in its own target, if that is known

    @property
    def targets(self) -> list[str]:
        return [each.name for each in self.columns if each.width and not isinstance(self.values[each.name], Labels)]

    def usual(self, target: str | None = None) -> Settings:
        """The default settings, for this target or the evident one."""
        target = target or self.target or ""
        return Settings(target, tuple(c.name for c in self.columns if not c.reason and c.name != target))

    def size(self, settings: Settings) -> tuple[int, int]:
        """About the shape of the design matrix."""
        chosen = set(settings.features)
        return len(self.lines), sum(column.width for column in self.columns if column.name in chosen)


def indicators(levels: int, intercept: bool = True) -> int:
    """How many 0/1 columns a category becomes, such that no level's name can change the fit.

    A level without a column would go uncharged. Only of two levels, beside an intercept, does it not matter which.
    """
    return 0 if levels < 2 else 1 if levels == 2 and intercept else levels
