"""Cross-validation: judge each λ by the error on rows that the fit has not seen."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ridge_core.checks import Array, as_data, as_lam
from ridge_core.factorise import EPS
from ridge_core.problem import RidgeProblem

Rows = NDArray[np.intp]
BLOCK = 1024  # rows scored at a time, so that memory does not grow with rows × λs


@dataclass(frozen=True)
class CrossValidation:
    lams: Array
    error: Array  # per λ: the mean squared error over all held-out rows
    standard_error: Array  # per λ: of that mean, from the spread between folds
    fold_errors: Array  # (folds, λs)
    predictions: Array  # (rows asked for in `keep`, λs), each made without its own fold

    @property
    def best_lam(self) -> float:
        """The λ with the least error; the largest of them in a tie."""
        return float(self.lams[self.error == self.error.min()].max())

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose error is within one standard error of the least."""
        best = self.error.argmin()
        return float(self.lams[self.error <= self.error[best] + self.standard_error[best]].max())


def fold_numbers(n: int, folds: int = 10, seed: int = 0) -> Rows:
    """The fold of each row: scikit-learn's KFold(folds, shuffle=True, random_state=seed)."""
    if not isinstance(folds, int | np.integer) or not 2 <= folds <= n:
        raise ValueError(f"folds must be a whole number from 2 to the number of rows ({n}), got {folds!r}")
    if folds == n:
        return np.arange(n)
    numbers = np.empty(n, dtype=np.intp)
    sizes = n // folds + (np.arange(folds) < n % folds)
    numbers[np.random.RandomState(seed).permutation(n)] = np.repeat(np.arange(folds), sizes)
    return numbers


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    folds: int = 10,
    seed: int = 0,
    keep: ArrayLike = (),
    progress: Callable[[float], None] = lambda share: None,
    **options: Any,
) -> CrossValidation:
    """Hold out each fold in turn, and refit on the rest: centring and scaling too.

    `options` are RidgeProblem's. `folds=len(y)` is leave-one-out. `keep` lists rows whose held-out
    predictions are wanted. `progress` is told the share that is done, after each refit.
    """
    X, y = as_data(X, y)
    lams = np.atleast_1d(as_lam(lams))
    if len(lams) == 0:
        raise ValueError("lams is empty: give at least one λ")
    n = len(y)
    fold = fold_numbers(n, folds, seed)
    keep = np.arange(n)[np.asarray(keep, dtype=np.intp)]

    if folds == n and not options.get("standardize"):  # scaling changes with the row left out, so it must refit
        residuals = leave_one_out(RidgeProblem(X, y, **options), lams)
        predictions = y[keep, None] - residuals[keep]
        fold_errors = np.square(residuals, out=residuals)
    else:
        fold_errors, predictions = np.zeros((folds, len(lams))), np.empty((len(keep), len(lams)))
        for k in range(folds):
            fit = RidgeProblem(X[fold != k], y[fold != k], **options).solve(lams)
            held_out = np.flatnonzero(fold == k)
            for block in blocks(len(held_out)):
                rows = held_out[block]
                fold_errors[k] += fit.error(X[rows], y[rows]) * len(rows) / len(held_out)
            predictions[fold[keep] == k] = fit.predict(X[keep[fold[keep] == k]]).T
            progress((k + 1) / folds)

    share = np.bincount(fold) / n
    error = share @ fold_errors
    unit = np.where(error > 0, error, 1)  # the errors are squares already: squaring them again could overflow
    spread = sum(share[block] @ ((fold_errors[block] - error) / unit) ** 2 for block in blocks(folds))
    return CrossValidation(lams, error, unit * np.sqrt(spread / (folds - 1)), fold_errors, predictions)


def leave_one_out(problem: RidgeProblem, lams: Array) -> Array:
    """Each row's residual in the fit without it, rᵢ / (1 − hᵢᵢ), as an array of shape (rows, λs).

    Both rᵢ and 1 − hᵢᵢ are sums of a part outside the span of the data and a part that λ lets go of,
    so nothing cancels when λ is tiny.
    """
    U, s, Uty, n = problem.U, problem.s, problem.Uty, problem.n
    lams = lams * max(problem.divisor - 1, 1)  # a mean over the n − 1 rows that remain
    with np.errstate(divide="ignore", over="ignore"):
        released = 1 / (1 + s[:, None] / lams * s[:, None])  # λ / (σ² + λ)

    def outside(A: Array) -> Array:
        """The columns of A without their parts in the span. The second pass removes the first one's rounding."""
        for _ in range(2):
            A = A - A.mean(axis=0) * problem.intercept
            A = A - U @ (U.T @ A)
        return A

    if problem.rank + problem.intercept == n:
        slack, leftover = np.zeros(n), np.zeros(n)
    else:
        slack = 1 - problem.intercept / n - np.einsum("ij,ij->i", U, U)
        leftover = outside(problem.target)
        if len(tight := np.flatnonzero(slack < 1e-4)):  # the subtraction has lost digits: measure these directly
            parts = outside((np.arange(n)[:, None] == tight).astype(float))
            parts[:, (parts**2).sum(axis=0) < (EPS * n * min(s[0] / s[-1], 1e4)) ** 2] = 0
            slack[tight], leftover[tight] = (parts**2).sum(axis=0), leftover @ parts

    # For a row that the data can fit exactly, both sums vanish with λ. Their ratio does not: λ cancels.
    exact = slack == 0
    residuals = np.empty((n, len(lams)))
    if not exact.all():
        for rows in blocks(n):
            above, below = (U[rows] * Uty) @ released, U[rows] ** 2 @ released
            above += leftover[rows, None]
            below += (slack[rows] + exact[rows])[:, None]  # exact rows are filled in below
            np.divide(above, below, out=residuals[rows])
    if exact.any():
        relative = (s / s[-1])[:, None] ** 2
        weights = 1 / (1 + (relative - 1) / (1 + lams / s[-1] / s[-1]))  # 1 / (σ² + λ), rescaled to stay finite
        residuals[exact] = (U[exact] * Uty) @ weights / (U[exact] ** 2 @ weights)
    return residuals


def blocks(n: int) -> Iterator[slice]:
    return (slice(start, start + BLOCK) for start in range(0, n, BLOCK))
