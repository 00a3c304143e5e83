"""The posterior, principal components regression, descent and the phantom rows, each beside an independent oracle."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from sklearn.decomposition import PCA
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import ConstantKernel, DotProduct
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ridge_core import (
    Posterior,
    RidgeProblem,
    component_shares,
    descent_shares,
    greatest_rate,
    stopping_price,
    with_phantoms,
)

A, Y = [[1, 1], [0, 1]], [1, 3]
every_shape = pytest.mark.parametrize("shape", [(1, 1), (30, 4), (5, 9)])


def sample(n, d):
    rng = np.random.default_rng(n + d)
    return rng.normal(size=(n, d)) * rng.uniform(0.5, 2, d) + 0.3, rng.normal(size=n)


@every_shape
@pytest.mark.parametrize(("noise", "spread"), [(1, 1), (0.3, 2.5), (4, 0.2)])
def test_the_posterior_is_a_gaussian_process_with_a_linear_kernel(shape, noise, spread):
    X, y = sample(*shape)
    kernel = ConstantKernel(spread**2) * DotProduct(0, "fixed")
    process = GaussianProcessRegressor(kernel, alpha=noise**2, optimizer=None).fit(X, y)
    mean, covariance = process.predict(np.eye(shape[1]), return_cov=True)
    belief = Posterior(X, y, noise, spread)
    assert_allclose(belief.mean, mean, atol=1e-10)
    assert_allclose(belief.covariance, covariance, atol=1e-10)


def test_the_posterior_of_the_small_table():
    belief = Posterior(A, Y, 1, 0.5**0.5)
    assert belief.lam == approx(2) and belief.mean == approx([0, 1])
    assert_allclose(belief.covariance, np.array([[4, -1], [-1, 3]]) / 11)


@pytest.mark.parametrize("X", [A, [[0, 0], [0, 0]]])
def test_draws_have_the_posteriors_moments_and_fill_its_ellipses(X):
    belief = Posterior(X, Y, 0.7, 2)
    draws = belief.draws(np.random.default_rng(0).normal(size=(200_000, 2)))
    assert_allclose(draws.mean(axis=0), belief.mean, atol=0.01)
    assert_allclose(np.cov(draws.T), belief.covariance, atol=0.03)
    assert [np.mean(belief.bowl.rise(draws) < belief.rise(share)) for share in (0.5, 0.9)] == approx([0.5, 0.9], 0.01)


@pytest.mark.parametrize("shape", [(30, 4), (5, 9)])
@pytest.mark.parametrize("standardize", [False, True])
def test_principal_components_regression_is_scikit_learns_pipeline(shape, standardize):
    (X, y), new = sample(*shape), sample(7, shape[1])[0]
    problem = RidgeProblem(X, y, standardize=standardize)
    for count, w in enumerate(problem.keeping(component_shares(problem, [1, 2, 3, 4])), 1):
        theirs = make_pipeline(StandardScaler(with_std=standardize), PCA(count), LinearRegression()).fit(X, y)
        assert_allclose(problem.y_mean + (new - problem.x_mean) @ w, theirs.predict(new))
    assert not component_shares(problem, 0).any() and component_shares(problem, 99).sum() == problem.rank


@every_shape
@pytest.mark.parametrize(("lam", "pace"), [(0, 0.1), (0, 0.9), (3, 0.5), (3, 1.1)])
@pytest.mark.parametrize("loss", ["sum", "mean"])
def test_descent_is_a_plain_loop_in_which_the_weights_decay(shape, lam, pace, loss):
    X, y = sample(*shape)
    problem = RidgeProblem(X, y, intercept=False, loss=loss)
    rate, trail = pace * greatest_rate(problem, lam), [np.zeros(shape[1])]
    for _ in range(40):
        pull = 2 * X.T @ (y - X @ trail[-1]) / (len(y) if loss == "mean" else 1)
        trail.append((1 - 2 * rate * lam) * trail[-1] + rate * pull)
    assert_allclose(problem.keeping(descent_shares(problem, rate, np.arange(41), lam)), trail, atol=1e-9)


def test_descent_settles_on_ridge_just_under_the_greatest_rate_and_flies_off_just_over():
    problem = RidgeProblem(A, Y, intercept=False)
    under, over = (descent_shares(problem, pace * greatest_rate(problem, 2), 2000, 2) for pace in (0.99, 1.01))
    assert problem.keeping(under) == approx([0, 1]) and abs(over[0]) > 1e9


def test_stopping_early_is_like_ridge_to_within_a_fifth():
    problem = RidgeProblem(np.diag(np.geomspace(10, 0.01, 400)), np.ones(400), intercept=False)
    gaps = descent_shares(problem, 1e-4, 5000) - problem.shrink_factors(stopping_price(1e-4, 5000))
    assert round(gaps.max(), 2) == 0.2 and gaps.min() >= 0 and gaps[-1] < 1e-8
    assert stopping_price(0.1, 0) == np.inf


@every_shape
def test_ols_with_phantom_rows_is_ridge(shape):
    X, y = sample(*shape)
    ordinary = LinearRegression(fit_intercept=False).fit(*with_phantoms(X, y, 2.5))
    assert_allclose(ordinary.coef_, Ridge(2.5, fit_intercept=False).fit(X, y).coef_)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda p: Posterior(A, Y, 0, 1), "noise must be"),
        (lambda p: Posterior(A, Y, 1, np.nan), "spread contains NaN"),
        (lambda p: Posterior([[1]], [1], 1, 1).rise(0.5), "two weights"),
        (lambda p: component_shares(p, 1.5), "components must be whole"),
        (lambda p: descent_shares(p, -1, 3), "rate must be"),
        (lambda p: descent_shares(p, 0.1, [-1]), "steps must be whole"),
        (lambda p: p.keeping([1]), "shares must have 2 columns"),
        (lambda p: with_phantoms(A, Y, -1), "must not be negative"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call(RidgeProblem(A, Y))
