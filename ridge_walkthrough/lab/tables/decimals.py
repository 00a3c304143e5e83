"""Settle whether 1.234 is a little over one or a little over a thousand."""

import numpy as np
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.outline import Outline
from ridge_walkthrough.lab.tables.remarks import Remarks, quote

POINT, COMMA = "Decimal point (1,234.5)", "Decimal comma (1.234,5)"


def numbers_in(grid: Grid, outline: Outline, remarks: Remarks) -> tuple[NDArray[np.float64], Mask]:
    """Return the table's values, each column read with one decimal mark, and NaN for every other cell.

    Also mark the columns whose mark is not the file's: 1,3 among decimal points is more likely a list than a number.
    """
    table = np.ix_(outline.rows, outline.columns)
    point, comma = grid.point[table], grid.comma[table]
    as_point, as_comma = ~np.isnan(point), ~np.isnan(comma)
    numeric = (as_point | as_comma).sum(axis=0) >= grid.word[table].sum(axis=0)

    # Cells such as 3.5 and 0,25 can be read in one way only, and speak for the cells that can be read in two.
    for_point, for_comma = (as_point & ~as_comma).sum(axis=0), (as_comma & ~as_point).sum(axis=0)
    twofold = as_point & as_comma & (point != comma)
    uses_comma = for_comma > for_point
    unsettled = twofold.sum(axis=0) > np.maximum(for_point, for_comma)
    with_point, with_comma = numeric & (for_point > for_comma), numeric & uses_comma
    any_point, any_comma = with_point.any(), with_comma.any()
    lead = int(with_comma.sum()) - int(with_point.sum()) or grid.separator == ";"
    foreign = (with_point if lead > 0 and grid.separator != "," else with_comma) & any_point & any_comma

    if (twofold := twofold & unsettled & numeric).any():
        has_commas = (np.abs(point[twofold]) > np.abs(comma[twofold])).any()
        plain_file = grid.separator in (",", " ") and not any_comma
        settled = any_point != any_comma and not (any_comma and grid.separator == ",")
        if settled or (plain_file and not has_commas):
            uses_comma[unsettled] = any_comma
        else:
            row, column = np.argwhere(twofold)[0]
            why = (
                f"{quote(grid.text(outline.rows[row], outline.columns[column]).iloc[0])} in row "
                f"{grid.lines[outline.rows[row]]}, column {quote(outline.names[column])}, is ambiguous: it is "
                f"{point[row, column]:g} with a decimal point and {comma[row, column]:g} with a decimal comma, "
                "and the other numbers don't settle which the file uses."
            )
            lean = (for_comma - for_point)[unsettled & numeric].sum() or (
                grid.separator == ";" and (has_commas or (point[:, column] == comma[:, column]).any())  # 850 and 3.200
            )
            likely = COMMA if lean > 0 and grid.separator != "," else POINT
            safe = plain_file and grid.separator == ","
            uses_comma[unsettled] = remarks.ask("decimal", why, (POINT, COMMA), likely, safe=safe) == COMMA
    if (uses_comma & numeric & ~foreign).any():
        remarks.notes.append("Read numbers with a decimal comma.")
    return np.where(uses_comma, comma, point), foreign
