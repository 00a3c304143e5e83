"""CSV, TSV and pasted cells: from bytes to a grid."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

import charset_normalizer

from ridge_walkthrough.lab.tables.grid import Grid, make_grid
from ridge_walkthrough.lab.tables.limits import TableError, check_cells
from ridge_walkthrough.lab.tables.remarks import Remarks

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
CODE_PAGES = {
    "Western European (Windows-1252)": "cp1252",
    "Central European (Windows-1250)": "cp1250",
    "Cyrillic (Windows-1251)": "cp1251",
    "Western European (Mac)": "mac_roman",
}
LIKE_A_NUMBER = re.compile(r"[^\w,;|]{0,3}\d+(?:[.,]\d+|['\s]\d{3})*(?:[eE][+-]?\d+)?[^\w,;|]{0,2}")


def text_grid(data: bytes, remarks: Remarks) -> Grid:
    """Decode a text file, find its separator and split it into cells."""
    text, encoding = _decode(data, remarks)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if declared := re.match(r'(?i)"?sep=([^\w"\n])"?[,;\t ]*(?=\n)', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _find_separator(text, remarks)
    remarks.notes.append(f"Read as {encoding} text, separated by {SEPARATORS.get(separator, repr(separator))}.")
    if separator == " ":
        text = re.sub(" {2,}", " ", text).replace(" \n", "\n")
    check_cells(text.count(separator) + text.count("\n"))
    return make_grid(_rows(text, separator), separator)


def _decode(data: bytes, remarks: Remarks) -> tuple[str, str]:
    """Return the text and the name of its encoding."""
    western = next(iter(CODE_PAGES))
    page = CODE_PAGES.get(remarks.choices.get("encoding", ""), CODE_PAGES[western])
    # Tables are too unlike prose to be judged by their letters. With no sample to judge, the
    # byte-order mark decides, then whether the whole file is valid UTF-8.
    match = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=["utf_8", "utf_16", "utf_32", page], preemptive_behaviour=False
    ).best()
    if match is None or "\0" in str(match):
        raise TableError("This file isn't text in a known encoding. Save the table as “CSV UTF-8” or as xlsx.")
    encoding = match.encoding.upper().replace("_", "-")
    if match.encoding == page:
        why = "The file doesn't say which alphabet it uses. If accented letters look wrong, choose another."
        encoding = remarks.ask("encoding", why, CODE_PAGES, western)
    return str(match).lstrip("\ufeff"), encoding


def _find_separator(text: str, remarks: Remarks) -> str:
    """Choose the separator that gives rows of equal length, with the most numbers in them."""
    sample = list(islice(filter(str.strip, io.StringIO(text[:200_000])), 100))
    evenness, scores = {}, {}
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # a cell that is too long: the rows before it will do
            rows.extend(csv.reader(sample, delimiter=separator, skipinitialspace=True))
        lengths = [len(row) for row in rows if len(row) > 1]
        cells = [cell.strip() for row in rows for cell in row if cell.strip()][-2000:]
        if cells and 4 * len(lengths) >= len(rows):
            evenness[separator] = lengths.count(mode(lengths)) / len(rows)
            numbers = sum(bool(LIKE_A_NUMBER.fullmatch(cell)) for cell in cells) / len(cells)
            unsplit = sum(bool(re.search(r"[\t;|]", cell)) for cell in cells) / len(cells)
            scores[separator] = evenness[separator] + numbers - unsplit - 0.4 * (separator == " ")
    best = max(scores, key=scores.__getitem__, default=",")
    rivals = {SEPARATORS[s]: s for s in scores if s == best or (s != " " and evenness[s] >= evenness[best])}
    if len(rivals) < 2:
        return best
    why = f"The rows split evenly at {' and at '.join(rivals)}. Which of them separate the columns?"
    return rivals[remarks.ask("separator", why, rivals, SEPARATORS[best])]


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that has cells, with the line on which it starts."""
    if separator != " " and '" ' in text:
        text = re.sub(f'" +(?=[{re.escape(separator)}\n]|$)', '"', text)  # padding after a quoted cell
    lines = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")  # a quarter of StringIO's memory
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if row:
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise TableError(
            f"Row {line} has a quotation mark (\") that doesn't close at the end of its cell, or a cell of over "
            f"{csv.field_size_limit():,} characters. Mend that row, or save the table again from a spreadsheet."
        ) from None
