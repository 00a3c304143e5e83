"""Ridge as belief: a Gaussian prior on the weights and Gaussian noise give a Gaussian posterior."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array, as_positive, as_rows
from ridge_core.problem import RidgeProblem


class Posterior:
    """Belief about w in y = Xw + noise, when each weight was believed to be 0, give or take `spread`.

    `noise` and `spread` are standard deviations. The mean and peak is ridge at λ = noise² / spread², and the
    covariance is noise² (XᵀX + λI)⁻¹.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike, noise: float, spread: float) -> None:
        self.noise = as_positive(noise, "noise")
        self.lam = (self.noise / as_positive(spread, "spread")) ** 2
        self.problem = RidgeProblem(X, y, intercept=False)
        self.bowl = self.problem.bowl(self.lam)
        self.mean = self.bowl.bottom
        self._root = self.noise / np.sqrt(self.bowl.steepness)[:, None] * self.bowl.axes
        self.covariance = self._root.T @ self._root

    def draws(self, normal: ArrayLike) -> Array:
        """Weights drawn from it, one for each row of independent standard normal numbers."""
        return self.mean + as_rows(normal, len(self.mean), "normal") @ self._root

    def rise(self, share: float) -> float:
        """With two weights: the height above the bowl's floor of the ellipse that holds this share of the belief."""
        if len(self.mean) != 2 or not 0 <= share < 1:
            raise ValueError("an ellipse needs two weights, and a share from 0 to just under 1")
        return -2 * self.noise**2 * math.log1p(-share)
