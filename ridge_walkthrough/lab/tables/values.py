"""Make each column numbers or labels, and name the cells that don't fit."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables import missing, numerals
from ridge_walkthrough.lab.tables.decimals import numbers_in
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.limits import TableError
from ridge_walkthrough.lab.tables.outline import Outline
from ridge_walkthrough.lab.tables.remarks import Remarks, first_of, quote, some

NUMBER, CATEGORY = "number", "category"  # the choices for "kind:" and a column's name
AS_MISSING, AS_CATEGORIES = "Treat these cells as missing", "Treat the column as categories"
MERGE, APART = "Treat them as one", "Keep them apart"
OWN_QUESTIONS = 5  # further columns with stray cells share one question


def make_table(grid: Grid, outline: Outline, remarks: Remarks) -> pd.DataFrame:
    """Return float columns and string columns, with NaN for missing values."""
    table, names = np.ix_(outline.rows, outline.columns), outline.names
    values, foreign = numbers_in(grid, outline, remarks)
    declared = missing.declared(grid, outline, values, remarks.choices)
    values[declared] = np.nan
    _clear_odd_units(values, grid.units[table], outline, remarks)
    spoken = (grid.word | grid.number())[table] & ~declared  # neither empty nor a sign for "missing"

    def text(at: int) -> pd.Series:
        return grid.text(outline.rows, outline.columns[at]).mask(declared[:, at])

    # A column's kind is the reader's choice, or else plain to see, or else hangs on its stray cells.
    kinds = [remarks.choices.get(f"kind:{name}") for name in names]
    for at, name in enumerate(names):
        if kinds[at] == NUMBER and np.isnan(values[:, at]).all():
            values[:, at] = _without_unit(text(at), name, remarks)
        elif foreign[at]:
            why = f"{quote(name)} has values such as {quote(_example(text(at)))}, unlike the file’s decimal mark."
            kinds[at] = remarks.ask(f"kind:{name}", f"{why} What is it?", (CATEGORY, NUMBER), CATEGORY)
    is_text = np.isnan(values).all(axis=0) & ~(grid.missing[table] | declared).all(axis=0)
    is_text |= grid.padded[table].any(axis=0) & ~(np.floor(values) < values).any(axis=0)  # such as 02134: a label
    undecided = np.array([kind not in (NUMBER, CATEGORY) for kind in kinds])
    is_text = np.where(undecided, is_text, [kind == CATEGORY for kind in kinds])
    is_text |= _settle_strays(grid, outline, values, spoken & np.isnan(values) & undecided & ~is_text, remarks)

    values[:, is_text] = np.nan
    missing.settle_codes(values, names, remarks)
    missing.settle_signs(grid, outline, values, ~spoken & ~declared & ~is_text, remarks)
    texts = {names[at]: text(at) for at in np.flatnonzero(is_text).tolist()}
    missing.settle_labels(texts, remarks)
    _merge_spellings(texts, remarks)
    return pd.DataFrame({name: texts.get(name, values[:, at]) for at, name in enumerate(names)})


def _example(text: pd.Series) -> str:
    return str(text.iloc[text.str.contains("[.,]").argmax()])


def _clear_odd_units(values: NDArray[np.float64], units: NDArray[np.int32], outline: Outline, remarks: Remarks) -> None:
    """Make strays of the cells on another scale than their column: 20 among percentages, or € among $."""
    units = np.where(np.isnan(values), 0, units)
    doubtful = units == numerals.DOUBTFUL
    if (units == numerals.FLAG).any():
        units[doubtful] = numerals.FLAG
    else:
        values[doubtful], units[doubtful] = np.nan, 0
    for sign, note in [
        (units > 0, "Dropped the currency signs in {}."),
        (units == numerals.PERCENT, "Read the percentages in {} as a spreadsheet does: 12% is 0.12."),
        (units == numerals.FLAG, "Kept only the numbers in {}, as in “11.5 p”, “3+” or “5 - Great”."),
    ]:
        if sign.any():
            remarks.notes.append(
                note.format(some([quote(outline.names[at]) for at in np.flatnonzero(sign.any(axis=0))]))
            )
    units[units == numerals.FLAG] = 0
    for column in np.flatnonzero(units.any(axis=0)):
        unit = units[:, column]
        counted = ~np.isnan(values[:, column]) & (values[:, column] != 0)
        if not (unit == numerals.PERCENT).any():
            counted &= unit != 0  # a currency sign is often on the first row only
        if counted.any():
            kinds, counts = np.unique(unit[counted], return_counts=True)
            values[counted & (unit != kinds[counts.argmax()]), column] = np.nan


def _without_unit(text: pd.Series, name: str, remarks: Remarks) -> NDArray[np.float64]:
    """Read a column of words as numbers, if the reader insists: 5 kg is 5, where kg is the commonest unit."""
    parts = text.str.extract(numerals.WITH_UNIT)
    if parts[0].isna().all():
        raise TableError(f"{quote(name)} holds no numbers, so it can only be a category.")
    unit = parts[1].mode()[0]
    remarks.notes.append(f"Dropped the unit {quote(unit)} in {quote(name)}. Values with another unit are missing.")
    point, comma, _ = numerals.parse(parts[0].where(parts[1] == unit, ""))
    return comma if np.isnan(comma).sum() < np.isnan(point).sum() else point


def _settle_strays(grid: Grid, outline: Outline, values: NDArray[np.float64], stray: Mask, remarks: Remarks) -> Mask:
    """Mark the columns that their stray cells turn into text."""
    is_text = np.zeros(len(outline.names), bool)
    mixed, coded, worded = [], [], []
    for column in np.flatnonzero(stray.any(axis=0)).tolist():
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
    return is_text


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


def _merge_spellings(texts: dict[str, pd.Series], remarks: Remarks) -> None:
    """Labels that differ only in capitals, spacing, a last full stop or Unicode form take the commonest spelling."""
    for name, text in texts.items():
        levels = text.value_counts().index.to_series()
        keys = levels.str.normalize("NFKC").str.lower().str.replace(r"\s+", " ", regex=True).str.removesuffix(".")
        if keys.is_unique:
            continue
        usual = levels.groupby(keys).transform("first")
        odd = levels[levels != usual].iloc[0]
        why = f"{quote(name)} seems to have one label typed in two ways: {quote(usual[odd])} and {quote(odd)}."
        likely = MERGE if keys.nunique() > 1 else APART  # AA, Aa and aa
        if remarks.ask(f"case:{name}", why, (MERGE, APART), likely) == MERGE:
            texts[name] = text.map(usual).astype("str")
