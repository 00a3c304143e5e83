"""Find totals, subtotals and averages among the rows. As data they would be gross outliers."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.table import Indices
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.remarks import KEEP, LEAVE_OUT, Remarks, quote, some

TOTAL = "totals?|totale|totaal|sum|summe|suma|gesamt"
AVERAGE = "average|avg|mean|median"
SURE = f"sub[ -]?totals?|grand (?:total|{AVERAGE})|zwischensumme|sous-total"
SPREAD = r"sd|std|st(?:andard)?\.? ?dev\w*|sem?|variance|rsd|cv|min\w*|max\w*|range|n|count"  # only beside those
COLUMNS = 8  # of numbers, which are enough to check a sum
LONGEST_GROUP = 20_000  # rows; a longer one's subtotal is found only by its label


def without_summaries(grid: Grid, rows: Indices, remarks: Remarks) -> Indices:
    """Ask about the rows that are labelled as summaries, or that add up the rows above or below them."""
    found, hinted = _labelled(grid, rows)
    numbers = grid.number()[rows].sum(axis=0)
    table = np.ix_(rows, np.argsort(-numbers, kind="stable")[:COLUMNS])
    gappy = (~grid.filled[rows][:, 2 * grid.word[rows].sum(axis=0) > len(rows)]).sum(axis=1) > 0  # a label is blank
    point, comma = grid.point[table], grid.comma[table]
    values = np.nan_to_num(comma if np.isnan(comma).sum() < np.isnan(point).sum() else point, posinf=0, neginf=0)
    for way in (1, -1):
        found = _sums(values[::way], found[::way], hinted[::way], gappy[::way])[::way]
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
        fits = labels.str.contains(rf"\b(?:{TOTAL}|{SURE}|{AVERAGE}|{SPREAD}|all|overall)\b").to_numpy()
        at, labels = at[fits], labels[fits]
        once = ~labels.duplicated(keep=False).to_numpy()
        hinted[at] |= labels.str.contains(rf"\b(?:{TOTAL}|{AVERAGE})\b|^(?:all|overall)$").to_numpy()
        sure[at] |= labels.str.contains(rf"\b(?:{SURE})\b").to_numpy()
        sure[at] |= once & labels.str.fullmatch(rf"(?:{TOTAL})\W*").to_numpy()
        last = once & (at + np.arange(len(at))[::-1] == len(rows) - 1)  # only such labels follow
        if (last & labels.str.fullmatch(rf"(?:{TOTAL}|{AVERAGE})\W*").to_numpy()).any():
            sure[at] |= last & labels.str.fullmatch(rf"\W*(?:{AVERAGE}|{SPREAD})\W*").to_numpy()
    return sure, hinted


def _sums(values: NDArray[np.float64], sure: Mask, hinted: Mask, gappy: Mask) -> Mask:
    """Go down the table from one summary to the next. The last row may also add up all that the others leave."""
    found = sure.copy()
    start, reach = 0, 64
    while start < len(values) and reach <= LONGEST_GROUP:
        block = slice(start, start + reach)
        if (hits := np.flatnonzero(sure[block] | _sums_up(values[block], hinted[block], gappy[block]))).size:
            start += int(hits[0]) + 1
            found[start - 1], reach = True, 64
        else:
            reach *= 16
    others = values[:-1][~found[:-1]]
    with np.errstate(all="ignore"):
        whole = np.isclose(np.abs(others).sum(axis=0), np.abs(values[-1]), 1e-9, 0)
    terms = np.count_nonzero(others, axis=0)[whole]
    found[-1] |= (terms >= 4).any() and terms.sum() >= 5
    return found


def _sums_up(values: NDArray[np.float64], hinted: Mask, gappy: Mask) -> Mask:
    """Mark each row that is the sum of all above it, too exactly to be chance. With a hint, less evidence will do."""
    filled = values != 0
    terms = np.cumsum(filled, axis=0) - 1
    with np.errstate(all="ignore"):
        ratio = (np.cumsum(values, axis=0) - values) / values
        one_way = np.abs(np.cumsum(values, axis=0)) == np.cumsum(np.abs(values), axis=0)  # others cross any value
    exact, columns = np.abs(ratio - 1) < 1e-9, filled.sum(axis=1)
    firm = exact & one_way & (terms >= np.where(gappy, 2, 3)[:, None])
    unaided = (firm.sum(axis=1) >= 2) & (2 * exact.sum(axis=1) >= columns)
    near = ((np.abs(ratio - 1) < 0.005) & (terms >= 2)).sum(axis=1)
    mean = (np.abs(ratio - np.arange(len(values))[:, None]) < 0.005 * terms) & (terms >= 2)
    every = (exact | mean).sum(axis=1) == np.maximum(columns, 2)
    return unaided | (hinted & (every | (2 * near >= np.maximum(columns, 1))))
