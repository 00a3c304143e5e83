"""Say what each column of a data frame is and whether it is a feature by default, and hand it on to be encoded."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_core.columns import is_constant
from ridge_walkthrough.lab.table import NO_TARGET, Column, Indices, Labels, Values, indicators
from ridge_walkthrough.lab.tables.limits import TableError
from ridge_walkthrough.lab.tables.matrix import Design, encode
from ridge_walkthrough.lab.tables.numerals import WITH_UNIT

MANY_LEVELS = 50
TARGET_NAMES = ("target", "y", "response", "outcome")
WORD_IN_ID = (
    r"(paid|acid|lipid|humid|[lq]uid|[oa]lid|[gb]rid|rapid|covid|[ri]oid|chlorid|glycerid"
    r"|(high|low|max|min|open|win)bid|(?<![a-z])[abkm]id)$"
)
ID_NAME = re.compile(rf"(?i:^id[\W_]|^(?!.*{WORD_IN_ID}).*id$)|[a-z](Id|ID)$")
NUMBERED = (
    r"emp|employee|cust|customer|acct|account|order|invoice|serial|seq|case|patient|subj|subject|student|roll|part"
)
SERIAL_NAME = re.compile(
    rf"(?i)(^|[\W_]|{NUMBERED})(no|nr|number|code|key)\.?$|({NUMBERED})[\W_]?num$"
    r"|^(#|index|idx|rows?|rownames|obs|unnamed: 0)$"
)
R_ROWS_NAME = re.compile(r"X(\.\d+)?|\.\.\.1")  # what R calls the row numbers that it has saved and read again
QUANTITY_NAME = re.compile(r"[xt]|(?i:(time|second|minute|hour|day|week|month|year|age|dose|step|trial)s?)")
DATE_NAME = re.compile(r"(?i:(^|[\W_])((?<!to.)date|datum|fecha|timestamp|when)($|[\W_]))|[a-z]Date$")

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d{4}[-/]\d\d|\d\d?/\d{4}"
    rf"|(?:\d\d?\.?[- ])?{MONTH}[- ](?:\d\d?,? )?\d{{2,4}}"
)
TIME = r"\d\d?:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:z|utc|[+-][\d:]+))?"
DATE = rf"(?i)(?:{DAY})(?:,?[ t]{TIME})?|{TIME}"


def survey(table: pd.DataFrame) -> tuple[Column, ...]:
    """Describe every column, in the table's order."""
    columns, gaps = [], []
    for name, series in table.items():
        if pd.api.types.is_numeric_dtype(series):
            values = series.to_numpy(float, na_value=np.nan)
            gap = ~np.isfinite(values)
            kind, reason, width = _describe_numbers(str(name), values[~gap])
        else:
            gap = series.isna().to_numpy()
            kind, reason, width = _describe_text(series[~gap].astype("str"))
        columns.append(Column(str(name), kind, reason, width, int(gap.sum())))
        gaps.append(gap)

    # From the fullest column to the emptiest, take each one that leaves at least half of the rows complete.
    lost = np.zeros(len(table), bool)
    for at in sorted(range(len(columns)), key=lambda at: columns[at].missing):
        if columns[at].reason:
            continue
        if 2 * (lost | gaps[at]).sum() <= len(table):
            lost |= gaps[at]
        else:
            reason = f"is missing in {columns[at].missing:,} of {len(table):,} rows, so most rows would be lost with it"
            columns[at] = replace(columns[at], reason=reason)

    # In a table of just x = 1, 2, 3… and y, the counter is the feature.
    if len(columns) == 2:
        columns = [replace(c, kind="number", reason="") if c.reason == "counts the rows" else c for c in columns]
    return tuple(columns)


def evident_target(columns: Sequence[Column]) -> str | None:
    """The one numeric column that is named like a target, if there is just one."""
    named = [column.name for column in columns if column.kind == "number" and column.name.lower() in TARGET_NAMES]
    return named[0] if len(named) == 1 else None


def default_target(columns: Sequence[Column]) -> str:
    """For a program, which cannot ask: the evident target, or else the last numeric column."""
    numbers = [column for column in columns if column.kind == "number"]
    if not numbers:
        raise TableError(NO_TARGET)
    return evident_target(columns) or max(reversed(numbers), key=lambda column: not column.reason).name


def design(
    table: pd.DataFrame, target: str, features: Sequence[str], *, intercept: bool = True, lines: Indices | None = None
) -> Design:
    """Encode the features, in the table's order, on the rows that are complete.

    `intercept` says whether the fit will have one. `lines` are the rows' numbers in the file; else they count from 1.
    """
    return encode(plain(table.loc[:, table.columns.isin([target, *features])]), target, features, intercept, lines)


def plain(table: pd.DataFrame) -> Values:
    """The columns, as numpy arrays."""

    def labels(series: pd.Series) -> Labels:
        codes, found = series.astype("str").factorize()
        levels = list(map(str, found.tolist()))
        order = sorted(range(len(levels)), key=lambda at: (levels[at].casefold(), levels[at]))
        return Labels(np.r_[np.argsort(order), -1][codes], [levels[at] for at in order])

    return {
        str(name): each.to_numpy(float, na_value=np.nan) if pd.api.types.is_numeric_dtype(each) else labels(each)
        for name, each in table.items()
    }


def _describe_numbers(name: str, values: NDArray[np.float64]) -> tuple[str, str, int]:
    if not values.size:
        return "empty", "has no values", 0
    if is_constant(values):
        return "constant", "has only one value", 0
    if (values == np.round(values)).all():
        if ID_NAME.search(name) and len(np.unique(values)) > 2:
            return "id", "is named like an ID, so its numbers are labels", 1
        if SERIAL_NAME.search(name) and len(np.unique(values)) == len(values):
            return "id", "is named like an ID, with a different value in each row", 1
        if DATE_NAME.search(name) and values.min() >= 10_000:  # a spreadsheet's day count, or 20240131
            return "date", "holds dates or times", 1
        if _counts_rows(name, values) and name.lower() not in TARGET_NAMES and not QUANTITY_NAME.fullmatch(name):
            return "id", "counts the rows", 1
    return "number", "", 1


def _counts_rows(name: str, values: NDArray[np.float64]) -> bool:
    """1, 2, 3…, or serial numbers such as 5001, 5002, 5004. Years are neither. R's keep their gaps after a filter."""
    if len(values) < 5 or not (values[1:] > values[:-1]).all():
        return False
    if R_ROWS_NAME.fullmatch(name) and values[0] > 0 and (values[1:] == values[:-1] + 1).any():
        return True
    span = float(values[-1]) - float(values[0]) + 1
    if values[0] in (0, 1):
        return span == len(values)
    return bool(values[0] >= 1000 and not 1500 < values[0] < 2100 and span <= 3 * len(values))


def _describe_text(values: pd.Series) -> tuple[str, str, int]:
    levels = values.nunique()
    if levels < 2:
        return ("constant", "has only one value", 0) if levels else ("empty", "has no values", 0)
    sample, width = values.iloc[:500], indicators(levels)
    seldom_repeats = 2 * levels > len(values)
    if sample.str.fullmatch(DATE).mean() >= 0.8:
        return "date", "holds dates or times", width
    if levels > 5 and (units := sample.str.extract(WITH_UNIT)[1]).nunique() == 1 and units.notna().mean() >= 0.8:
        return "text", "holds numbers with a unit, which is dropped if you make it a number", width
    if (seldom_repeats or levels > MANY_LEVELS) and sample.str.count(" ").mean() >= 2:
        return "text", "holds free text", width
    if levels == len(values):
        return "id", "has a different label in each row", width
    if seldom_repeats and levels > 10:
        return "text", "has labels that seldom repeat", width
    return "category", f"has {levels:,} categories" if levels > MANY_LEVELS else "", width
