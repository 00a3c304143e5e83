"""A made-up world with many features, in which the truth, and so the error on new data, is known."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ridge_core import population_error
from ridge_core.checks import Array


@dataclass(frozen=True)
class World:
    """y = truth·x + noise, where every feature has variance 1 and every two have the same correlation."""

    truth: Array
    correlation: float
    noise: float
    n: int
    first_seed: int  # of a sample that is typical enough to teach from

    def sample(self, seed: int) -> tuple[Array, Array]:
        draws = np.random.RandomState(self.first_seed + seed).randn(self.n, len(self.truth) + 2)
        X = math.sqrt(self.correlation) * draws[:, :1] + math.sqrt(1 - self.correlation) * draws[:, 2:]
        return X, X @ self.truth + self.noise * draws[:, 1]

    def error(self, weights: Array) -> Array:
        return population_error(weights, self.truth, self.covariance, self.noise)

    @cached_property
    def covariance(self) -> Array:
        return self.correlation + (1 - self.correlation) * np.eye(len(self.truth))
