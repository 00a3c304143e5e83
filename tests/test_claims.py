"""What the lessons say in words, and every number in them that is not filled in from a picture."""

from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from ridge_core import LassoPath, RidgeProblem, bias_variance, population_error
from ridge_walkthrough import course
from ridge_walkthrough.scenes.two_weights import twins

A = [[1, 1], [0, 1]]


def facts(name, **state):
    return SimpleNamespace(**course.lessons()[name].scene.frame(state).facts)


def fit(X, y, lam, **options):
    return RidgeProblem(X, y, **{"intercept": False} | options).solve(lam).weights


# What each experiment's sentence claims, in the lesson's order.
EXPERIMENTS = {
    "sticks": [
        lambda f: f.length > 2 * facts("sticks").length,
        lambda f: f.length > facts("sticks", w=f.best).length and approx(1.5) == 1.875 * 0.8,
        lambda f: f.longest < 1 and f.area < facts("sticks").area,
    ],
    "bowl": [
        lambda f: f.plain_sum == approx(0) and f.cost > 10 * f.least,
        lambda f: f.cost == approx(f.least),
        lambda f: f.cost > 2 * f.length,
    ],
    "trench": [
        lambda f: f.scatter < facts("trench").scatter / 3,
        lambda f: f.truth == 0 and f.prediction > 5 and f.wobble > 10 * facts("trench").wobble,
        lambda f: (f.w1, f.w2) == approx((50, -48)),
    ],
    "fee": [
        lambda f: f.fee == min(facts("fee", w=[1 + k, 1 - k]).fee for k in (-1, -0.1, 0, 0.1, 1)),
        lambda f: f.w1 + f.w2 == 2 and f.w1**2 / f.squared >= 0.9,
        lambda f: f.fee > facts("fee").fee,
    ],
    "two-bowls": [
        lambda f: f.kept == approx(0.5),
        lambda f: f.ridge_scatter == f.ols_scatter > 1.5,
        lambda f: (
            f.ridge_scatter < f.ols_scatter / 5 and abs(twins(0.98, 1.5, 20, 0).cloud(4).mean(axis=1) - 1).max() < 0.2
        ),
    ],
    "balance": [
        lambda f: f.data < 0.05 < 50 < f.fee,
        lambda f: f.fee == 0 < f.data,
        lambda f: f.net < 0.001 and f.data == approx(f.fee, rel=1e-4),
    ],
    "lift": [
        lambda f: f.gentle == 0 and f.condition == np.inf,
        lambda f: (f.steep, f.gentle) == approx((42, 2)),
        lambda f: (f.steep, f.gentle) == approx((6, 1)),
    ],
    "sweep": [
        lambda f: f.new > 20 * f.training,
        lambda f: f.new == approx(f.least_new, rel=1e-3) and f.training > facts("sweep", lam=0).training,
        lambda f: 0 < f.length < 0.05 and f.new > 2 * f.least_new,
    ],
    "summary": [
        lambda f: f.budget > 0.85 * f.ols_length,
        lambda f: f.w1 / 3.4 == approx(f.w2 / 0.7),
        lambda f: f.w2 > 0,
    ],
    "one-dot": [
        lambda f: f.mean == approx(0.5),
        lambda f: f.mean == approx(1),
        lambda f: f.sum == approx(4 / 3) and facts("one-dot", copies=2, lam=2).sum == approx(1),
    ],
    "units": [
        lambda f: f.prediction < 0.7 * f.ols,
        lambda f: f.prediction < 0.05 * f.ols,
        lambda f: f.prediction == approx(f.metres),
    ],
    "intercept": [
        lambda f: (f.charged, f.free) == approx((0, 0)),
        lambda f: (f.charged, f.free) == approx((75, 100)),
        lambda f: f.charged < 0.05 and f.free == approx(7) and f.slope == approx(f.charged_slope) and f.slope < 0.01,
    ],
    "bias-variance": [
        lambda f: f.bias < 1e-6,
        lambda f: f.error == approx(f.least, rel=0.01) and f.error < f.ols / 5,
        lambda f: f.bias > 10 * f.variance,
    ],
    "choose": [
        lambda f: f.held_out > 4 * f.training and f.true > 4 * f.training,
        lambda f: f.best_lam == 11.2 and f.least_true <= f.true < 0.7 * f.ols_true,
        lambda f: f.best_lam == 0 and f.true == approx(f.least_true, rel=0.01),
    ],
    "lasso": [
        lambda f: 0 < f.lasso2 < 0.7,
        lambda f: f.lasso2 == 0 < f.lasso1 and f.ridge2 > 0 and f.corner < 90,
        lambda f: f.lasso2 == 0 < f.lasso1 and f.ridge1 == approx(f.ridge2, rel=0.05),
    ],
}


@pytest.mark.parametrize("name", list(course.lessons())[1:])
def test_each_experiment_shows_what_it_says(name):
    for experiment, holds in zip(course.lessons()[name].experiments, EXPERIMENTS[name], strict=True):
        assert holds(facts(name, **experiment.set)), experiment.label


def test_the_worked_examples():
    assert RidgeProblem([[2.2]], [1.8], intercept=False).residuals([0.2]) == approx(1.36)
    assert RidgeProblem([[2]], [1], intercept=False).residuals([1.5]) == -2
    assert [facts("bowl", dots=[1, 2, -1, 2], w=w).cost for w in (0, 2)] == [8, 16]
    assert [facts("bowl", w=w).plain_sum for w in (-2, 0, 3)] == approx([0, 0, 0])
    assert facts("two-bowls", dots=[0.9, -2.7, -0.9, 2.7]).best == approx(-3)

    tiny = RidgeProblem([[1, 0], [1, 1], [0, 2]], [2, 3, 3], intercept=False)
    assert tiny.residuals([1, 2]).tolist() == [1, 0, -1]
    assert tiny.gram().tolist() == [[2, 1], [1, 5]]
    assert (-tiny.cost_gradient([0, 0]) / 2).tolist() == [5, 9]

    stops = [facts("one-dot", theta=theta) for theta in (0, 2, 1)]
    assert [(f.error, f.penalty) for f in stops] == [(4, 0), (0, 4), (1, 1)]
    assert facts("one-dot", theta=0.3).total == approx(2 * (0.3 - 1) ** 2 + 2)
    assert fit([[1]] * 100, [2] * 100, 0.5, loss="mean") == approx(fit([[1]] * 100, [2] * 100, 50))
    assert [x * fit([[x]], [2], 1)[0] for x in (1, 100)] == approx([1, 1.9998], abs=5e-5)
    assert LassoPath([[1], [2]], [3, 1]).weights([4, 10]).ravel() == approx([(5 - 4 / 2) / 5, 0])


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
