"""Find totals, subtotals and averages among the rows. As data they would be gross outliers."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.remarks import KEEP, LEAVE_OUT, Remarks, quote, some

TOTAL = "totals?|totale|totaal|sum|summe|suma|gesamt"
SUBTOTAL = "sub[ -]?totals?|grand total|zwischensumme|sous-total"
AVERAGE = "average|mean|median"
COLUMNS = 8  # of numbers, which are enough to check a sum


def without_summaries(grid: Grid, rows: Indices, remarks: Remarks) -> Indices:
    """Ask about the rows that are labelled as summaries, or that add up the rows above them."""
    sure, hinted = _labelled(grid, rows)
    numbers = grid.number()[rows].sum(axis=0)
    table = np.ix_(rows, np.argsort(-numbers, kind="stable")[:COLUMNS])
    gappy = (~grid.filled[rows][:, 2 * grid.word[rows].sum(axis=0) > len(rows)]).sum(axis=1) > 0  # a label is blank
    found = _sums(grid.point[table], sure, hinted, gappy)
    if (np.isnan(grid.point[table]) & ~np.isnan(grid.comma[table])).any():
        found |= _sums(grid.comma[table], sure, hinted, gappy)
    if not found.any() or (~found).sum() < 2:
        return rows
    lines, text = grid.lines[rows[found]], quote(grid.row_text(rows[found][0]))
    if len(lines) == 1:
        why = f"Row {lines[0]}, {text}, seems to be a total or an average."
    else:
        why = f"Rows {some(lines)} seem to be totals or averages, such as {text}."
    if remarks.ask("totals", why, (LEAVE_OUT, KEEP), LEAVE_OUT) == KEEP:
        return rows
    remarks.skip(lines, "a total or an average")
    return rows[~found]


def _labelled(grid: Grid, rows: Indices) -> tuple[Mask, Mask]:
    """Mark the rows whose label says so, and those whose label might: "Total" is also a company, and a category."""
    sure, hinted = np.zeros(len(rows), bool), np.zeros(len(rows), bool)
    for column in np.flatnonzero(grid.word[rows].any(axis=0))[:COLUMNS]:
        at = np.flatnonzero(grid.word[rows, column])
        labels = grid.text(rows[at], column).str.lower()
        fits = labels.str.contains(rf"\b(?:{TOTAL}|{SUBTOTAL}|{AVERAGE})\b").to_numpy()
        at, labels = at[fits], labels[fits]
        once = ~labels.duplicated(keep=False).to_numpy()
        last = at + np.arange(len(at))[::-1] == len(rows) - 1  # only such labels follow
        hinted[at] |= labels.str.contains(rf"\b(?:{TOTAL})\b").to_numpy()
        sure[at] |= labels.str.contains(rf"\b(?:{SUBTOTAL})\b").to_numpy()
        sure[at] |= once & labels.str.fullmatch(rf"(?:{TOTAL})\W*").to_numpy()
        sure[at] |= once & last & labels.str.fullmatch(rf"(?:{AVERAGE})\W*").to_numpy()
    return sure, hinted


def _sums(values: NDArray[np.float64], sure: Mask, hinted: Mask, gappy: Mask) -> Mask:
    """Go down the table from one summary to the next. The last row may also add up all that the others leave."""
    found = sure.copy()
    start, reach = 0, 64
    while start < len(values):
        block = slice(start, start + reach)
        hits = np.flatnonzero(sure[block] | _adds_up(values[block], hinted[block], gappy[block]))
        if hits.size:
            start += int(hits[0]) + 1
            found[start - 1], reach = True, 64
        elif start + reach < len(values):
            reach *= 16
        else:
            break
    if start and not found[-1]:
        found[-1] = _adds_up(values[~found], hinted[~found], gappy[~found])[-1]
    return found


def _adds_up(values: NDArray[np.float64], hinted: Mask, gappy: Mask) -> Mask:
    """Mark each row that is the sum of all above it, too exactly to be chance. With a hint, less evidence will do."""
    terms = np.where(np.isfinite(values), values, 0)
    with np.errstate(all="ignore"):
        off = np.abs((np.cumsum(terms, axis=0) - terms) / terms - 1)
    above = np.cumsum(terms != 0, axis=0) - 1
    exact = (off < 1e-9) & (above >= np.where(gappy, 2, 4)[:, None])
    every = ((off < 1e-9) | (terms == 0)).all(axis=1)
    half = 2 * ((off < 0.005) & (above >= 2)).sum(axis=1) >= np.maximum((terms != 0).sum(axis=1), 1)
    return (every & (exact.sum(axis=1) >= 2)) | (hinted & (half | (every & ((terms != 0).sum(axis=1) >= 2))))
