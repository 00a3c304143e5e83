"""Values and rows that could mislead a fit: the default is right, it is named, and the reader can overrule it."""

import numpy as np
import pytest

from ridge_walkthrough.lab import TableError, read, survey
from ridge_walkthrough.lab.tables.header import NO_HEADER
from ridge_walkthrough.lab.tables.names import shortened

ORDINARY = "a,b,y\n1.5,20,3.1\n2,31,4\n2.5,25,4.4\n3,40,6.2\n3.5,22,5.1\n4,35,7\n"


def reading(text, choices=None):
    return read(text.encode(), "table.csv", choices or {})


def column(cells, choices=None):
    """These cells as they are read, with None for missing."""
    text = "x,y\n" + "".join(f"{cell},{at % 3}.5\n" for at, cell in enumerate(cells))
    found = reading(text, choices).table["x"]
    return found.astype(object).where(found.notna(), None).tolist()


@pytest.mark.parametrize("code", ["-999", "-9999.9", "999", "99999", "-32768"])
def test_a_repeated_far_out_code_is_missing_is_named_and_can_be_kept(code):
    text = ORDINARY + f"{code},{code},{code}\n" * 2
    (question,) = reading(text).questions
    assert f"“{code}” in 6 cells" in question.why and len(reading(text).table.dropna()) == 6
    assert reading(text, {question.key: "A number"}).table.iloc[-1].tolist() == [float(code)] * 3


@pytest.mark.parametrize(
    ("cells", "missing"),
    [
        ([0, 20_000, 55_000, 90_000, -999, -999], [-999]),
        ([1, 2, 3, 4, 5, 98, 98, 99, 99], [98, 99]),
        ([23, 35, 47, 61, -1, -1], [-1]),
        ([22, 35, 63, -9999, -9999, -8888, -8888], [-9999, -8888]),
        ([0, 3, 10, 77, 77, 88, 88], [77, 88]),
        ([-4, 35, 90, -99, -99], [-99]),
        ([120, 800, 3000, 9999, 9999], [9999]),
        ([749, 799, 999, 999, 749], []),
        ([18, 45, 70, 90, 99, 99], []),
        ([-1, -1, 0, 1, 2, 3], []),
        ([500, 999, 999, 1200, 1500], []),
        ([0, 1, 2, 5, 10, 1000, 1000], []),
        ([1, 2, 3, 4, 5, 999], []),
    ],
)
def test_only_codes_are_taken_for_codes(cells, missing):
    assert column(cells) == [None if cell in missing else cell for cell in cells]


@pytest.mark.parametrize("cells", [["EU", "NA", "AS"], ["EMEA", "NA", "APAC"], ["+", "-"], ["K", "Na", "Ca"]])
def test_a_sign_that_looks_like_the_other_labels_is_one_unless_overruled(cells):
    assert column(cells * 2) == cells * 2
    assert column(cells, {f"missing:label:{cells[1]}": "Missing"})[:2] == [cells[0], None]


@pytest.mark.parametrize("sign", ["NA", "-", "?", ""])
def test_other_signs_are_missing_unless_overruled(sign):
    assert column(["red", sign, "blue"]) == ["red", None, "blue"]
    assert column(["red", sign, "blue"], {f"missing:text:{sign}": "A label"})[1] == (sign or "(empty)")
    assert column([4, sign, 2]) == [4, None, 2]
    assert column([4, sign, 2], {f"missing:sign:{sign}": "Zero"}) == [4, 0, 2]


def test_the_reader_can_name_more_missing_values_for_one_column_or_all():
    assert column(["0.0", 5, "Refused", 7, 2], {"also missing:x": "0; refused"}) == [None, 5, None, 7, 2]
    assert column([0, 5, 7], {"also missing:y": "0"}) == [0, 5, 7]
    assert column(["red", "other", "blue"], {"also missing:": "other"}) == ["red", None, "blue"]


def test_labels_that_differ_in_capitals_are_one_unless_that_leaves_only_one():
    cells = ["male", "Male", "Male", "Female", "FEMALE"]
    assert column(cells) == ["Male"] * 3 + ["Female"] * 2
    assert column(cells, {"case:x": "Keep them apart"}) == cells
    assert column(["AA", "Aa", "aa"]) == ["AA", "Aa", "aa"]


def test_a_decimal_comma_among_decimal_points_is_a_label_and_a_question():
    text = 'age,picked,y\n21,"1,3",4.5\n34,2,5.5\n'
    assert reading(text).table["picked"].tolist() == ["1,3", "2"] and "“1,3”" in reading(text).questions[0].why
    assert reading(text, {"kind:picked": "number"}).table["picked"].tolist() == [1.3, 2]


def test_leading_zeros_make_a_label():
    table = reading("PID,month,y\n0410001100,01,3\n0520001200,02,1\n1630004100,11,4\n").table
    assert [each.kind for each in survey(table)] == ["id", "number", "number"]


def test_the_reader_can_set_a_columns_kind():
    assert column([1, 3, 2], {"kind:x": "category"}) == ["1", "3", "2"]
    assert column(["0012", "0150"], {"kind:x": "number"}) == [12, 150]
    assert column(["5 kg", "2.5 kg", "300 g"], {"kind:x": "number"}) == [5, 2.5, None]
    assert column(["low", "high", 3], {"kind:x": "number"}) == [None, None, 3]
    with pytest.raises(TableError, match="“x” holds no numbers"):
        column(["red", "blue"], {"kind:x": "number"})


def test_any_of_the_first_rows_can_be_the_header():
    text = "group,one,two\nname,a,b\nA,1,2\nB,4,3\n"
    (header,) = (each for each in reading(text).decisions if each.key == "header")
    names = [list(reading(text, {"header": option}).table) for option in header.options[:3]]
    assert names == [["group", "one", "two"], ["name", "a", "b"], ["A", "1", "2"]]


def test_names_with_spaces_between_spaces_are_not_put_over_the_wrong_columns():
    assert list(reading("dose mg age y\n1.5 20 3.1\n2 31 4\n").table) == ["Column 1", "Column 2", "Column 3"]


def test_a_count_of_something_keeps_its_name():
    assert list(reading("# of rooms,y\n1,2\n3,5\n").table) == ["# of rooms", "y"]


@pytest.mark.parametrize("label", ["Subtotal", "Total", "North total", "Sum of North", ""])
def test_subtotals_are_left_out_by_their_row_numbers_unless_kept(label):
    text = f"shop,a,y\nA,1,2\nB,3,5\nC,4,4\n{label},8,11\n\nD,2,7\nE,6,1\n{label},8,8\nF,1,1\n"
    found = reading(text)
    assert found.lines.tolist() == [2, 3, 4, 7, 8, 10] and found.skipped["a total or an average"].tolist() == [5, 9]
    assert len(reading(text, {"totals": "Keep it as data"}).table) == 8


@pytest.mark.parametrize(
    ("rows", "summaries"),
    [
        ("S1,1,0.11/S2,2,0.19/S3,4,0.42/Mean,2.3,0.24/SD,1.5,0.16/%RSD,65,67", [5, 6, 7]),
        (
            "East,60,610/A,10,100/B,20,220/C,30,290/West,75,800/D,15,170/E,25,260/F,35,370/Grand Total,135,1410",
            [2, 6, 10],
        ),
        ("A,10,1.5/B,20,2.2/C,30,2.9/D,15,1.7/E,25,2.6/World,100,2.18", [7]),
        ("Country,100,4.1/A,10,3.2/B,20,4.4/C,30,5/D,25,3.9/E,15,4", [2]),
        ("A,10,100/B,20,220/C,30,290/Average,20,203.3/D,15,170/E,25,260/F,35,370/Average,25,266.7", [5, 9]),
        ("NE,1,2/ND,4,1/SD,2,7", []),
    ],
)
def test_summaries_in_other_places(rows, summaries):
    found = reading("name,a,y\n" + rows.replace("/", "\n"))
    assert list(found.skipped.get("a total or an average", [])) == summaries


@pytest.mark.parametrize("values", [(-2, 3), (0, 2), (0, 4), (1, 6), (0, 100)])
def test_ordinary_rows_are_not_taken_for_sums(values):
    for seed in range(20):
        rows = np.random.RandomState(seed).randint(*values, (40, 2 + seed % 7))
        assert (
            len(read("\n".join(",".join(map(str, row)) for row in rows).encode(), "a", {"header": NO_HEADER}).table)
            == 40
        )


def test_a_code_in_one_column_is_a_code_beside_it():
    table = reading("age,kids,y\n23,0,1\n35,2,4\n-1,-1,2\n47,1,7\n-1,-1,3\n").table
    assert table.isna().sum().tolist() == [2, 2, 0]


def test_the_ends_of_a_scale_are_numbers():
    assert column(["1 - Poor", 2, 3, "5 - Great", "4+"]) == [1, 2, 3, 5, 4]


def test_total_and_average_can_be_categories():
    random = np.random.RandomState(0)
    rows = zip(random.choice(["Total", "Partial", "Average"], 300), *random.randint(1, 90, (2, 300)), strict=True)
    assert len(reading("kind,a,y\n" + "".join(f"{kind},{a},{y}\n" for kind, a, y in rows)).table) == 300


def test_a_name_holds_no_control_character():
    assert list(reading("a\x01b,c\x1b\ufffe\n1,2\n").table) == ["a b", "c"]


def test_long_names_keep_what_tells_them_apart():
    asked = [f"How satisfied are you with the {what}?" for what in ("price", "delivery", "price of repairs")]
    assert shortened([*asked, "age"], 16) == ["…price?", "…delivery?", "…price of repai…", "age"]
    levels = shortened(
        [f"{question} {level}" for question in asked[:2] for level in ("Very much so", "Very little")], 16
    )
    assert len(set(levels)) == 4 and max(map(len, levels)) <= 18 and not [name for name in levels if "(2)" in name]
