"""Any bytes give a usable table or a TableError, and any style of writing a table gives it back."""

import csv
import io
import zipfile

import numpy as np
import openpyxl
from hypothesis import given, settings
from hypothesis import strategies as st

from ridge_walkthrough.lab import TableError, default_target, design, read, read_table, survey

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
CELLS = st.sampled_from(
    [
        *("", " ", "0", "1", "2", "3", "-4.5", "1,5", "1.234", "1,234", "2020", "1e999", "-1e308", "inf", "+.5", "5."),
        *(
            "$3",
            "7%",
            "(2)",
            "1 000",
            "NA",
            "None",
            "-",
            "a",
            "b",
            "é",
            "Total",
            "-999",
            "0012",
            "3 p",
            "#",
            "x:",
            "2024-01-02",
            '"',
            '"a\nb"',
            "٣",
        ),
    ]
)


def check(data):
    """Follow the page's path, under the default answers and under the other ones."""
    choices = {}
    for _ in range(2):
        try:
            reading = read(data, "upload", choices)
            assert reading.table.columns.is_unique
            assert all(question.chosen in question.options for question in reading.questions)
            choices = {q.key: q.options[q.options.index(q.chosen) - 1] for q in reading.questions}
            choices |= {q.key: q.options[-1] for q in reading.decisions if q.key.startswith("missing")}
            columns = survey(reading.table)
            result = design(reading.table, default_target(columns), [c.name for c in columns if not c.reason])
            assert result.X.shape == (len(result.y), len(set(result.names)))
            assert np.isfinite(result.X).all() and np.isfinite(result.y).all()
        except TableError as error:
            assert str(error).endswith(".")
        if not choices:
            break


@seeded
@given(st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"sep=", b"PK\x03\x04", b"a,b\n1,"]), st.binary(max_size=60))
def test_any_bytes(start, rest):
    check(start + rest)


@seeded
@given(
    st.integers(1, 5).flatmap(lambda n: st.lists(st.lists(CELLS, min_size=n - 1, max_size=n))), st.sampled_from(",;\t ")
)
def test_any_cells(rows, separator):
    check("\n".join(map(separator.join, rows)).encode())


@settings(seeded, max_examples=25)
@given(st.randoms(use_true_random=False))
def test_damaged_sheets(random):
    book = openpyxl.Workbook()
    for row in [["x", "y"], [1, 2.5], [3, True], [4, 1]]:
        book.active.append(row)
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(damaged := io.BytesIO(), "w") as archive:
        for name in source.namelist():
            part = bytearray(source.read(name))
            if "sheet1" in name:
                at = random.randrange(part.index(b"<sheetData"), len(part))
                part[at : at + random.randrange(3)] = random.choice([b"", b"0", b"99999999", b"ZZZ", b"<", b"-"])
            archive.writestr(name, bytes(part))
    check(damaged.getvalue())


@seeded
@given(
    st.lists(st.lists(st.integers(-(10**9), 10**9), min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(",;\t|"),
    st.sampled_from([("", "."), (",", "."), ("", ","), (".", ","), (" ", ","), ("'", ".")]),
    st.sampled_from(["{}", " {} ", "${}", "{} €", "{}%"]),
    st.sampled_from(["", "A title\n\n", "Prices, 2024\n"]),
)
def test_any_style_gives_the_same_numbers(cents, separator, marks, dress, title):
    values = np.array(cents) / 100
    style = str.maketrans(dict(zip(",.", marks, strict=True)))
    rows = [[dress.format(f"{value:,.2f}".translate(style)) for value in row] for row in values]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows([list("abc"), *rows])
    table = read_table((title + text.getvalue()).encode(), "styled.csv")
    assert list(table) == list("abc")
    np.testing.assert_array_equal(table, np.array(cents) / (10_000 if "%" in dress else 100))
