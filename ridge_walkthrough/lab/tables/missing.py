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
NINES = [float(f"{'9' * length}{end}") for length in range(1, 10) for end in ("", "7", "8", "9", ".9", ".99", ".999")]
CODES = np.sort([-1, -9, *(sign * code for code in [*NINES, 777, 888, 7777, 8888] if code > 10 for sign in (1, -1))])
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
        if remarks.decide(f"missing:sign:{spelling}", why, (MISSING, ZERO), MISSING) == ZERO:
            values[cells] = 0


def settle_codes(values: NDArray[np.float64], names: Sequence[str], remarks: Remarks) -> None:
    """Ask about each value that lies far from the rest of its column, and is repeated or looks like a code."""
    suspects: dict[float, dict[int, float]] = defaultdict(dict)
    for at in range(values.shape[1]):
        for value, distance in _far_out(values[:, at]):
            suspects[value][at] = distance
    for value in sorted(suspects, key=lambda value: (value not in CODES, -len(suspects[value])))[:MOST_CODES]:
        columns = list(suspects[value])
        rows, which = np.nonzero(values[:, columns] == value)
        coded, repeated = value in CODES, len(rows) > 1
        if not (coded or repeated):
            continue
        spelling = f"{value:.12g}"
        why = (
            f"{_where(spelling, [names[at] for at in columns], len(rows))} lies far from the other values, like a code."
        )
        likely = repeated and (coded or len(columns) > 1 or max(suspects[value].values()) > 1000)
        if remarks.ask(f"missing:code:{spelling}", why, (MISSING, NUMBER), MISSING if likely else NUMBER) == MISSING:
            values[rows, np.array(columns)[which]] = np.nan
            remarks.notes.append(f"Read {spelling} as missing, in {count(len(rows), 'cell')}.")


def _far_out(column: NDArray[np.float64]) -> Iterator[tuple[float, float]]:
    """Yield each such value, with its distance from the rest in multiples of their range."""
    distinct = np.unique(column[np.isfinite(column)])
    coded = CODES.take(CODES.searchsorted(distinct), mode="clip") == distinct
    plain = distinct[~coded]
    trials = [(value, plain, 3) for value in distinct[coded].tolist()] if len(plain) >= 2 else []
    if len(plain) >= 5:
        trials += [(float(plain[0]), plain[1:], 10), (float(plain[-1]), plain[:-1], 10)]
    for value, rest, enough in trials:
        low, high = float(rest[0]), float(rest[-1])
        distance = max(low - value, value - high) / (high - low)
        if distance > enough or (value in CODES and value < 0 <= low and low - value > 2):
            yield value, distance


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
