"""Exact errors on new data, for simulations in which the truth is known."""

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array, as_data
from ridge_core.problem import RidgeProblem


def bias_variance(
    problem: RidgeProblem, lams: ArrayLike, X_new: ArrayLike, truth_new: ArrayLike, noise: float
) -> tuple[Array, Array]:
    """Squared bias and variance of the predictions, averaged over the rows of X_new, per λ.

    `problem` holds the true, noiseless targets. A sample adds independent noise of standard deviation
    `noise` to them, with X fixed. A fit is linear in its targets, so the average fit is the fit to the truth.
    """
    X_new, truth_new = as_data(X_new, truth_new)
    squared_bias = problem.solve(lams).error(X_new, truth_new)
    exposure = np.mean(((X_new - problem.x_mean) / problem.scale @ problem.Vt.T) ** 2, axis=0)
    gains = problem.shrink_factors(lams)[..., : problem.rank] / problem.s
    return squared_bias, noise**2 * (gains**2 @ exposure + problem.intercept / problem.n)


def population_error(weights: ArrayLike, true_weights: ArrayLike, covariance: ArrayLike, noise: float) -> Array:
    """The mean squared error of ŷ = wᵀx on endless new examples, whose x has mean 0 and this covariance."""
    miss = np.asarray(weights) - np.asarray(true_weights)
    return noise**2 + (miss @ np.asarray(covariance) * miss).sum(axis=-1)
