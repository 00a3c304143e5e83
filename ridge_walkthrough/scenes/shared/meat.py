"""Real data: the light that samples of meat absorb at 100 wavelengths, and their fat."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem, cross_validate
from ridge_core.checks import Array
from ridge_walkthrough.paths import ASSETS
from ridge_walkthrough.scenes.kit import Slider
from ridge_walkthrough.scenes.kit.ahead import ahead

WAVELENGTHS = np.linspace(850, 1050, 100)  # nm
HIDDEN, MOST_ROWS = 43, 150
PRICE = Slider("lam", "Price λ", 0.001, role="fee", high=1000, scale="log", knee=1e-10)


@ahead
def samples() -> tuple[Array, Array]:
    """X and y."""
    table = np.loadtxt(ASSETS / "datasets" / "tecator.csv", delimiter=",", skiprows=1)
    return table[:, :-1], table[:, -1]


@ahead
def validated() -> tuple[Array, float]:
    """The cross-validation error at each of the price's stops, and the price with the least."""
    validation = cross_validate(*samples(), PRICE.stops, standardize=True)
    return validation.error, validation.best_lam


@dataclass(frozen=True)
class Split:
    problem: RidgeProblem
    X: Array  # the hidden samples
    y: Array


@lru_cache(160)
def split(seed: int, rows: int) -> Split:
    """The same samples are hidden however many rows are fitted."""
    X, y = samples()
    order = np.random.RandomState(seed).permutation(len(y))
    hidden, fitted = order[:HIDDEN], order[HIDDEN : HIDDEN + rows]
    return Split(RidgeProblem(X[fitted], y[fitted], standardize=True), X[hidden], y[hidden])
