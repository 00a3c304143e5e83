"""The quick route through XᵀX: taken where it is accurate, and nowhere else."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

from ridge_core import RidgeProblem, cross_validate
from ridge_core.columns import is_constant
from ridge_core.factorise import gram_svd

LAMS = np.r_[0, np.geomspace(1e-8, 10, 19)]
SPECTRA = {
    "even": lambda m, least: np.geomspace(1, least, m),
    "one weak": lambda m, least: np.r_[np.ones(m - 1), least],
    "one strong": lambda m, least: np.r_[1, np.full(m - 1, least)],
}


@pytest.mark.parametrize(("n", "d"), [(400, 30), (40, 400), (20_000, 5), (120, 100)])
@pytest.mark.parametrize("spectrum", SPECTRA)
def test_a_matrix_made_from_its_own_factors_is_solved_to_ten_digits_by_either_route(n, d, spectrum):
    random, m, quick = np.random.RandomState(n), min(n, d), []
    for decades in np.linspace(1, 4, 13):
        U, V = (np.linalg.qr(random.randn(size, m))[0] for size in (n, d))
        s = SPECTRA[spectrum](m, 10**-decades)
        X = U * s @ V.T
        quick.append(gram_svd(X if n >= d else X.T) is not None)
        for y in (random.randn(n), X @ random.randn(d), U[:, 0]):
            exact = (y @ U * s / (s**2 + LAMS[:, None])) @ V.T
            found = RidgeProblem(X, y, intercept=False).solve(LAMS).weights
            assert (np.linalg.norm(found - exact, axis=1) < 1e-10 * np.linalg.norm(exact, axis=1)).all()
    assert quick[0] and not quick[-1]


def test_dependent_columns_take_the_quick_route_but_nearly_dependent_ones_do_not():
    random = np.random.RandomState(0)
    X, y = random.randn(2000, 5), random.randn(2000)
    twins, near = np.c_[X, X[:, 0]], np.c_[X, X[:, 0] + 1e-9 * random.randn(2000)]
    assert len(gram_svd(twins)[0]) == 5 and gram_svd(near) is None
    assert (RidgeProblem(twins, y).rank, RidgeProblem(near, y).rank) == (5, 6)
    assert_allclose(RidgeProblem(twins, y, intercept=False).solve(0).weights, np.linalg.pinv(twins) @ y)


@pytest.mark.parametrize("unit", [1e-200, 1e-20, 1e200])
def test_large_tables_in_extreme_units(unit):
    random = np.random.RandomState(1)
    X, y = random.randn(3000, 3), random.randn(3000)
    expected = Ridge(0).fit(X, y).coef_
    for units in (np.full(3, unit), np.array([1, 1, unit])):
        assert_allclose(RidgeProblem(X * units, y).solve(0).weights * units, expected)


@pytest.mark.parametrize("shape", [(80, 600), (900, 20)])
def test_leave_one_out_by_the_quick_route_agrees_with_scikit_learn(shape):
    random, lams = np.random.RandomState(2), [0.01, 1, 300]
    X, y = random.randn(*shape) + 3, random.randn(shape[0])
    expected = RidgeCV(lams, store_cv_results=True, gcv_mode="svd").fit(X, y).cv_results_.mean(axis=0)
    assert_allclose(cross_validate(X, y, lams, folds=len(y)).error, expected, rtol=1e-9)


@pytest.mark.parametrize("steps", range(12))
def test_a_column_is_constant_just_when_the_fit_ignores_it(steps):
    x = 1 + np.array([0, steps, 0, steps]) * 2.0**-52
    assert is_constant(x) == (RidgeProblem(x[:, None], [1, 2, 1, 2]).rank == 0) == (steps <= 4)
