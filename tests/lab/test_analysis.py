import csv
import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn import dummy, linear_model, model_selection, pipeline, preprocessing

from ridge_core import cross_validate
from ridge_walkthrough import protocol
from ridge_walkthrough.lab import exports, links, page
from ridge_walkthrough.lab.analysis import analyse
from ridge_walkthrough.lab.opening import bundled
from ridge_walkthrough.lab.scene import against_guessing, scene_of
from ridge_walkthrough.lab.table import Settings
from ridge_walkthrough.lab.tables.columns import plain
from ridge_walkthrough.scenes.kit import View

HOSTILE = ["=1+1", "<a href='x'>link</a>", "$x$", 'say """hi""" \\', "@sum;=2", "{rows}", "año"]


def table_of(X, y, names=None):
    return pd.DataFrame(np.asarray(X, float), columns=names or [f"x{j}" for j in range(np.shape(X)[1])]).assign(
        y=np.asarray(y, float)
    )


def analysed(table, **options):
    return analyse(plain(table), Settings("y", tuple(table.columns[:-1]), **options))


def of_bundled(name):
    return analyse(bundled()[name].values, bundled()[name].usual())


def random_table(n, d, signal=1.0, names=None):
    random = np.random.RandomState(n + d)
    X = (random.randn(n, d) + random.randn(n, 1)) * random.uniform(0.1, 30, d) + 5
    return table_of(X, signal * (X / X.std(axis=0)).mean(axis=1) + 0.5 * random.randn(n), names)


def test_the_published_hitters_numbers():
    """The ISLP lab's weights at λ = 25.535 in the mean form, and the ISLR lab's from glmnet at λ = 11497.57."""
    analysis = of_bundled("hitters")
    lam = 25.53538897200662 * 263
    _, mean_form, glmnet = analysis.conventions(lam).values()
    assert (mean_form, glmnet) == pytest.approx((25.535389, 11497.57), rel=1e-6)
    fit = analysis.problem.solve(lam)
    islp = "5.43375 6.223582 4.585498 5.880855 6.195921 6.277975 5.299767 7.147501 7.539495 7.182344 7.728649 7.790702"
    islp += " 6.592901 0.042445 -3.107159 4.605263 0.378371 -0.135196 0.150323"
    assert_allclose(fit.weights * analysis.spread, np.array(islp.split(), float), atol=1e-6)
    assert_allclose([fit.intercept, *fit.weights[:3]], [407.3560502, 0.036957182, 0.138180344, 0.524629976], rtol=2e-5)


TABLES = {name: lambda name=name: of_bundled(name) for name in bundled()} | {
    "wide": lambda: analysed(random_table(60, 401)),
    "one feature": lambda: analysed(random_table(40, 1)),
    "three rows": lambda: analysed(random_table(3, 2)),
    "exact fit": lambda: analysed(table_of([[1], [2], [3], [4]], [2, 4, 6, 8])),
    "unrelated exactly": lambda: analysed(table_of([[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, -1, -1, 1])),
    "twins": lambda: analysed(random_table(40, 2).assign(x1=lambda table: table.x0)),
    "extreme units": lambda: analysed(random_table(40, 3) * [1e-90, 1, 1e90, 1e90], standardize=False),
    "no intercept": lambda: analysed(random_table(40, 3), intercept=False),
    "hostile names": lambda: analysed(random_table(40, 7, names=HOSTILE), standardize=False),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_view_draws_at_both_ends_of_a_range_that_spans_the_path(name):
    analysis = TABLES[name]()
    scene, price = scene_of(analysis), analysis.price
    assert analysis.problem.shrink_factors(price.high).max() < 0.01
    assert (
        name == "extreme units" or analysis.problem.shrink_factors(price.stops[1])[: analysis.problem.rank].min() > 0.98
    )
    for show in ("paths", "fit", "trench"):
        frames = [
            View.whole(scene).picture({"show": show, "lam": lam})
            for lam in (0, price.default, price.high / 3, price.high)
        ]
        assert len({repr(protocol.parts(frame)["panels"]) for frame in frames}) == 1
        for frame in frames:
            assert "nan" not in frame.description + frame.formula + analysis.verdict()
            assert all(np.isfinite(label[:2]).all() for panel in frame.panels.values() for label in panel.labels)
        assert go.Figure(
            [{"type": "scatter", **trace} for panel in frames[1].panels.values() for trace in panel.traces]
        ).data


def test_the_error_is_exact_on_the_slider_and_marked_when_it_is_not():
    analysis = of_bundled("hitters")
    scene, typed = scene_of(analysis), 1234.5
    exact = cross_validate(analysis.data.X, analysis.data.y, [analysis.price.stops[99], typed], standardize=True).error
    on_stop, between = (scene.frame({"lam": lam}) for lam in (analysis.price.stops[99], typed))
    assert on_stop.facts["error"] == pytest.approx(exact[0]) and "≈" not in on_stop.description
    assert between.facts["error"] == pytest.approx(exact[1], rel=1e-3) and "≈" in between.description


@pytest.mark.parametrize(
    ("table", "verdict"),
    [
        (random_table(50, 38), "Ridge helps here"),
        (random_table(2000, 2), "Ridge does not help"),
        (random_table(300, 3, 0), "do not predict"),
    ],
)
def test_the_verdict(table, verdict):
    assert verdict in analysed(table).verdict()


def test_the_lab_opens_on_a_table_where_ridge_wins():
    name, table = next(iter(bundled().items()))
    analysis = of_bundled(name)
    assert analysis.verdict().startswith("Ridge helps here") and "PERMISSION.tecator.txt" in table.about[1]
    assert (analysis.validation.error[0], analysis.validation.error.min()) == pytest.approx((17.95, 5.67), abs=0.005)


@pytest.mark.parametrize("name", ["tecator", "longley", "no intercept"])
def test_the_typical_miss_is_set_against_guessing_the_average(name):
    analysis = TABLES[name]()
    X, y = analysis.data.X, analysis.data.y
    folds = model_selection.KFold(len(analysis.validation.fold_errors), shuffle=True, random_state=0)
    guesses = model_selection.cross_val_predict(dummy.DummyRegressor(), X, y, cv=folds)
    assert analysis.guessing == pytest.approx(np.mean((y - guesses) ** 2))
    assert scene_of(analysis).frame({}).facts["miss"] == pytest.approx(analysis.validation.error.min() ** 0.5)
    said = [against_guessing(miss**2, 100) for miss in (0, 2.5, 10.1, 12)]
    assert said == ["over 99% less than", "75% less than", "about the same as", "worse than"]


@pytest.mark.parametrize("name", bundled())
def test_the_price_axis_spends_its_width_where_the_curves_change(name):
    analysis = of_bundled(name)
    cv, price = analysis.validation, analysis.price
    assert {0, cv.best_lam, cv.one_se_lam, price.high} <= set(price.stops) <= set(cv.lams) and len(price.stops) > 150

    def idle(slider):
        """The twentieths of the axis in which no curve moves by a hundredth of its range."""
        ends = np.searchsorted(slider.position(cv.lams), np.linspace(0, 1, 21) - 1e-9)
        curves = analysis.scale(analysis.path), np.sqrt(cv.error)[:, None]
        return np.sum(np.max([np.abs(np.diff(c[ends], axis=0)).max(axis=1) / np.ptp(c) for c in curves], axis=0) < 0.01)

    assert idle(price) <= 2 < idle(replace(price, chosen=())) or idle(price) == 0


def test_the_correlations_and_the_closest_pair():
    table = random_table(40, 150).assign(x140=lambda table: -table.x70 + 0.01 * table.x3)
    analysis, expected = analysed(table), table.iloc[:, :-1].corr().to_numpy()
    assert analysis.closest == (70, 140, pytest.approx(expected[70, 140]))
    assert_allclose(analysis.correlations, expected[np.ix_(analysis.mapped, analysis.mapped)], atol=0.0051)


def test_tiny_tables_get_leave_one_out():
    assert (of_bundled("longley").method, of_bundled("diabetes").method) == ("leave-one-out", "10-fold")


@pytest.mark.parametrize("name", ["hitters", "credit", "longley", "wide", "twins", "no intercept", "hostile names"])
@pytest.mark.parametrize("lam", [0.0, 2.5])
def test_the_script_reproduces_the_fit(name, lam):
    analysis, names = TABLES[name](), {"__name__": "script"}
    exec(exports.script(analysis, lam), names)
    intercept, weights = names["fit"]()
    fit = analysis.problem.solve(lam)
    assert_allclose([intercept, *weights], [fit.intercept, *fit.weights], rtol=1e-6, atol=1e-9)
    assert names["FEATURES"] == list(analysis.data.names)


@pytest.mark.parametrize("name", ["hitters", "credit", "longley", "wide", "no intercept", "hostile names"])
def test_the_script_prints_the_held_out_error_and_the_best_lambda(name, capsys):
    analysis = TABLES[name]()
    cv = analysis.validation
    exec(exports.script(analysis, float(cv.lams[120])), names := {"__name__": "__main__"})
    printed = [float(line.split()[0]) for line in capsys.readouterr().out.splitlines()[-2:]]
    assert_allclose(printed, [cv.error[120], cv.best_lam], rtol=1e-8)
    assert_allclose(names["held_out_errors"](cv.lams), cv.error, rtol=1e-6)


def test_names_stay_text_in_the_downloads_and_on_the_page():
    analysis = TABLES["hostile names"]()
    weights, path = (
        list(csv.reader(io.StringIO(make(analysis, 2.5).decode("utf-8-sig"))))
        for make in (exports.weights_csv, exports.path_csv)
    )
    expected = ["'=1+1", *HOSTILE[1:4], "'@sum;=2", *HOSTILE[5:]]
    assert [row[0] for row in weights[2:]] == path[0][4:] == expected
    assert_allclose([float(row[1]) for row in weights[2:]], analysis.problem.solve(2.5).weights)
    assert_allclose(
        np.array(next(row for row in path if row[0] == "2.5")[4:], float), analysis.problem.solve(2.5).weights
    )
    assert "<a " not in page.weights_table(analysis, 2.5)
    printed = subprocess.run([sys.executable], input=exports.script(analysis, 2.5), capture_output=True, check=True)
    assert len(printed.stdout.splitlines()) == 10


def test_a_feature_that_all_but_equals_the_target_is_named():
    table = random_table(40, 3)
    assert analysed(table).warning() == of_bundled("longley").warning() == ""
    assert "“x1” all but equals" in analysed(table.assign(x1=(-1000 * table.y).round(-1))).warning()


@pytest.mark.parametrize("name", ["hitters", "no intercept", "hostile names"])
@pytest.mark.parametrize("lam", [0.0, 2.5])
def test_the_quoted_call_gives_the_same_predictions(name, lam):
    analysis = TABLES[name]()
    X, y = analysis.data.X, analysis.data.y
    names = {"X": X, "y": y, **vars(linear_model), **vars(pipeline), **vars(preprocessing)}
    assert_allclose(eval(exports.calls(analysis, lam)[0][1], names).predict(X), analysis.problem.solve(lam).predict(X))


def test_settings_survive_a_link():
    table = bundled()["hitters"]
    assert links.to_query(table, table.usual()) == {"data": "hitters"}
    for each in (table.usual("Hits"), replace(table.usual(), features=("Hits", "League"), folds=5, intercept=False)):
        assert links.from_query(table, links.to_query(table, each)) == each


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["target", "features", "folds", "standardize"]),
        st.text() | st.sampled_from(["League", "Hits", "Salary"]),
    )
)
def test_any_link_gives_usable_settings(query):
    found = links.from_query(bundled()["hitters"], query)
    assert found.features and found.target in bundled()["hitters"].targets and found.target not in found.features
