"""ridge_core beside scikit-learn on the same work, with the same answers.  python -m benchmarks.solver"""

import time

import numpy as np
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from ridge_core import RidgeProblem, cross_validate

LAMS = np.geomspace(1e-2, 1e4, 100)


def table(n, d):
    random = np.random.RandomState(n + d)
    X = (random.randn(n, d) + random.randn(n, 1)) * random.uniform(0.5, 5, d) + 3
    return X, X @ random.randn(d) + random.randn(n)


def fastest(work):
    """The least time of as many calls as fit in a second (three at least, if each is under 5 s), and the answer."""
    times = []
    while sum(times) < 1 or (len(times) < 3 and max(times) < 5):
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
    return min(times), answer


def leave_one_out(X, y):
    return (
        lambda: cross_validate(X, y, LAMS, folds=len(y)).error,
        lambda: RidgeCV(LAMS, store_cv_results=True).fit(X, y).cv_results_.mean(axis=0),
    )


def ten_fold(X, y):
    folds = KFold(10, shuffle=True, random_state=0)
    pipeline = make_pipeline(StandardScaler(), Ridge())
    search = GridSearchCV(pipeline, {"ridge__alpha": LAMS}, scoring="neg_mean_squared_error", cv=folds, refit=False)
    return (
        lambda: cross_validate(X, y, LAMS, standardize=True).fold_errors.mean(axis=0),
        lambda: -search.fit(X, y).cv_results_["mean_test_score"],
    )


def one_fit(X, y):
    return lambda: RidgeProblem(X, y).solve(1).weights, lambda: Ridge(1, solver="svd").fit(X, y).coef_


def one_fit_against_the_default_solver(X, y):
    return one_fit(X, y)[0], lambda: Ridge(1).fit(X, y).coef_


CASES = {
    leave_one_out: [(40, 2), (442, 10), (80, 600), (60, 2000), (10_000, 50), (100_000, 50), (500, 2000), (3000, 300)],
    ten_fold: [(40, 2), (442, 10), (60, 401), (10_000, 50)],
    one_fit: [(442, 10), (60, 2000), (100_000, 50)],
    one_fit_against_the_default_solver: [(442, 10), (60, 2000), (100_000, 50), (20_000, 200)],
}

if __name__ == "__main__":
    for case, shapes in CASES.items():
        print(case.__name__.replace("_", " "))
        for n, d in shapes:
            (ours, found), (theirs, expected) = map(fastest, case(*table(n, d)))
            assert_allclose(found, expected, rtol=1e-5, atol=1e-8)
            print(f"  {n:>7,} × {d:<6,} {ours * 1e3:8.2f} ms against {theirs * 1e3:9.2f} ms {theirs / ours:7.1f}x")
