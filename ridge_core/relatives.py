"""Ridge's relatives. Each keeps a share of the OLS answer along each eigenvector, as ridge does.

`RidgeProblem.keeping` turns such shares into weights.
"""

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array, as_counts, as_data, as_lam, as_positive
from ridge_core.problem import RidgeProblem


def component_shares(problem: RidgeProblem, components: ArrayLike) -> Array:
    """Principal components regression: 1 along that many of the steepest eigenvectors, and 0 along the rest."""
    kept = np.minimum(as_counts(components, "components"), problem.rank)
    return (np.arange(problem.d) < kept[..., None]).astype(float)


def descent_shares(problem: RidgeProblem, rate: float, steps: ArrayLike, lam: float = 0) -> Array:
    """Gradient descent from w = 0, after that many steps of w ← w − rate · ∇J.

    Each step multiplies the distance to the ridge answer by 1 − 2 · rate · (σ² + λ).
    """
    factors = 1 - 2 * as_positive(rate, "rate") * problem.eigenvalues(lam)
    with np.errstate(over="ignore"):
        remaining = np.where(problem.eigenvalues() > 0, factors, 0) ** as_counts(steps, "steps")[..., None]
    return problem.shrink_factors(lam) * (1 - remaining)


def greatest_rate(problem: RidgeProblem, lam: float = 0) -> float:
    """Descent settles at any rate under this one, and flies off at any rate over it."""
    steepest = float(problem.eigenvalues(lam)[0])
    return 1 / steepest if steepest else np.inf


def stopping_price(rate: float, steps: float) -> float:
    """The λ that stopping after these steps, with no fee, is like: the shares agree where the bowl is flattest."""
    return 1 / (2 * as_positive(rate, "rate") * steps) if as_counts(steps, "steps") else np.inf


def with_phantoms(X: ArrayLike, y: ArrayLike, lam: float) -> tuple[Array, Array]:
    """X over √λ·I, and y over zeros. With no intercept, OLS on these is ridge on X and y."""
    X, y = as_data(X, y)
    d = X.shape[1]
    return np.vstack([X, np.diag(np.full(d, np.sqrt(as_lam(lam))))]), np.concatenate([y, np.zeros(d)])
