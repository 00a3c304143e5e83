import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ridge_core import RidgeProblem, cross_validate

LAMS = [0, 1e-14, 1e-6, 0.3, 40, np.inf]


def awkward_tables():
    random = np.random.RandomState(0)
    tall, wide = random.randn(14, 3), random.randn(7, 20)
    return {
        "tall": tall,
        "wide": wide,
        "square": random.randn(6, 6),
        "one short of square": random.randn(7, 6),
        "twins": np.c_[tall, tall[:, 0]],
        "a category with one member": np.c_[tall, np.arange(14) == 3],
        "wide with a repeated row": np.r_[wide, wide[:1]],
        "a far outlier": np.r_[tall, [[1e6, 0, 0]]],
        "uneven units": tall * [1e-6, 1, 1e6],
        "constant": np.ones((5, 2)),
        "two rows": random.randn(2, 3),
    }


@pytest.mark.parametrize("name", awkward_tables())
@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"loss": "mean"}, {"standardize": True}])
def test_leave_one_out_equals_refitting(name, options):
    X = awkward_tables()[name]
    n = len(X)
    y = np.random.RandomState(1).randn(n) + 2
    refits = [RidgeProblem(np.delete(X, i, 0), np.delete(y, i), **options).solve(LAMS).predict(X[i]) for i in range(n)]
    found = cross_validate(X, y, LAMS, folds=n, keep=range(n), **options)
    assert_allclose(found.predictions, refits, rtol=1e-6, atol=1e-8)
    assert_allclose(found.error, np.mean((y[:, None] - refits) ** 2, axis=0), rtol=1e-6)


def test_scaling_is_refitted_without_the_held_out_row():
    X, y = np.array([[1], [2], [3], [4], [50]]), [1, 2, 3, 4, 5]
    assert cross_validate(X, y, [1], folds=5, standardize=True).error[0] == pytest.approx(253.65, abs=0.005)
    assert cross_validate(X / X.std(), y, [1], folds=5).error[0] != pytest.approx(253.65, abs=1)


@pytest.mark.parametrize("shape", [(53, 4), (20, 50), (5500, 3)])
def test_k_fold_agrees_with_a_scikit_learn_pipeline(shape):
    random = np.random.RandomState(2)
    X = random.randn(*shape) * random.uniform(1, 50, shape[1])
    y = X[:, 0] + random.randn(len(X))
    found = cross_validate(X, y, [0.1, 30], folds=5, seed=7, standardize=True, keep=[4, 1])
    for k, lam in enumerate(found.lams):
        model, folds = make_pipeline(StandardScaler(), Ridge(lam)), KFold(5, shuffle=True, random_state=7)
        predictions = cross_val_predict(model, X, y, cv=folds)
        errors = -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error")
        assert_allclose(found.error[k], np.mean((y - predictions) ** 2))
        assert_allclose(found.predictions[:, k], predictions[[4, 1]])
        assert_allclose(found.fold_errors[:, k], errors)
        if len(X) % 5 == 0:
            assert_allclose(found.standard_error[k], errors.std(ddof=1) / np.sqrt(5))


def test_the_two_choices_of_lambda_in_any_order():
    random = np.random.RandomState(3)
    X = random.randn(30, 15)
    lams = random.permutation(np.geomspace(0.01, 1000, 40))
    found = cross_validate(X, X.sum(axis=1) + 3 * random.randn(30), lams)
    best = found.error.argmin()
    limit = found.error[best] + found.standard_error[best]
    assert found.best_lam == lams[best] < found.one_se_lam
    assert found.error[lams == found.one_se_lam] <= limit
    assert (found.error[lams > found.one_se_lam] > limit).all()


@pytest.mark.parametrize(("lams", "folds", "cause"), [([1], 1, "folds"), ([1], 4, "folds"), ([], 2, "empty")])
def test_bad_input_names_its_cause(lams, folds, cause):
    with pytest.raises(ValueError, match=cause):
        cross_validate([[1], [2], [3]], [1, 2, 3], lams, folds=folds)
