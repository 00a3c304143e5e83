"""From a table to a design matrix: which columns and rows are used, and how."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

from ridge_core import RidgeProblem
from ridge_walkthrough.lab import MAX_FEATURES, TableError, default_target, design, read_table, survey
from ridge_walkthrough.lab.tables.columns import evident_target

DATASETS = Path(__file__).parents[2] / "assets" / "datasets"
Y = [3.5, 1, 4, 1.5, 9, 2, 6, 5, 3, 5.5, 8, 7]


def bundled(name):
    return read_table((DATASETS / f"{name}.csv").read_bytes(), f"{name}.csv")


def test_hitters_gives_the_islp_design():
    table = bundled("hitters")
    result = design(table, default_target(survey(table)), list(reversed(table.columns)))
    source = pd.read_csv(DATASETS / "hitters.csv").dropna()
    levels = {"League": "N", "Division": "W", "NewLeague": "N"}
    expected = source.drop(columns="Salary").assign(**{name: source[name] == level for name, level in levels.items()})
    assert result.X.shape == (263, 19)
    assert result.names == tuple(f"{name} {levels[name]}" if name in levels else name for name in expected)
    np.testing.assert_array_equal(result.X, expected.to_numpy(float))
    np.testing.assert_array_equal(result.y, source["Salary"])
    assert "59 rows with no value for the target “Salary”" in result.notes[0]


@pytest.mark.parametrize("name", ["credit", "diabetes", "hitters", "longley", "tecator"])
def test_every_bundled_column_is_in_by_default(name):
    assert [column.name for column in survey(bundled(name)) if column.reason] == []


@pytest.mark.parametrize(
    ("name", "values", "kind", "used"),
    [
        ("YEAR", range(1947, 1959), "number", True),
        ("weight", [61, 75, 58, 90, 82, 66, 71, 59, 88, 93, 64, 77], "number", True),
        ("humid", range(40, 64, 2), "number", True),
        ("n", range(1, 13), "id", False),
        ("PatientID", range(500, 380, -10), "id", False),
        ("customerid", [5001, 7202, 6113] * 4, "id", False),
        ("account", range(5001, 5013), "id", False),
        ("SEQN", [83732 + 2 * i + i % 2 for i in range(12)], "id", False),
        ("X", [2, 3, 5, 9, 10, 14, 21, 22, 23, 40, 41, 57], "id", False),
        ("...1", [1, 3, 5, 9, 10, 14, 21, 22, 23, 40, 41, 57], "id", False),
        ("X", range(10, 130, 10), "number", True),
        ("week", range(1, 13), "number", True),
        ("has_id", [0, 1] * 6, "number", True),
        ("Sales to date", [45293, 85300] * 6, "number", True),
        ("PhotoID", [7, 8, 9] * 4, "id", False),
        ("amount paid", [5001, 7202, 6113] * 4, "number", True),
        ("empno", [7839 - 47 * i for i in range(12)], "id", False),
        ("CustNum", [7839 - 47 * i for i in range(12)], "id", False),
        ("amino", [7839 - 47 * i for i in range(12)], "number", True),
        ("highbid", [5001, 7202, 6113] * 4, "number", True),
        ("style", ["1Floor", "2Floor", "1.5Loft", "2.5Loft", "3Floor", "1.5Open"] * 2, "category", True),
        ("store_id", [7, 8, 9] * 4, "id", False),
        ("name", list("abcdefghijkl"), "id", False),
        ("kind", list("abc") * 4, "category", True),
        ("remark", [f"said it was {i % 9} too" for i in range(12)], "text", False),
        ("mass", [f"{i % 6} kg" for i in range(12)], "text", False),
        ("day", ["2024-01-02", "2024-01-03"] * 6, "date", False),
        ("day", ["2 Jan 2024", "03/01/2024 10:30"] * 6, "date", False),
        ("date", [45293, 45300] * 6, "date", False),
        ("almost", [1, 1.0000000000000004] * 6, "constant", False),
        ("one", [0.3, 0.1 + 0.2] * 6, "constant", False),
        ("none", [np.nan] * 12, "empty", False),
        ("sparse", [1.5, 2, 4] + [np.nan] * 9, "number", False),
    ],
)
def test_kinds(name, values, kind, used):
    column = survey(pd.DataFrame({name: values, "x": Y[::-1], "y": Y}))[0]
    assert (column.kind, not column.reason) == (kind, used)


def test_counter_is_the_feature_when_there_is_no_other():
    assert [column.reason for column in survey(pd.DataFrame({"x": range(12), "y": Y}))] == ["", ""]


def test_gaps_in_several_columns_do_not_cost_most_rows():
    table = pd.DataFrame({name: pd.Series(Y).mask(np.arange(12) // 4 == at) for at, name in enumerate("abc")})
    table["y"] = Y
    assert len(design(table, "y", [column.name for column in survey(table) if not column.reason]).y) == 8


def test_default_target():
    assert evident_target(survey(pd.DataFrame({"mpg": Y, "weight": Y, "origin": Y}))) is None
    assert evident_target(survey(pd.DataFrame({"y": Y, "target": Y}))) is None
    assert default_target(survey(pd.DataFrame({"a": Y, "b": Y, "id": range(12)}))) == "b"
    assert default_target(survey(pd.DataFrame({"Target": Y, "b": Y}))) == "Target"
    with pytest.raises(TableError, match="column of numbers"):
        default_target(survey(pd.DataFrame({"a": list("xyx"), "b": 1.0})))


def test_rows_and_columns_left_out_are_reported():
    table = pd.DataFrame(
        {
            "id": [1, 2, 3, 4, 5, 6],
            "x": [np.nan, np.inf, 3, 5, 4, 1],
            "flat": [9, 1, 1, 1, 1, 1],
            "kind": ["A", "b", "b", "C", "b", "C"],
            "y": [1, 2, np.nan, 4, 5, 7],
        }
    )
    result = design(table, "y", ["id", "x", "flat", "kind"])
    assert result.names == ("id", "x", "kind C")
    assert result.X.tolist() == [[4, 5, 1], [5, 4, 0], [6, 1, 1]]
    assert result.notes[:3] == (
        "Left out 1 row with no value for the target “y”: row 3.",
        "Left out 2 rows with no finite value for “x”: rows 1, 2.",
        "Left out 1 column with one value in the rows used: “flat”.",
    )


@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"intercept": False}])
@pytest.mark.parametrize("levels", [2, 3])
def test_renaming_a_level_changes_no_prediction(levels, options):
    roofs, y = (["tile"] + ["metal"] * 3 + ["slate" if levels == 3 else "metal"] * 3), [2, 10, 11, 12, 13, 14, 15]
    predictions = []
    for name in ("tile", "clay"):
        table = pd.DataFrame({"roof": [name, *roofs[1:]], "y": y})
        data = design(table, "y", ["roof"], intercept=options.get("intercept", True))
        problem = RidgeProblem(data.X, data.y, **options)
        predictions.append(problem.solve([0, 3]).predict(data.X))
        assert problem.rank == problem.d - data.spare
    np.testing.assert_allclose(*predictions)
    if levels == 3 and not options:
        every = pd.get_dummies(table.roof)
        np.testing.assert_allclose(predictions[0][1], Ridge(3).fit(every, y).predict(every))


def test_encoded_names_are_distinct():
    table = pd.DataFrame({"a": list("xyxy"), "a y": [1, 5, 2, 3], "y": Y[:4]})
    assert design(table, "y", ["a", "a y"]).names == ("a y", "a y (2)")


@pytest.mark.parametrize(
    ("x", "y", "cause"),
    [
        ([1, 2, np.nan], [1, 2, 3], "at least 3 complete rows"),
        ([1, 1, 1], [1, 2, 3], "No features remain"),
        ([1, 2, 3], [4, 4, 4], "constant"),
        ([1, 2, 3], list("abc"), "isn't numeric"),
        ([1, 2, 1e300], [1, 2, 3], "Rescale"),
    ],
)
def test_refusals(x, y, cause):
    with pytest.raises(TableError, match=cause):
        design(pd.DataFrame({"x": x, "y": y}), "y", ["x"])


def test_feature_limit_is_exact():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(5, MAX_FEATURES + 2))).add_prefix("x")
    table = read_table(frame.to_csv(index=False).encode(), "wide.csv")
    assert design(table, "x0", table.columns[2:]).X.shape == (5, MAX_FEATURES)
    with pytest.raises(TableError, match="2,001 features"):
        design(table, "x0", table.columns[1:])


@pytest.mark.parametrize(("levels", "cause"), [(100_000, "limit is 2,000"), (100, "limit is 5 million")])
def test_encoding_that_would_blow_up_names_the_column(levels, cause):
    table = pd.DataFrame({"code": (np.arange(100_000) % levels).astype(str), "y": np.arange(100_000)})
    with pytest.raises(TableError, match=f"{cause}. “code” alone"):
        design(table, "y", ["code"])
