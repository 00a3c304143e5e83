import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge

from ridge_core import LassoPath, RidgeProblem, bias_variance, population_error


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("lam", [1e-3, 0.1, 10])
def test_bias_and_variance_agree_with_simulation(intercept, lam):
    x, x_new = np.linspace(-1, 1, 12), np.linspace(-0.9, 1, 30)
    X, X_new = x[:, None] ** np.arange(1, 6), x_new[:, None] ** np.arange(1, 6)
    truth, truth_new = np.sin(3 * x) + 1, np.sin(3 * x_new) + 1
    samples = truth[:, None] + 0.4 * np.random.RandomState(0).randn(12, 40_000)
    fits = Ridge(lam, fit_intercept=intercept).fit(X, samples).predict(X_new)
    squared_bias, variance = bias_variance(RidgeProblem(X, truth, intercept=intercept), lam, X_new, truth_new, 0.4)
    assert squared_bias == pytest.approx(np.mean((fits.mean(axis=1) - truth_new) ** 2), rel=0.02, abs=1e-4)
    assert variance == pytest.approx(fits.var(axis=1).mean(), rel=0.02)


def test_population_error_agrees_with_simulation():
    random, covariance = np.random.RandomState(0), [[1, 0.8], [0.8, 2]]
    X = random.multivariate_normal([0, 0], covariance, 200_000)
    y = X @ [1, 2] + 0.5 * random.randn(len(X))
    assert population_error([2, 0], [1, 2], covariance, 0.5) == pytest.approx(np.mean((y - X @ [2, 0]) ** 2), rel=0.01)


@pytest.mark.parametrize("seed", range(25))
def test_lasso_agrees_with_scikit_learn(seed):
    random = np.random.RandomState(seed)
    d = random.randint(1, 9)
    X = random.randn(20, d) + 1.5 * random.randn(20, 1)
    y = X @ random.randn(d) + random.randn(20)
    path = LassoPath(X, y)
    assert_allclose(path.weights(0), np.linalg.lstsq(X, y)[0], atol=1e-10)
    for lam in path.knots[-1] * np.array([0.003, 0.05, 0.4, 1.1]):
        expected = Lasso(lam / 40, fit_intercept=False, tol=1e-13, max_iter=10**6).fit(X, y).coef_
        assert_allclose(path.weights(lam), expected, atol=1e-7)
        assert ((path.weights(lam) == 0) == (expected == 0)).all()


@pytest.mark.parametrize("rho", [-0.999, -0.5, 0, 0.5, 0.999])
def test_lasso_is_optimal_through_ties(rho):
    X = np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])
    for ols in np.mgrid[-2:3, -2:3].reshape(2, -1).T:
        path = LassoPath(X, X @ ols)
        for lam in [0, 1e-3, 0.1, 1, 3, 50]:
            w = path.weights(lam)
            pull = 2 * X.T @ X @ (ols - w)
            held = abs(w) < 1e-9
            assert_allclose(pull[~held], lam * np.sign(w[~held]), atol=1e-8)
            assert (abs(pull[held]) <= lam + 1e-8).all()


def test_lasso_refuses_dependent_columns():
    with pytest.raises(ValueError, match="not independent"):
        LassoPath([[1, 1], [2, 2]], [1, 2])
