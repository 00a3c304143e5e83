"""Which values stand for "missing": signs such as NA, and codes such as −999. The reader can overrule each."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ridge_walkthrough.lab.tables import numerals
from ridge_walkthrough.lab.tables.grid import Grid, Mask
from ridge_walkthrough.lab.tables.outline import Outline
from ridge_walkthrough.lab.tables.remarks import Remarks, count, quote, some

MISSING, ZERO, LABEL, NUMBER = "Missing", "Zero", "A label", "A number"
ALSO = "also missing:"  # with a column's name, or with none for all. The choice lists values, between semicolons
EMPTY = "(empty)"
NINES = [float(f"{'9' * length}{end}") for length in range(1, 10) for end in ("7", "8", "9", "9.9", "9.99", "9.999")]
REPEATS = [77, 88, *(int(digit * length) for digit in "5678" for length in range(3, 7)), 32767, 32768, 65535]
CODES = np.sort([-1, -7, -8, -9, *(sign * code for code in NINES + REPEATS for sign in (1, -1))])
MOST_CODES = 12  # that are asked about; a table with more has heavy tails, not codes


def declared(grid: Grid, outline: Outline, values: NDArray[np.float64], choices: Mapping[str, str]) -> Mask:
    """Mark the cells that the reader has named as missing, by their text or by their value."""
    found = np.zeros(values.shape, bool)
    for at, name in enumerate(outline.names):
        listed = f"{choices.get(ALSO, '')};{choices.get(ALSO + name, '')}".lower().split(";")
        if words := [word.strip() for word in listed if word.strip()]:
            point, comma, _ = numerals.parse(pd.Series(words, dtype="str"))
            found[:, at] = grid.text(outline.rows, outline.columns[at]).str.lower().isin(words)
            found[:, at] |= np.isin(values[:, at], np.where(np.isnan(point), comma, point))
    return found


def settle_signs(grid: Grid, outline: Outline, values: NDArray[np.float64], signs: Mask, remarks: Remarks) -> None:
    """Among numbers, an empty cell or a sign such as - is missing, unless the reader says that it is zero."""
    rows, columns = np.nonzero(signs)
    which, spellings = grid.text(outline.rows[rows], outline.columns[columns]).str.lower().factorize()
    for number in range(len(spellings)):
        cells = rows[which == number], columns[which == number]
        spelling = grid.text(outline.rows[cells[0][0]], outline.columns[cells[1][0]]).iloc[0]
        why = _where(spelling, [outline.names[at] for at in np.unique(cells[1])], len(cells[0]))
        settle = remarks.ask if spelling.lower() in ("none", "nil") else remarks.decide  # how many pets? None
        if settle(f"missing:sign:{spelling}", why, (MISSING, ZERO), MISSING) == ZERO:
            values[cells] = 0


def settle_codes(values: NDArray[np.float64], names: Sequence[str], remarks: Remarks) -> None:
    """Ask about each value that lies far from the rest of its column, and is repeated or looks like a code."""
    suspects: dict[float, dict[int, bool]] = defaultdict(dict)
    for at in range(values.shape[1]):
        for value, plainly in _far_out(values[:, at]):
            suspects[value][at] = plainly
    for value in sorted(suspects, key=lambda value: (value not in CODES, -len(suspects[value])))[:MOST_CODES]:
        cells = values == value
        columns = _sharing(values, cells, list(suspects[value])) if value else list(suspects[value])
        rows, which = np.nonzero(cells[:, columns])
        if len(rows) < 2 and value not in CODES:
            continue
        spelling = f"{value:.12g}"
        where = _where(spelling, [names[at] for at in columns], len(rows))
        likely = MISSING if len(rows) > 1 and (len(columns) > 1 or any(suspects[value].values())) else NUMBER
        why = f"{where} lies far from the other values, like a code."
        if remarks.ask(f"missing:code:{spelling}", why, (MISSING, NUMBER), likely) == MISSING:
            values[rows, np.array(columns)[which]] = np.nan
            remarks.notes.append(f"Read {spelling} as missing, in {count(len(rows), 'cell')}.")


def _far_out(column: NDArray[np.float64]) -> Iterator[tuple[float, bool]]:
    """Yield each such value, and whether it is so far out that it is plainly a code."""
    distinct = np.unique(column[np.isfinite(column)])
    coded = CODES.take(CODES.searchsorted(distinct), mode="clip") == distinct
    plain = distinct[~coded]
    plain = (plain if len(plain) < 6 else plain[[0, 1, 2, -3, -2, -1]]).tolist()  # only its ends matter
    for code in distinct[coded].tolist() if len(plain) >= 2 else []:
        edge = max(plain[-1] if code > 0 else -plain[0], 0)  # how far the others reach on its side of zero
        if abs(code) > 1.5 * edge and max(code - plain[-1], plain[0] - code) > 2:
            yield code, abs(code) > 3 * edge
    for value, rest in [(plain[0], plain[1:]), (plain[-1], plain[:-1])] if len(plain) >= 5 else []:
        if (ranges := max(rest[0] - value, value - rest[-1]) / (rest[-1] - rest[0])) > 10:
            yield value, ranges > 1000


def _sharing(values: NDArray[np.float64], cells: Mask, columns: list[int]) -> list[int]:
    """These columns, and those that have the code only in the same rows, at one end of their range."""
    elsewhere = cells[~cells[:, columns].any(axis=1)].any(axis=0)
    others = np.flatnonzero(cells.any(axis=0) & ~elsewhere)
    value = values[cells][0]
    at_an_end = (np.nanmin(values[:, others], axis=0) == value) | (np.nanmax(values[:, others], axis=0) == value)
    return sorted({*columns, *others[at_an_end].tolist()})


def settle_labels(texts: dict[str, pd.Series], remarks: Remarks) -> None:
    """Among labels, a sign for "missing" can be a label too: NA beside EU and AS, or - beside +."""
    groups: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for name, text in texts.items():
        levels = pd.Series(text.dropna().unique(), dtype="str")
        is_sign = levels.str.lower().isin(numerals.MISSING)
        for sign in levels[is_sign]:
            groups[sign, _looks_like(sign, levels[~is_sign])].append(name)
    for (sign, alike), names in groups.items():
        cells = {name: texts[name] == sign for name in names}
        why = _where(sign, names, sum(int(each.sum()) for each in cells.values()))
        if alike:
            answer = remarks.ask(
                f"missing:label:{sign}", f"{why} looks like the labels beside it.", (LABEL, MISSING), LABEL
            )
        else:
            answer = remarks.decide(f"missing:text:{sign}", why, (MISSING, LABEL), MISSING)
        for name in names:
            texts[name] = texts[name].mask(cells[name], None if answer == MISSING else sign or EMPTY)


def _looks_like(sign: str, labels: pd.Series) -> bool:
    if re.fullmatch(r"\W+", sign):
        return bool(labels.str.fullmatch(r"[-+±*?!.]+").any())
    shape = {"NA": "[A-Z]{2,5}", "Na": "[A-Z][a-z]?", "na": "[a-z]{2}"}.get(sign)
    return shape is not None and bool(2 * labels.str.fullmatch(shape).sum() > len(labels))


def _where(spelling: str, names: Sequence[str], cells: int) -> str:
    return f"{quote(spelling) if spelling else 'Nothing'} in {count(cells, 'cell')} of {some([*map(quote, names)])}"
