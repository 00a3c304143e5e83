"""The ways in which people write a number, or the lack of one. Each function takes many cells at once."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# These mean "missing" in any column.
MISSING = (
    *("", "na", "n/a", "n.a.", "n.a", "nan", "-nan", "<na>", "nat", "null", "(null)", "\\n", "missing", "(blank)"),
    *("?", ".", "..", "...", "…", "-", "--", "---", "–", "—", "−", ":"),
    *("#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"),
)
# These mean "missing" among numbers, but can be real categories among words.
NO_NUMBER = ("none", "nil", "unknown", "undefined", "not available", "no data", "nd", "n.d.", "n/d", "k.a.")
# Statistical offices flag a value as provisional, estimated and so on, or say why there is none.
FLAGS = r"(?: [bcdefnprsuz]{1,2}| ?[(\[][bcdeprsuxz][)\]]| ?[*†‡]{1,2})"
WITHHELD = rf"(?::|[.][.])(?:{FLAGS}|[a-z])|[(\[](?:[cdswxz]|na)[)\]]"
WITH_UNIT = r"^([+-]?[0-9][0-9.,]*) ?([^0-9\s.,][^0-9\s]{0,7})$"
PLAIN = "-?[0-9]+(?:[.](?:[0-9]{1,2}|[0-9]{4,}))?"  # but not 1.234, which could be a thousand
UNIT_OR_FLAG = " [bcdfnrsuz]{1,2}$"  # 3 d is days, except in a table that has other flags
SCALE_POINT = r"^([0-9]|10)(?:[+]| ?[-–=] ?[^0-9]+| [(][^0-9]+[)])$"  # 3+, or 5 - Great
PERCENT, FLAG, DOUBTFUL = -1, -2, -3

SPACES = " \u00a0\u2009\u202f"
UNIT = "(?:(?:US|AU|CA|NZ|HK|R|A|C)?[$]|[%€£¥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|kr[.]?|zł|Kč)"


def parse(cells: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.int32]]:
    """Return each cell's value with a decimal point, its value with a decimal comma, and its unit.

    A value is NaN where the cell can't be read that way. A unit is 0 for none, PERCENT, FLAG, DOUBTFUL, or a different
    positive number for each currency. As in a spreadsheet, 12% is 0.12.
    """
    units = np.zeros(len(cells), np.int32)
    point, comma = _bare(cells)
    rest = np.flatnonzero(np.isnan(point) & np.isnan(comma))
    rest = rest[cells.iloc[rest].str.fullmatch(r"(?i).{0,6}(?:[0-9].{0,40}|inf|infinity)").to_numpy()]
    if rest.size:
        dressed = cells.iloc[rest]
        bare = _undress(dressed)
        signs = dressed.str.replace(f"^.*?({UNIT}).*$|^.*$", r"\1", regex=True)
        flagged = dressed.str.contains(f"{FLAGS}$") | dressed.str.fullmatch(SCALE_POINT)
        kinds = [signs == "%", signs != "", dressed.str.contains(UNIT_OR_FLAG), flagged]
        units[rest] = np.select(kinds, [PERCENT, signs.factorize()[0] + 1, DOUBTFUL, FLAG], 0)
        bare = bare.mask(signs == "%", bare + "e-2")
        point[rest], comma[rest] = _bare(bare)
    return point, comma, units


def _bare(cells: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Read numbers with each mark. Most cells are as a program writes them, and one quick pass settles those."""
    plain = cells.str.fullmatch(PLAIN).to_numpy()
    point = np.array(cells.where(plain).astype("float64[pyarrow]").to_numpy(float, na_value=np.nan), np.float64)
    comma = np.where(cells.str.contains(".", regex=False), np.nan, point)
    point[~plain], comma[~plain] = _values(cells[~plain], ".", ","), _values(cells[~plain], ",", ".")
    return point, comma


def _values(cells: pd.Series, decimal: str, thousands: str) -> NDArray[np.float64]:
    """Read bare numbers that have the given marks, such as -1,234.5 or 1e-3."""
    groups = f"[1-9][0-9]{{0,2}}(?:[{thousands}][0-9]{{3}})+"
    lakhs = "[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
    whole = f"[0-9]+|{groups}|{lakhs}" if thousands == "," else f"[0-9]+|{groups}"
    number = f"[+-]?(?:(?:(?:{whole})(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][+-]?[0-9]{{1,3}})?|inf)"
    fits = cells.str.fullmatch(number).to_numpy()
    plain = cells[fits].str.replace(thousands, "")
    values = np.full(len(cells), np.nan)
    values[fits] = (plain if decimal == "." else plain.str.replace(",", ".")).astype("float64[pyarrow]").to_numpy()
    return values


def _undress(cells: pd.Series) -> pd.Series:
    """Take off units, flags and spacing, and write every kind of negative number with a leading hyphen."""
    gap = f"[{SPACES}]*"
    for pattern, replacement in (
        ("[−–]", "-"),
        (SCALE_POINT, r"\1"),
        (f"{FLAGS}$", ""),
        ('^\'|^="(.*)"$', r"\1"),  # a spreadsheet's ways to keep a number as text
        (f"^([-+(]?){gap}{UNIT}{gap}|{gap}{UNIT}([-)]?)$", r"\1\2"),
        (f"^[(]{gap}([0-9.,].*?){gap}[)]$|^([0-9.,].*)-$", r"-\1\2"),
        ("(?i)^([+-]?)inf(?:inity)?$", r"\1inf"),
    ):
        cells = cells.str.replace(pattern, replacement, regex=True)
    spacer = f"[{SPACES}'’]"
    spaced = cells.str.fullmatch(f"[+-]?[0-9]{{1,3}}(?:{spacer}[0-9]{{3}})+(?:[.,][0-9]*)?")
    return cells.mask(spaced, cells.str.replace(spacer, "", regex=True))
