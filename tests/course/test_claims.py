"""What the lessons say in words, and every number in them that is not filled in from a picture."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from ridge_core import LassoPath, RidgeProblem, bias_variance, population_error
from ridge_walkthrough.scenes import home, two_weights
from ridge_walkthrough.scenes.kit.words import quoted
from ridge_walkthrough.scenes.shared.twins import twins
from ridge_walkthrough.scenes.sweep import sweep
from tests.course.steps import LESSONS, STEPS, facts, predicted, shown, solved

A = [[1, 1], [0, 1]]


def fit(X, y, lam, **options):
    return RidgeProblem(X, y, **{"intercept": False} | options).solve(lam).weights


def paths(data="six"):
    return sweep(data, 0).weights


# What the steps say in words, by step.
CLAIMS = {
    "home/wild": lambda: facts("home", nudge=0.15).change > 5 * 0.15 and len(home.X) == 12,
    "home/weights": lambda: len(home.CENTRES) == 12 and (np.diff(np.sign(home.nudged(0).solve(0).weights)) != 0).all(),
    "home/calm": lambda: facts("home", lam=0.01).biggest < 3 and facts("home", lam=0.01, nudge=0.25).swing < 1.5,
    "sticks/all": lambda: min(facts("sticks", w=w).longest for w in np.linspace(-2, 3, 501).tolist()) > 0.5,
    "sticks/together": lambda: solved("sticks/together").longest < 1.3,
    "bowl/cancel": lambda: [facts("bowl", w=w).plain_sum for w in (-2, -0.5, 3)] == approx([0, 0, 0]),
    "bowl/parabola": lambda: (f := facts("bowl", w=2)).cost == approx(f.xx * 4 - 2 * f.xy * 2 + f.yy),
    "bowl/solve": lambda: (f := facts("bowl")).best == approx(f.xy / f.xx),
    "two-weights/table": lambda: two_weights.X.shape == (4, 2) and np.corrcoef(two_weights.X.T)[0, 1] == approx(0),
    "two-weights/solid": lambda: np.ptp(two_weights.BOWL.steepness) == approx(0),
    "two-weights/contours": lambda: abs(shown("two-weights/contours").off_contour) < 0.2,
    "trench/two-people": lambda: (
        [*shown("trench/two-people").ols, *predicted("trench/two-people").ols] == approx([1, 1, 50, -48])
    ),
    "trench/noise": lambda: shown("trench/noise").w2 < 0 and shown("trench/noise", noise=0).ols == approx([1, 1]),
    "trench/disagree": lambda: shown("trench/disagree").wobble < 0.5,
    "fee/squares": lambda: predicted("fee/squares").squared == 4 * shown("fee/squares").squared,
    "fee/cheapest": lambda: min((facts("fee", w=[1 + k, 1 - k]).fee, k) for k in (-1, -0.1, 0, 0.1, 1))[1] == 0,
    "one-dot/bill": lambda: (
        shown("one-dot/bill").best == approx(1) and shown("one-dot/bill", theta=0).total == shown("one-dot/bill").total
    ),
    "one-dot/every": lambda: (f := shown("one-dot/every")).error == f.penalty and f.best == approx(1),
    "one-dot/shrinkage": lambda: shown("one-dot/shrinkage", lam=7).best == approx(2 / 8),
    "one-dot/mean": lambda: (f := shown("one-dot/mean", lam=1)).sum > f.mean == approx(1) == shown("one-dot/mean").sum,
    "two-bowls/cost": lambda: facts("sticks").count == 6,
    "two-bowls/sum": lambda: (
        (f := shown("two-bowls/sum")).w == approx(f.xy / (f.xx + 2))
        and facts("two-bowls", lam=f.xx).kept == approx(0.5)
    ),
    "two-bowls/cloud": lambda: predicted("two-bowls/cloud").ridge_scatter < shown("two-bowls/cloud").ridge_scatter / 2,
    "two-bowls/collapse": lambda: solved("two-bowls/collapse").off_truth < 0.15,
    "two-bowls/too-far": lambda: (
        shown("two-bowls/too-far").off_truth > 1 > 10 * shown("two-bowls/too-far").ridge_scatter
    ),
    "balance/square-on": lambda: angle(shown("balance/square-on").by_data, facts("trench").ols) > 60,
    "balance/hunt": lambda: (
        angle((f := solved("balance/hunt")).by_data, f.ridge) < 0.01 and f.data == approx(f.fee, rel=1e-4)
    ),
    "formula/gradient": lambda: shown("formula/gradient", w1=1, w2=1).steepest == approx(0),
    "lift/flat": lambda: shown("lift/flat", walk=5).walker_cost == approx(shown("lift/flat").walker_cost),
    "lift/singular": lambda: shown("lift/singular").gentle == 0 < predicted("lift/singular").gentle,
    "lift/eigenvalues": lambda: (
        shown("lift/eigenvalues", walk=1).walker_cost - (f := shown("lift/eigenvalues")).walker_cost == approx(f.gentle)
    ),
    "lift/condition": lambda: shown("lift/condition", lam=5).steep == approx(shown("lift/condition").steep + 5),
    "lift/wide": lambda: shown("lift/wide", lam=1e-9).ridge == approx(shown("lift/wide").ridge),
    "sweep/one": lambda: (paths()[:, 0] > 0).all(),
    "sweep/six": lambda: (
        (paths()[0, [3, 5]] * paths()[45, [3, 5]] < 0).all()
        and (np.diff(paths()[:, 0]) < 0).all()
        and paths().shape[1] == 6
    ),
    "sweep/cross": lambda: (
        paths("cross")[0, 0] < 0 < paths("cross")[-1, 0] and (np.diff(sweep("cross", 0).lengths) < 0).all()
    ),
    "sweep/training": lambda: (np.diff(sweep("six", 0).training) > 0).all(),
    "sweep/new": lambda: sweep("six", 0).training[-1] > sweep("six", 0).new[-1],
    "sweep/sweet": lambda: (f := shown("sweep/sweet")).new == approx(f.least_new, rel=1e-3),
    "summary/budget": lambda: solved("summary/budget").guess_length > 1.85 and shown("summary/budget").ols_length > 2,
    "summary/pulls": lambda: angle(facts("summary").ridge, (3.4, 0.7)) > 10,
    "summary/cart": lambda: (shown("summary/cart").ridge > 0).all(),
    "units/metres": lambda: (
        (f := predicted("units/metres")).prediction == approx(f.ols, rel=1e-3) and f.metres < 0.7 * f.ols
    ),
    "units/standardise": lambda: (f := shown("units/standardise")).prediction == approx(f.metres),
    "intercept/charged": lambda: (
        predicted("intercept/charged").short > 1.5 and shown("intercept/charged").short == approx(0)
    ),
    "intercept/free": lambda: (shown("intercept/free").charged, shown("intercept/free").free) == approx((75, 100)),
    "intercept/centre": lambda: solved("intercept/centre").charged < 0.25,
    "bias-variance/bias": lambda: shown("bias-variance/bias").bias < 1e-6 and solved("bias-variance/bias").bias > 0.05,
    "bias-variance/always": lambda: all(
        (f := facts("bias-variance", noise=noise)).least < f.ols for noise in (0.05, 0.8)
    ),
    "choose/hide": lambda: (f := shown("choose/hide")).score > 10 * f.training,
    "choose/true": lambda: (f := shown("choose/true")).best_lam == 11.2 and f.true == approx(f.least_true, rel=0.02),
    "choose/easy": lambda: predicted("choose/easy").best_lam == 0,
    "lasso/corner": lambda: (
        (a := shown("lasso/corner")).lasso2 == (b := predicted("lasso/corner")).lasso2 == 0 < b.ridge2 - a.ridge2
    ),
    "lasso/paths": lambda: shown("lasso/paths", lam=1000).lasso.tolist() == [0, 0],
    "lasso/twins": lambda: (
        (f := shown("lasso/twins")).ridge1 == approx(f.ridge2, rel=0.05)
        and f.lasso2 == 0 == shown("lasso/twins", ols=[1.2, 2.2]).lasso1
    ),
}


def angle(a, b):
    return np.degrees(abs(np.angle(complex(*a) / complex(*b))))


@pytest.mark.parametrize("place", CLAIMS)
def test_a_step_shows_what_it_says(place):
    assert place in STEPS and CLAIMS[place]()


def test_exact_twins_that_disagree_could_be_predicted_anything():
    def scatter(new):
        return LESSONS["trench"].scene.frame({"rho": 1, "new": new}).readouts[-1].value

    assert scatter([1.5, -1.5]) == "any amount" and float(scatter([1, 1])) > 0


def test_a_feature_with_no_spread_is_not_called_standardised():
    frame = LESSONS["units"].scene.frame({"dots": [1, 2], "standardize": True})
    assert "standardised" not in frame.description and "cannot be standardised" in frame.notice


def test_balanced_means_that_the_sum_reads_zero():
    rng = np.random.RandomState(0)
    for lam in (0.5, 8, 1000):
        for distance in (0, 1e-5, 1e-3, 0.01, 0.1):
            w = facts("balance", lam=lam).ridge + distance * rng.randn(2)
            frame = LESSONS["balance"].scene.frame({"lam": lam, "w": w.tolist()})
            assert ("They cancel" in frame.description) == (frame.readouts[-1].value == "0.0")


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (0.427501, "", "0.428"),
        (1e-16, "", "0"),
        (-2, "()", "(−2)"),
        (0.638, "%", "64%"),
        ((50.0, -2.291), "", "(50, −2.29)"),
    ],
)
def test_a_number_is_rounded_once(value, style, text):
    assert quoted(value, style) == text


def test_the_numbers_in_the_questions():
    assert RidgeProblem([[2]], [1], intercept=False).residuals([1.5]) == -2
    assert [facts("bowl", dots=[1, 2, -1, 2], w=w).cost for w in (0, 2)] == [8, 16]
    assert facts("two-bowls", dots=[0.9, -2.7, -0.9, 2.7]).best == approx(-3)

    stops = [facts("one-dot", theta=theta) for theta in (0, 2, 1)]
    assert [(f.error, f.penalty) for f in stops] == [(4, 0), (0, 4), (1, 1)]
    assert facts("one-dot", theta=0.3).total == approx(2 * (0.3 - 1) ** 2 + 2)
    assert fit([[1]] * 100, [2] * 100, 0.5, loss="mean") == approx(fit([[1]] * 100, [2] * 100, 50))


def test_noise_changes_the_variance_and_not_the_bias():
    quiet, loud = facts("bias-variance"), facts("bias-variance", noise=0.8)
    assert (loud.bias, loud.variance) == approx((quiet.bias, 4 * quiet.variance))


def test_training_error_and_the_objective_cannot_choose_lambda():
    problem, lams = twins(0.98, 1.5, 20, 0).problem, np.linspace(0, 50, 20)
    w = problem.solve(lams).weights
    assert (np.diff(problem.cost(w)) > 0).all() and (np.diff(problem.cost(w) + problem.fee(w, lams)) > 0).all()


# ---- Commonly taught, and wrong


def test_a_weight_can_pass_through_zero():
    assert_allclose(fit(A, [1, 3], [0, 2, 5]), [[-2, 3], [0, 1], [0.073, 0.561]], atol=5e-4)
    assert facts("sweep", data="cross", lam=7).w1 == approx((7 - 2) / (49 + 21 + 1))


def test_one_weight_can_grow_while_the_length_shrinks():
    before, after = facts("sweep", data="grow", lam=0), facts("sweep", data="grow", lam=1)
    assert (before.w1, after.w1) == approx((0, 0.2)) and after.length < before.length


def test_the_path_curves():
    before, after = (facts("sweep", data="uneven", lam=lam) for lam in (0, 1))
    assert (before.w1, before.w2, after.w1, after.w2) == approx((1, 1, 0.5, 0.9))
    assert facts("summary", lam=16.7).budget == approx(2, abs=0.02)


def test_the_datas_pull_does_not_point_at_ols():
    problem = RidgeProblem(A, [1, 3], intercept=False)
    ols, w = problem.solve([0, 1]).weights
    pull = -problem.cost_gradient(w)
    assert np.degrees(abs(np.angle(complex(*pull) / complex(*(ols - w))))) == approx(40, abs=0.5)
    assert pull @ w > 0 > -problem.fee_gradient(w, 1) @ w


def test_near_twins_give_one_violently_sensitive_answer():
    calm, wild = facts("trench", show="rows", y2=2.02), facts("trench", show="rows", y2=1.04)
    assert (calm.w1, calm.w2, wild.w1, wild.w2) == approx((1, 1, 50, -48))
    assert (calm.ridge1, calm.ridge2, wild.ridge1, wild.ridge2) == approx((0.97, 0.98, 0.78, 0.69), abs=0.005)


def test_a_flat_bowl_has_no_one_bottom_and_its_zero_eigenvalue_rises_too():
    problem = RidgeProblem([[1, 2]], [5], intercept=False)
    assert_allclose(problem.solve([0, 1e-12]).weights, [[1, 2], [1, 2]])
    assert not problem.solve(0).unique and problem.cost([5, 0]) == 0
    assert_allclose(problem.eigenvalues([0, 1]), [[5, 0], [6, 1]])
    assert problem.s == approx(np.sqrt(5))


def test_correlation_one_is_singular_only_when_centred():
    X = [[1, 11], [2, 12], [3, 13]]
    assert [RidgeProblem(X, [1, 2, 4], intercept=centred).solve(0).unique for centred in (False, True)] == [True, False]


def test_absolute_residuals_are_not_the_lasso():
    X, y, slopes = [[1], [1], [1]], [1, 2, 9], np.linspace(0, 9, 91)[:, None]
    assert slopes[RidgeProblem(X, y, intercept=False).absolute_cost(slopes).argmin()] == approx(2)  # the median
    assert LassoPath(X, y).weights(0) == approx(4)  # the mean


def test_endless_lambda_predicts_zero_or_the_mean():
    predictions = [
        RidgeProblem([[1], [2]], [3, 5], intercept=free).solve(np.inf).predict([9]) for free in (False, True)
    ]
    assert predictions == [0, 4]


def test_some_lambda_lowers_the_expected_error_but_perhaps_negligibly():
    X = twins(0, 1, 200, 0).X
    truth = X @ [2, -1.5]
    error = np.add(*bias_variance(RidgeProblem(X, truth, intercept=False), np.linspace(0, 2, 50), X, truth, 1))
    assert 0.99 * error[0] < error.min() < error[0]


def test_wild_weights_predict_well_until_the_twins_disagree():
    apart, alike = (twins(rho, 1.5, 40, 0) for rho in (0, 0.999))

    def error(data, rho):
        return population_error(data.cloud(0).T, [1, 1], [[1, rho], [rho, 1]], 1.5).mean()

    def spread(data):
        return np.linalg.norm(data.problem.operator(0)[0])

    assert spread(alike) > 20 * spread(apart)
    assert error(alike, 0.999) == approx(error(apart, 0), rel=0.01)
    assert error(alike, 0) > 10 * error(apart, 0)
