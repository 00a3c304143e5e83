"""The marks that are drawn are true."""

import itertools

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

from ridge_core import RidgeProblem
from ridge_walkthrough import scenes
from ridge_walkthrough.scenes.kit import View
from ridge_walkthrough.scenes.shared.twins import aimed_at, twins


def whole(name, state):
    return View.whole(scenes.load(name)).picture(state)


def facts(name, state):
    return scenes.load(name).frame(state).facts


def mark(frame, name, panel=0):
    """The points of the first mark with this name."""
    trace = next(trace for trace in list(frame.panels.values())[panel].traces if trace["name"] == name)
    points = np.column_stack([trace["x"], trace["y"]])
    return points[~np.isnan(points[:, 0])]


def arrow(frame, name):
    points = mark(frame, name)
    return points[3] - points[0]


def cross(a, b):
    return a[0] * b[1] - a[1] * b[0]


@pytest.mark.parametrize(
    ("lam", "rho", "ols"), list(itertools.product([0.5, 25, 1000], [-0.9, 0, 0.6, 1], [(3.4, 0.7), (-1, 2)]))
)
def test_the_ellipse_touches_the_circle_at_the_ridge_answer(lam, rho, ols):
    frame = whole("summary", {"lam": lam, "rho": rho, "ols": ols})
    data = aimed_at(ols, rho, 20)
    X, y = data.Z, data.target
    (w,) = mark(frame, "ridge")
    assert_allclose(w, Ridge(lam, fit_intercept=False).fit(X, y).coef_, atol=1e-9)

    def cost(points):
        return ((y - points @ X.T) ** 2).sum(axis=-1)

    circle, ellipse = mark(frame, "circle"), mark(frame, "touching ellipse")
    assert_allclose(np.linalg.norm(circle, axis=1), np.linalg.norm(w))
    assert_allclose(cost(ellipse), cost(w))
    assert cost(circle).min() >= cost(w) - 1e-9  # they share w and do not cross
    assert_allclose(arrow(frame, "data pulls out"), -arrow(frame, "fee pulls in"), atol=1e-9)
    assert arrow(frame, "data pulls out") @ w > 0


@pytest.mark.parametrize(("lam", "rho"), list(itertools.product([0.5, 8, 1000], [-1, 0, 0.98])))
def test_the_pulls_add_up_and_cancel_where_snapping_and_rolling_end(lam, rho):
    scene, state = scenes.load("balance"), {"lam": lam, "rho": rho}
    frame = whole("balance", state)
    assert_allclose(arrow(frame, "data’s pull") + arrow(frame, "fee’s pull"), arrow(frame, "sum"))
    assert cross(arrow(frame, "fee’s pull"), scene.defaults["w"]) == pytest.approx(0, abs=1e-9)

    snapped = frame.actions[0].change
    assert_allclose(arrow(whole("balance", state | snapped), "sum"), 0, atol=1e-4)
    while step := whole("balance", state).actions[1].change:
        state |= step
    assert_allclose(state["w"], snapped["w"], atol=0.005)


@pytest.mark.parametrize("w", [-2, 0.2, 3])
def test_sticks_join_the_dots_to_the_line_and_the_ball_is_their_area(w):
    frame = whole("bowl", {"w": w})
    on_line, at_dot = mark(frame, "sticks").reshape(-1, 2, 2).swapaxes(0, 1)
    assert_allclose(at_dot, mark(frame, "dots"))
    assert_allclose(on_line, at_dot[:, :1] * [1, w])
    squares = [trace for trace in frame.panels["plane"].traces if trace["name"] == "squares"]
    widths, heights = np.ptp([[trace["x"], trace["y"]] for trace in squares], axis=2).T
    assert_allclose(widths, heights)
    assert facts("bowl", {"w": w})["cost"] == pytest.approx(widths @ heights)
    assert np.interp(w, *mark(frame, "cost", 1).T) == pytest.approx(widths @ heights)


@pytest.mark.parametrize("lam", [0, 8, 200])
def test_the_total_bowl_is_the_sum_of_the_other_two_and_its_bottom_is_marked(lam):
    frame = whole("two-bowls", {"lam": lam})
    total, (bottom,) = mark(frame, "total"), mark(frame, "lowest total")
    assert_allclose(total[:, 1], mark(frame, "cost")[:, 1] + mark(frame, "fee")[:, 1])
    parabola = np.polyfit(*total.T, 2)
    assert_allclose(bottom, [-parabola[1] / (2 * parabola[0]), np.polyval(parabola, bottom[0])])


@pytest.mark.parametrize(("rho", "n"), list(itertools.product([-1, -0.3, 0.98, 1], [4, 200])))
def test_the_sample_has_the_correlation_on_the_slider(rho, n):
    frame = whole("trench", {"rho": rho, "n": n})
    assert np.corrcoef(mark(frame, "examples").T)[0, 1] == pytest.approx(rho)
    data, line = twins(rho, 1.5, n, 0), mark(frame, "line of best fits", 1)
    assert (len(line) > 0) == (abs(rho) == 1)
    assert_allclose(data.problem.cost(line), data.bowl.floor)
    assert_allclose(mark(frame, "OLS, other samples", 1).T, np.linalg.lstsq(data.X, data.resamples)[0], atol=1e-9)


@pytest.mark.parametrize("lam", [5, 60, 120])
def test_the_diamond_touches_at_the_lasso_answer(lam):
    frame, data = whole("lasso", {"lam": lam}), aimed_at((3.4, 0.7), 0.6, 20)
    (w,) = mark(frame, "lasso")
    assert_allclose(w, Lasso(lam / 40, fit_intercept=False, tol=1e-12).fit(data.Z, data.target).coef_, atol=1e-8)
    assert_allclose(abs(mark(frame, "diamond")).sum(axis=1), abs(w).sum())
    assert (abs(mark(frame, "lasso ellipse")).sum(axis=1) >= abs(w).sum() - 1e-9).all()


@pytest.mark.parametrize("standardize", [True, False])
def test_the_units_curve_equals_refitting_in_each_unit(standardize):
    from ridge_walkthrough.scenes.units import UNITS

    frame = whole("units", {"standardize": standardize})
    x, y = mark(frame, "dots").T
    fits = [
        RidgeProblem(u * x[:, None], y, intercept=False, standardize=standardize).solve(8).predict([u]) for u in UNITS
    ]
    assert_allclose(mark(frame, "ridge", 1)[:, 1], fits)


def test_the_five_fold_scores_average_to_the_curve():
    from ridge_walkthrough.scenes.choose import LAMS

    frame = whole("choose", {"lam": LAMS[40]})
    assert facts("choose", {"lam": LAMS[40]})["held_out"] == pytest.approx(mark(frame, "cross-validation", 1)[40, 1])


def test_a_point_outside_the_frame_becomes_a_labelled_marker_on_the_edge():
    panel = whole("trench", {"rho": 0.9999}).panels["map"]
    trace = next(trace for trace in panel.traces if trace["name"] == "OLS")
    assert 6.5 < trace["x"][0] < 7
    assert "OLS (off the chart →)" in [label[2] for label in panel.labels]


def test_a_shared_link_shows_the_same_sample_in_every_release():
    assert_allclose(twins(0.98, 1.5, 20, 0).bowl.bottom, [3.916, -2.290], atol=5e-4)
    assert facts("sweep", {})["new"] == pytest.approx(2.799, abs=5e-4)
    assert facts("choose", {})["best_lam"] == 11.2


@pytest.mark.parametrize("budget", [0.2, 2, 3.3])
def test_a_budget_gives_the_cheapest_point_of_its_circle(budget):
    frame, problem = whole("summary", {"by": "budget", "budget": budget}), aimed_at((3.4, 0.7), 0.6, 20)
    circle, (w,) = mark(frame, "circle"), mark(frame, "ridge")
    assert_allclose(np.linalg.norm([w, *circle], axis=1), budget)
    assert problem.cost(w) <= problem.cost(circle).min()


@pytest.mark.parametrize("table", [(1, 0, 1, 1, 1, 3, 0, 2, 2), (2, -1, 5, 0, 3, -4, 1, 1, 9)])
def test_every_table_of_the_formula_is_what_numpy_makes_of_the_cells(table):
    X, y, w = np.reshape(table, (3, 3))[:, :2], np.reshape(table, (3, 3))[:, 2], np.array([1, 2])
    lifted = X.T @ X + 3 * np.eye(2)
    panels = scenes.load("formula").frame({"table": table, "lam": 3}).panels
    for panel, name, expected in [
        ("predictions", "Xw", X @ w),
        ("moments", "XTy", X.T @ y),
        ("gram", "XTX", X.T @ X),
        ("residuals", "r", y - X @ w),
        ("gradient", "gradient", 2 * (lifted @ w - X.T @ y)),
        ("lift", "lifted", lifted),
        ("answer", "inverse", np.linalg.inv(lifted)),
        ("answer", "answer", Ridge(3, fit_intercept=False).fit(X, y).coef_),
    ]:
        cells = [
            float(label.text.replace("−", "-"))
            for label in panels[panel]().labels
            if label.mark == name and label.text[-1].isdecimal()
        ]
        assert cells == pytest.approx(expected.ravel(), rel=0.006), name


def test_bars_keep_their_proportions_however_tall_they_grow():
    tops = (
        mark(whole("one-dot", {"copies": 10, "loss": "sum", "lam": 5}), "fee").reshape(-1, 5, 2)[:3, :, 1].max(axis=1)
    )
    assert_allclose(tops / tops[0], np.array([40, 15, 20]) / 40)


@pytest.mark.parametrize("data", ["hard", "easy"])
def test_the_true_curve_stays_in_frame_in_every_sample(data):
    for seed in range(25):
        frame = whole("choose", {"data": data, "seed": seed})
        assert (mark(frame, "true (dashed)", 1)[:, 1] < frame.panels["curves"].y.high).mean() > 0.5, seed


def test_no_dot_can_cover_the_lines_handle():
    for w in np.linspace(-2, 3, 101).tolist():
        at = whole("sticks", {"w": w}).panels["plane"].handles[0]["at"]
        assert at[1] == pytest.approx(w * at[0]) and np.abs(at).max() > scenes.load("sticks").by_name["dots"].x[1] + 0.7


@pytest.mark.parametrize("tilt", [0, 25, 90])
def test_a_solid_bowl_lies_within_its_outline_and_shows_all_its_contours_from_above(tilt):
    frame = whole("fee", {"show": "3d", "lam": 8, "tilt": tilt})
    outline, rim = mark(frame, "bowl", 1), mark(frame, "rim", 1)
    assert (outline.min(axis=0) <= rim.min(axis=0) + 1e-9).all() and (
        rim.max(axis=0) <= outline.max(axis=0) + 1e-9
    ).all()
    assert (len(mark(frame, "contours", 1)) == 3 * len(rim)) == (tilt == 90)
