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
from ridge_walkthrough.lab.tables.numerals import FLAGS
from ridge_walkthrough.lab.tables.remarks import Remarks

SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", ",": "commas", " ": "spaces"}
UNICODE = ("utf_8", "utf_16", "utf_32")
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "mac_roman": "Western European (Mac)",
}
LIKE_A_NUMBER = re.compile(r"[^\w,;|]{0,3}\d+(?:[.,]\d+|['\s]\d{3})*(?:[eE][+-]?\d+)?[^\w,;|]{0,2}" + f"{FLAGS}?")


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
        text = re.sub("[ \t]{2,}|\t", " ", text).replace(" \n", "\n")
        text = re.sub(r"(?m)^# ([^\s\"]+)", r'"# \1"', text)  # the sign of a comment is no cell of its own
    unquoted = re.sub('"[^"\n]*"', "", text)
    check_cells(unquoted.count(separator) + unquoted.count("\n"))
    return make_grid(_rows(text, separator), separator, quoted=2 * text.count('\n"') >= text.count("\n"))


def _decode(data: bytes, remarks: Remarks) -> tuple[str, str]:
    """Return the text and the name of its encoding."""
    # No text is too odd to be a table, so the threshold lets through every encoding that decodes.
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=[*UNICODE, *CODE_PAGES], threshold=100, preemptive_behaviour=False
    )
    texts = {page: match for match in matches for page in match.could_be_from_charset if "\0" not in str(match)}
    if not texts:
        raise TableError("This file isn't text in a known encoding. Save the table as “CSV UTF-8” or as xlsx.")
    page = next((page for page in (*UNICODE, "cp1252") if page in texts), next(iter(texts)))
    if page in CODE_PAGES:
        pages = {name: page for page, name in CODE_PAGES.items() if page in texts}
        why = "The file doesn't say which alphabet it uses. If accented letters look wrong, choose another."
        page = pages[remarks.ask("encoding", why, pages, CODE_PAGES[page])]
    return str(texts[page]).lstrip("\ufeff"), CODE_PAGES.get(page, page.upper().replace("_", "-"))


def _find_separator(text: str, remarks: Remarks) -> str:
    """Choose the separator that gives rows of equal length, with the most numbers in them."""
    sample = list(islice(filter(str.strip, io.StringIO(text[:200_000])), 100))
    evenness, scores = {}, {}
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        with suppress(csv.Error):  # a cell that is too long: the rows before it will do
            lines = [line.replace("\t", " ") for line in sample] if separator == " " else sample
            rows.extend(csv.reader(lines, delimiter=separator, skipinitialspace=True))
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
        by_name = {name: separator for separator, name in SEPARATORS.items()}
        return by_name[remarks.decide("separator", "Columns are separated by", by_name, SEPARATORS[best])]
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
