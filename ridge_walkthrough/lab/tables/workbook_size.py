"""Measure a workbook before it is opened: a few kilobytes of xlsx can stand for gigabytes of cells."""

import io
import re
import zipfile

from ridge_walkthrough.lab.tables.limits import MAX_FILE_CELLS, TableError, check_cells

MAX_UNPACKED = 300 * 1024 * 1024  # room for the largest table, at about 50 bytes of XML a cell
MAX_TEXT = 64 * 1024 * 1024  # for any part that isn't a sheet, and for the text of all the cells
MAX_PARTS = 5_000

TAG = rb"<(?:\w+:)?"
CELL = TAG + rb"c(?=[\s>])(?=[^<>]*+(?<!/)>)"  # a cell with content; those that only carry a style close at once
PLACE = rb"[^<>]*?\sr\s*=\s*[\"']"


def check_workbook(data: bytes) -> None:
    """Raise TableError unless the data is an xlsx workbook that fits in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
            raise TableError("This archive isn't an xlsx workbook. Unpack it, or save the table as xlsx or CSV.")
        _require(len(parts) <= MAX_PARTS and sum(part.file_size for part in parts) <= MAX_UNPACKED)
        _require(all(part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts))
        _require(all(part.file_size <= MAX_TEXT or "worksheets/" in part.filename for part in parts))

        string_sizes: list[int] = []
        cells = text = 0
        for part in sorted(parts, key=lambda part: not _is_strings(part)):
            with archive.open(part) as stream:
                xml = stream.read(part.file_size + 1)
            if _is_strings(part):
                string_sizes = _string_sizes(xml)
            elif b"sheetData" in xml:
                area = _area(xml)
                check_cells(area)
                cells += area
                text += _shared_text(xml, string_sizes)
                _require(cells <= 2 * MAX_FILE_CELLS and text <= 4 * MAX_TEXT)


def _require(fits: bool) -> None:
    if not fits:
        raise TableError(
            "This workbook is too large once unpacked. Copy just the table into a new workbook, or save it as CSV."
        )


def _is_strings(part: zipfile.ZipInfo) -> bool:
    return part.filename.lower().endswith("sharedstrings.xml")


def _string_sizes(xml: bytes) -> list[int]:
    """Measure each of the strings that a workbook stores once and its cells refer to by number."""
    claimed = re.findall(rb"uniqueCount\s*=\s*[\"']\+?(\d+)", xml)  # the parser reserves memory for these
    _require(max([xml.count(b"si>") // 2, xml.count(b"si/>"), *map(int, claimed)]) <= MAX_FILE_CELLS)
    return [len(string) for string in re.split(TAG + rb"si\b", xml)[1:]]


def _shared_text(xml: bytes, sizes: list[int]) -> int:
    """Count the bytes that a sheet's references to shared strings turn into."""
    references = re.finditer(rb"t\s*=\s*[\"']s[\"'][^<>]{0,200}>\s*" + TAG + rb"v[^<>]*>\s*(\d+)", xml)
    return sum(sizes[number] for reference in references if (number := int(reference[1])) < len(sizes))


def _area(xml: bytes) -> int:
    """Count the cells from A1 to a sheet's far corner, because the parser holds the empty ones too."""
    check_cells(xml.count(b"</c>"))
    columns, rows = set(), set()
    for place in re.finditer(CELL + rb"(?:" + PLACE + rb"([A-Za-z]*)(\d*))?", xml):
        columns.add(place[1])
        rows.add(place[2])
    width = max(map(_column_number, filter(None, columns)), default=0)
    height = max(map(int, filter(None, rows)), default=0)
    if None in columns:  # a cell that names no place follows the one before it
        pieces = re.split(TAG + rb"row\b", xml, maxsplit=MAX_FILE_CELLS)
        height = max([height, *map(int, re.findall(TAG + rb"row" + PLACE + rb"(\d+)", xml))])
        height += sum(not re.match(PLACE, piece) for piece in pieces[1:])
        width += max(len(re.findall(TAG + rb"c\b", piece)) for piece in pieces)
    return width * height


def _column_number(letters: bytes) -> int:
    """Count A as 1, Z as 26 and AA as 27."""
    return sum(26**power * (letter - ord("A") + 1) for power, letter in enumerate(reversed(letters[:9].upper())))
