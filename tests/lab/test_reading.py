"""Text files: a messy one gives the table of the clean one, and an ambiguous one says why."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from ridge_walkthrough.lab import MAX_BYTES, TableError, read, read_table

CLEAN = "año,price,kind\n1999,1234.5,café\n2001,-0.25,thé\n2003,,café\n2002,7,thé\n"
TABLE = pd.DataFrame(
    {"año": [1999.0, 2001, 2003, 2002], "price": [1234.5, -0.25, np.nan, 7], "kind": ["café", "thé"] * 2}
)
HEADER, *ROWS = CLEAN.splitlines()
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def table(text, **choices):
    return read_table(text.encode(), "table.csv", choices=choices)


def questions(text, **choices):
    return {question.key: question for question in read(text.encode(), "table.csv", choices).questions}


MESSY = {
    "clean": CLEAN,
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1234", "1.234"),
    "thousands commas": CLEAN.replace("1234.5", '"1,234.5"'),
    "thousands spaces": GERMAN.replace("1234", "1\u202f234"),
    "tabs": CLEAN.replace(",", "\t"),
    "sep line": "sep=~\n" + CLEAN.replace(",", "~"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "titles": "Prices, by year\nSource: a survey\n\n" + GERMAN,
    "padded titles": "Prices,,\nYear:,2024,\n,,\n" + CLEAN,
    "title as wide as the table": "Prices,by year,draft\n\n" + CLEAN,
    "empty rows and columns": "\n,,,,\n".join("," + line.replace(",", ",,", 1) + "," for line in [HEADER, *ROWS]),
    "padding": CLEAN.replace(",", " , ").replace("café", '"café" '),
    "currency": CLEAN.replace("1234.5", '"$1,234.50"').replace("-0.25", "($0.25)"),
    "euros": GERMAN.replace("1234,5", "1.234,50 €").replace("-0,25", "−0,25\u00a0€"),
    "percent": CLEAN.replace("34.5", "3450%").replace("0.25", "25 %").replace(",7", ",700%"),
    "trailing minus": CLEAN.replace("-0.25", "0.25-"),
    "pandas index": TABLE.to_csv(),
    "row names": "\n".join([HEADER, *(f"{name},{row}" for name, row in zip("abcd", ROWS, strict=True))]),
    "footnote": CLEAN + "\nSource: a survey\n",
    "code fence": f"```csv\n{CLEAN}```\n",
    "subtotal": "\n".join([HEADER, *ROWS[:2], "Subtotal,1234.25,", *ROWS[2:], "Total,1241.25,"]),
    "numpy": "# " + CLEAN,
    "numpy, with spaces": "# Prices of tea and coffee\n# In euros\n# " + CLEAN.replace(",,", ",nan,").replace(",", " "),
    "spaces and tabs": CLEAN.replace(",,", ",?,")
    .replace(",café", '\t"café"')
    .replace(",thé", "\tthé")
    .replace(",", "  "),
    "survey": "\n".join([HEADER, "When?,How much?,Which?", ",".join(['"{""ImportId"":""Q1""}"'] * 3), *ROWS]),
    "statistical office": CLEAN.replace(",", "\t")
    .replace(".5", ".5 p")
    .replace("\t\t", "\t: c\t")
    .replace("7", "7 be"),
    "settings first": "Lab,North,\nSlit,2,nm\n\n" + CLEAN,
    "a separate accent": CLEAN.replace(",,café", ",,cafe\u0301"),
    "wide letters": CLEAN.replace(",,café", ",,\uff43\uff41\uff46é"),
    "a full stop": CLEAN.replace(",,café", ",,café."),
    "capitals": CLEAN.replace(",,café", ",,CAFÉ"),
    **{
        f"R's row names, by {separator!r}": "\n".join(
            [HEADER, *(f'"{name}",{row}' for name, row in zip("2579", ROWS, strict=True))]
        ).replace(",", separator)
        for separator in ",\t"
    },
    "total": CLEAN + "Total,1241.25,\n",
    "joined files": "\n".join([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    **{
        gap: CLEAN.replace(",,", f",{gap},")
        for gap in ["NA", "n/a", "NaN", "NULL", "None", "?", "-", ".", ":", "#DIV/0!"]
    },
}


@pytest.mark.parametrize("name", MESSY)
def test_messy_file_reads_like_the_clean_one(name):
    assert_frame_equal(table(MESSY[name]), TABLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["año", "€", "Größe", "µm²"])
def test_encodings(encoding, name):
    assert list(read_table(f"{name},y\n1,2\n".encode(encoding), "short.csv")) == [name, "y"]


def test_one_accent_late_in_a_long_file():
    data = ("x,kind\n" + "1,a\n" * 5000 + "2,año\n").encode("cp1252")
    assert read_table(data, "long.csv")["kind"].iloc[-1] == "año"


def test_another_alphabet_can_be_chosen():
    data = "год,y\n1,2\n".encode("cp1251")
    assert list(read(data, "a.csv", {"encoding": "Cyrillic (Windows-1251)"}).table) == ["год", "y"]


@pytest.mark.parametrize(("word", "encoding"), [("Crème", "mac_roman"), ("šťáva", "cp1250"), ("Ђорђе Ќ", "cp1251")])
def test_a_file_that_is_not_windows_1252_is_offered_the_alphabets_that_decode_it(word, encoding):
    data = f"kind,y\n{word},1\nwater,2\n".encode(encoding)
    (question,) = read(data, "a.csv").questions
    readings = [read_table(data, "a.csv", choices={"encoding": option})["kind"][0] for option in question.options]
    assert word in readings and not [option for option in question.options if "1252" in option]
    assert encoding == "cp1251" or read_table(data, "a.csv")["kind"][0] == word


def test_clean_file_asks_nothing_and_keeps_every_digit():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 3)) * [1e-9, 1, 1e20], columns=list("abc"))
    reading = read(frame.to_csv(index=False).encode(), "a.csv")
    assert_frame_equal(reading.table, frame, check_exact=True)
    assert reading.questions == ()


def test_notes_say_what_was_skipped():
    notes = " ".join(read(("Prices\n" + TABLE.to_csv(sep=";")).encode("utf-16"), "a.csv").notes)
    for fact in ["UTF-16", "semicolons", "row 1: above the table", "unnamed first column", "4 rows and 3 columns"]:
        assert fact in notes


def test_names_stay_text_and_become_distinct():
    header = '=1+1,<a href>,$x$,"say ""hi""","two\nlines",x,x,x (2),'
    names = ["=1+1", "<a href>", "$x$", 'say "hi"', "two lines", "x", "x (3)", "x (2)", "Column 9"]
    assert list(table(header + "\n5,2,9,4,1,6,3,8,7\n")) == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1,2,3\n4,5,6\n7,8,10\n", ["Column 1", "Column 2", "Column 3"]),
        ("A,1,2\nB,3,4\nC,5,5\n", ["Column 1", "Column 2", "Column 3"]),
        ("1,5;2,5\n3,5;4,25\n1;2\n", ["Column 1", "Column 2"]),
        ("land,2019,2020\nA,1,2\nB,4,3\nC,5,5\n", ["land", "2019", "2020"]),
        ("land,2018,2019,2020,2021\n" + "A,61.2,61.4,61.6,61.8\n" * 3, ["land", "2018", "2019", "2020", "2021"]),
        ("land,2018,2019,2020,2021\n" + "A,61,62,63,64\n" * 3, ["land", "2018", "2019", "2020", "2021"]),
        ("who,0,15,30,60,120\n" + "A,90,140,160,130,95\n" * 3, ["who", "0", "15", "30", "60", "120"]),
        ("y,900,910,950\n5,3,2,1\n4,4,1,2\n1,9,2,3\n", ["y", "900", "910", "950"]),
        ("site,1,5,10\nA,.3,.2,.1\nB,.4,.1,.2\nC,.9,.2,.3\n", ["site", "1", "5", "10"]),
        (",0,1,2\n0,5,3,2\n1,4,4,1\n2,1,9,2\n", ["0", "1", "2"]),
    ],
)
def test_numbers_in_the_first_row_raise_a_question(text, names):
    assert list(table(text)) == names
    assert len(table(text)) == 3
    question = questions(text)["header"]
    (other,) = set(question.options) - {question.chosen}
    assert len(read(text.encode(), "a.csv", {"header": other}).table) == (2 if "Column 1" in names else 4)


@pytest.mark.parametrize("units", ["cm,kg,s", "-,$,-", "---,---,---"])
def test_row_of_units_is_skipped(units):
    assert table(f"a,b,c\n{units}\n1,2,3\n4,6,5\n").to_numpy().tolist() == [[1, 2, 3], [4, 6, 5]]


def test_unlabelled_totals_are_left_out_unless_kept():
    text = "a,b\n1,2\n3,4\n5,6\n2,1\n11,13\n"
    assert table(text)["a"].tolist() == [1, 3, 5, 2]
    assert table(text, totals="Keep it as data")["a"].tolist() == [1, 3, 5, 2, 11]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a,b\n1.234,2\n2.345,3\n", [1.234, 2.345]),
        ("a;b\n1.234;0,5\n2.345;3\n", [1234, 2345]),
        ("a;b\n1,234;0,5\n2,345;3\n", [1.234, 2.345]),
        ("a\tb\n1,234\t0.5\n2,345\t3\n", [1234, 2345]),
        ("a\tb\n1,234\t2\n0,345\t3\n", [1.234, 0.345]),
        ("a;b\n1.234;2\n2.345.678;3\n", [1234, 2345678]),
        ('a,b\n"1,234",2\n987,3\n', [1234, 987]),
    ],
)
def test_the_file_settles_the_decimal_mark(text, values):
    assert table(text)["a"].tolist() == values


@pytest.mark.parametrize("separator", ";\t")
@pytest.mark.parametrize(("cell", "point", "comma"), [("1.234", 1.234, 1234), ("1,234", 1234, 1.234)])
def test_ambiguous_decimal_mark(separator, cell, point, comma):
    text = f"a{separator}b\n{cell}{separator}2\n{cell}{separator}3\n"
    with pytest.raises(TableError, match=f"“{cell}” in row 2, column “a”, is ambiguous"):
        table(text)
    assert [table(text, decimal=option)["a"][0] for option in questions(text)["decimal"].options] == [point, comma]


@pytest.mark.parametrize("cell", ["oops", "12 kg", "3,5", "15%", "<0.1", "1 2", "3 d"])
@pytest.mark.parametrize("at", range(4))
def test_stray_cell_is_named(cell, at):
    cells = ["1.5", "2.5", "4", "8.25"]
    cells[at] = f'"{cell}"'
    text = "Title\n\nx,y\n" + "".join(f"{x},{y}\n" for x, y in zip(cells, "3142", strict=True))
    with pytest.raises(TableError, match=f"Column “x”.*“{cell}” in row {at + 4}"):
        table(text)
    missing, categories = (table(text, **{"stray:x": option})["x"] for option in questions(text)["stray:x"].options)
    assert np.flatnonzero(missing.isna()).tolist() == [at]
    assert categories[at] == cell


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("a;b;c\n" + "0,00;1 000,00;1 000,00\n" * 4, [0, 1000, 1000]),
        ("Prices, 2024\na;b;c\n" + "0,00;1 000,00;1 000,00\n" * 2, [0, 1000, 1000]),
        ("a,b,c\n" + "1.5,x;y;z,2\n" * 4, [1.5, "x;y;z", 2]),
        ("a b c\n" + " 1,5  2,5 3 \n" * 4, [1.5, 2.5, 3]),
    ],
)
def test_separator_among_look_alikes(text, row):
    assert table(text).iloc[0].to_dict() == dict(zip("abc", row, strict=True))


def test_codes_with_some_letters_are_text_unless_chosen_otherwise():
    text = "ticket,y\n" + "".join(f"{100 + i},1\n{200 + i},2\nPC {i},3\n" for i in range(30))
    assert table(text)["ticket"][:3].tolist() == ["100", "200", "PC 0"]
    assert "“PC 0” in row 4" in questions(text)["stray:ticket"].why
    assert table(text, **{"stray:ticket": "Treat these cells as missing"})["ticket"].isna().sum() == 30


def test_mixed_currencies_are_not_added_up():
    with pytest.raises(TableError, match="“€4” in row 4"):
        table("a,b\n$1,2\n$3,1\n€4,5\n")


def test_none_is_a_category_among_words():
    assert table("y,garage\n1,None\n3,double\n2,NA\n")["garage"].fillna("gap").tolist() == ["None", "double", "gap"]


def test_questions_are_bounded_on_a_wide_table():
    rows = [[f"x{i}" for i in range(300)], ["1"] * 300, ["2"] * 300, ["oops"] * 300, ["5"] * 300]
    reading = read("\n".join(map(",".join, rows)).encode(), "wide.csv")
    assert len(reading.questions) == 6
    assert reading.table.isna().sum().tolist() == [1] * 300


def test_unknown_choices_are_ignored():
    assert_frame_equal(table(CLEAN, header="Row 99", encoding="utf_7", nonsense="yes"), TABLE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "every cell is empty"),
        (b" \n,,\n", "every cell is empty"),
        (b"a,b\n", "no rows of data"),
        (b"a,b\n1,2\n1,234,5\n3,4\n", "Row 3 has 3 cells"),
        (b"x\n1,5\n2,5\n3,5\n", "Row 2 has 2 cells"),
        (b'a,b\n1,"x\n2,y\n', "Row 2 has a quotation mark"),
        (b'a,b\n1,"x\n2,"y\n3,z\n', "Row 2 has a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0", "isn't text"),
        (b"a" * 1001 + b",b\n1,2\n", "Shorten it"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", "xls"),
        (b'[{"a": 1}]', "JSON"),
    ],
)
def test_refusals_name_the_cause(data, cause):
    with pytest.raises(TableError, match=cause):
        read(data, "upload.csv")


@pytest.mark.parametrize(
    ("piece", "times", "cause"),
    [(b"1", MAX_BYTES + 1, "50 MB"), (b"1,2,3,4\n", 3_000_000, "11 million"), (b"1,", 2_500, "2,000 features")],
)
def test_limits(piece, times, cause):
    with pytest.raises(TableError, match=cause):
        read(piece * times, "big.csv")


def test_results_cross_a_process_boundary():
    reading = read(b"1,2\n3,oops\n5,6\n", "pasted.txt")
    copy = pickle.loads(pickle.dumps(reading))
    assert (copy.notes, copy.questions) == (reading.notes, reading.questions)
    assert_frame_equal(copy.table, reading.table)
    assert str(pickle.loads(pickle.dumps(TableError("why")))) == "why"
