import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.preprocessing import StandardScaler

from ridge_core import Bowl, RidgeProblem

SHAPES = [(40, 2), (30, 8), (3000, 6), (8, 8), (6, 25), (2, 1)]


def sample(n, d, seed=0):
    random = np.random.RandomState(seed)
    X = random.randn(n, d) * random.uniform(0.2, 9, d) + random.randn(d) * 3
    return X, X @ random.randn(d) + random.randn(n) + 4


def exact_weights(X, y, lam):
    """The normal equations, in 150 digits."""
    with mpmath.workdps(150):
        A = mpmath.matrix(X.tolist())
        w = mpmath.lu_solve(A.T * A + mpmath.mpf(lam) * mpmath.eye(A.cols), A.T * mpmath.matrix(y.tolist()))
        return np.array([float(value) for value in w])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("loss", ["sum", "mean"])
def test_agrees_with_scikit_learn(shape, intercept, standardize, loss):
    X, y = sample(*shape)
    lams = np.array([0.01, 1, 300])
    fits = RidgeProblem(X, y, intercept=intercept, standardize=standardize, loss=loss).solve(lams)
    scale = StandardScaler().fit(X).scale_ if standardize else 1
    for k, lam in enumerate(lams * (len(y) if loss == "mean" else 1)):
        model = Ridge(lam, fit_intercept=intercept, solver="svd").fit(X / scale, y)
        assert_allclose(fits.weights[k], model.coef_ / scale, rtol=1e-8, atol=1e-11)
        assert_allclose(fits.intercept[k], model.intercept_, rtol=1e-8, atol=1e-11)
        assert_allclose(fits.predict(X)[k], model.predict(X / scale), rtol=1e-8)


@pytest.mark.parametrize("lam", [0, 1e-12, 1e-4])
def test_ill_conditioned_polynomial_agrees_with_mpmath(lam):
    x = np.linspace(0, 1, 60)
    X, y = x[:, None] ** np.arange(13), np.sin(7 * x)
    assert np.linalg.cond(X) > 1e8  # the normal equations would get no digit right
    expected = exact_weights(X, y, lam)
    assert_allclose(RidgeProblem(X, y, intercept=False).solve(lam).weights, expected, atol=1e-6 * abs(expected).max())


@pytest.mark.parametrize(("n", "d"), [(9, 3), (300, 5), (45, 32)])
@pytest.mark.parametrize("decades", [6, 12, 24, 40])
@pytest.mark.parametrize("lam", [0, 1e-9, 1])
def test_columns_in_wildly_different_units_agree_with_mpmath(n, d, decades, lam):
    random = np.random.RandomState(d + decades)
    units = 10 ** random.permutation(np.linspace(-decades / 2, decades / 2, d))
    X, y = random.randn(n, d) * units, random.randn(n)
    fit = RidgeProblem(X, y, intercept=False).solve(lam)
    assert fit.unique
    assert_allclose(fit.weights * units, exact_weights(X, y, lam) * units, atol=1e-8)


@pytest.mark.parametrize("lam", [1e-30, 1e-12, 1e-4])
def test_ill_conditioned_wide_data_agrees_with_mpmath(lam):
    X = np.linspace(0.5, 1, 40) ** np.arange(9)[:, None]
    y = X @ np.sin(np.arange(40))
    assert np.linalg.cond(X) > 1e8
    expected = exact_weights(X, y, lam)
    assert_allclose(RidgeProblem(X, y, intercept=False).solve(lam).weights, expected, atol=1e-6 * abs(expected).max())


@pytest.mark.parametrize("lam", [1e-6, 1])
def test_wide_data_in_wildly_different_units_agrees_with_mpmath(lam):
    random = np.random.RandomState(1)
    units = 10 ** random.permutation(np.linspace(-9, 12, 14))
    X, y = random.randn(8, 14) * units, random.randn(8)
    found = RidgeProblem(X, y, intercept=False).solve(lam).weights
    assert_allclose(found * units, exact_weights(X, y, lam) * units, atol=1e-8)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("options", [{}, {"standardize": True, "loss": "mean"}, {"intercept": False}])
def test_identities(shape, options):
    X, y = sample(*shape, seed=3)
    problem, lam = RidgeProblem(X, y, **options), 2.5
    w = problem.solve(lam).weights
    assert_allclose(problem.cost_gradient(w), -problem.fee_gradient(w, lam), atol=1e-7)
    assert_allclose(problem.operator(lam) @ y, w, atol=1e-10)
    assert_allclose(problem.eigenvalues(lam), np.linalg.eigvalsh(problem.gram(lam))[::-1], rtol=1e-9)
    assert_allclose(problem.condition_number(lam), np.linalg.cond(problem.gram(lam)), rtol=1e-9)
    assert_allclose(problem.degrees_of_freedom(lam), np.trace((X - problem.x_mean) @ problem.operator(lam)))
    assert (np.diff(problem.length(problem.solve(np.geomspace(1e-3, 1e3, 30)).weights)) < 0).all()

    other, nudge = w + 1, 1e-5 * np.eye(len(w))
    total = problem.cost(other) + problem.fee(other, lam)
    assert_allclose(problem.bowl(lam).height(other * problem.scale), total)
    slopes = (problem.cost(other + nudge) - problem.cost(other - nudge)) / 2e-5
    assert_allclose(problem.cost_gradient(other), slopes, rtol=1e-5)


def test_one_lambda_gives_plain_shapes_and_an_array_gives_one_row_each():
    X, y = sample(9, 3)
    problem = RidgeProblem(X, y)
    one, many = problem.solve(1), problem.solve([1, 2])
    assert isinstance(one.intercept, float)
    assert (one.weights.shape, one.predict(X).shape, one.predict(X[0]).shape) == ((3,), (9,), ())
    assert (many.weights.shape, many.predict(X).shape, many.predict(X[0]).shape) == ((2, 3), (2, 9), (2,))


@pytest.mark.parametrize("n", [5, 2000])
@pytest.mark.parametrize("lam", [0, 1e-300, 1e-16])
@pytest.mark.parametrize("standardize", [True, False])
def test_twins_share_their_weight(n, lam, standardize):
    x, noise = np.random.RandomState(0).randn(2, n)
    y = 2 * x + noise
    fit = RidgeProblem(np.c_[x, x], y, standardize=standardize).solve(lam)
    assert_allclose(fit.weights, np.polyfit(x, y, 1)[0] / 2)
    assert fit.unique == (lam > 0)


def test_wide_data_far_from_the_origin_gives_the_shortest_fit():
    X, y = sample(5, 12)
    X = X.round(2) + 2.0**30
    centred = X - 2.0**30 - (X - 2.0**30).mean(axis=0)
    assert_allclose(RidgeProblem(X, y).solve(0).weights, np.linalg.pinv(centred, 1e-12) @ y, atol=1e-10)


def test_infinite_lambda_predicts_the_mean_or_zero():
    X, y = sample(10, 3)
    problem = RidgeProblem(X, y)
    fit = problem.solve(np.inf)
    assert_allclose(fit.predict(X), y.mean())
    assert not RidgeProblem(X, y, intercept=False).solve(np.inf).predict(X).any()
    assert problem.fee(fit.weights, np.inf) == problem.degrees_of_freedom(np.inf) == 0
    assert problem.condition_number(np.inf) == 1


@pytest.mark.parametrize("standardize", [True, False])
def test_one_row(standardize):
    problem = RidgeProblem([[3, 4]], [7], standardize=standardize)
    fit = problem.solve([0, 1])
    assert not fit.weights.any()
    assert fit.intercept.tolist() == [7, 7]
    assert problem.condition_number() == np.inf


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("constant", [[0.1, 0.1, 0.1], [0.3, 0.1 + 0.2, 0.3], [0, 0, 0], [1e300] * 3])
def test_a_constant_column_gets_no_weight(standardize, constant):
    fit = RidgeProblem(np.c_[constant, [1, 2, 4]], [3, 5, 9], standardize=standardize).solve(0)
    assert fit.weights[0] == 0
    assert_allclose([fit.weights[1], fit.intercept], [2, 1])


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("unit", [1e-20, 1e-200, 1e200])
def test_a_tiny_or_huge_column_is_not_constant(standardize, unit):
    x = np.array([1, 2, 3]) * unit
    assert_allclose(RidgeProblem(x[:, None], [2, 4, 6], standardize=standardize).solve(0).weights, 2 / unit)


def test_a_tiny_column_beside_an_ordinary_one_keeps_its_weight():
    X = np.c_[[1e-20, 2e-20, 3e-20], [1, 0, 2]]
    assert_allclose(RidgeProblem(X, X @ [1e20, 5]).solve(0).weights, [1e20, 5])


def test_the_callers_arrays_are_neither_changed_nor_kept():
    X, y = sample(6, 2)
    before = X.copy()
    problem = RidgeProblem(X, y, intercept=False, standardize=True)
    cost = problem.cost([1, 1])
    assert (before == X).all()
    X[:], y[:] = 0, 0
    assert problem.cost([1, 1]) == cost


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: RidgeProblem([[1], [np.nan]], [1, 2]), r"X contains NaN at index \[1, 0\]"),
        (lambda: RidgeProblem([[1], [2]], [1, np.inf]), "y contains an infinite"),
        (lambda: RidgeProblem([[1], [2]], [1, 2, 3]), "X has 2 rows"),
        (lambda: RidgeProblem([1, 2], [1, 2]), "2-dimensional"),
        (lambda: RidgeProblem(np.empty((0, 2)), []), "empty"),
        (lambda: RidgeProblem([["a"]], [1]), "real numbers"),
        (lambda: RidgeProblem([[1, 2], [3]], [1, 2]), "real numbers"),
        (lambda: RidgeProblem([[1j]], [1]), "complex"),
        (lambda: RidgeProblem([[1]], [1], loss="median"), "loss"),
        (lambda: RidgeProblem([[1]], [1]).solve(-1), "negative"),
        (lambda: RidgeProblem([[1]], [1]).solve([1, np.nan]), "NaN"),
        (lambda: RidgeProblem([[1]], [1]).solve(1).predict([[1, 2]]), "1 columns"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("X", [[[1, 1], [0, 1]], [[1, 1], [1, 1.0001]], [[1, 2], [2, 4]]])
def test_level_sets_lie_at_their_cost(X):
    problem = RidgeProblem(X, [1, 1.0002], intercept=False)
    bowl = problem.bowl()
    for rise, curve in zip([0.5, 4], bowl.level_sets([0.5, 4], reach=10), strict=True):
        assert_allclose(problem.cost(curve), bowl.floor + rise)


def test_gradient_descent_ends_at_the_solution():
    problem = RidgeProblem(*sample(20, 2))
    w = np.array([5.0, -5.0])
    for _ in range(500):
        w = problem.bowl(3).step_downhill(w)
    assert_allclose(w, problem.solve(3).weights)
    assert Bowl.of_fee(3).height(w) == pytest.approx(problem.fee(w, 3))


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("options", [{}, {"standardize": True, "loss": "mean"}])
def test_the_pieces_of_the_closed_form_give_the_solution(shape, options):
    problem = RidgeProblem(*sample(*shape), **options)
    assert_allclose(problem.inverse(0.7), np.linalg.inv(problem.gram(0.7)), atol=1e-10)
    assert_allclose(problem.inverse(0.7) @ problem.moments() / problem.scale, problem.solve(0.7).weights, atol=1e-9)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("options", [{}, {"standardize": True, "loss": "mean"}])
@pytest.mark.parametrize("lam", [1e-3, 2, 1e7])
def test_the_price_of_a_length_is_the_one_that_gave_it(shape, options, lam):
    problem = RidgeProblem(*sample(*shape), **options)
    assert problem.lam_for_length(float(problem.length(problem.solve(lam).weights))) == pytest.approx(lam, rel=1e-4)


def test_lengths_and_inverses_at_the_extremes():
    problem = RidgeProblem([[1, 2]], [5], intercept=False)
    assert (problem.lam_for_length(3), problem.lam_for_length(0)) == (0, np.inf)
    with pytest.raises(ValueError, match="0 or more"):
        problem.lam_for_length(-1)
    with pytest.raises(ValueError, match="singular"):
        problem.inverse(0)
