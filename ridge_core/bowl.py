"""A quadratic bowl over the weights, described by its own axes, so that its level sets are exact."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array


@dataclass(frozen=True)
class Bowl:
    """height(w) = floor + Σₖ steepnessₖ · (axisₖ · (w − bottom))²"""

    bottom: Array
    axes: Array  # orthonormal rows: the eigenvectors, steepest first
    steepness: Array  # the eigenvalues
    floor: float = 0.0

    @classmethod
    def of_fee(cls, lam: float, d: int = 2) -> "Bowl":
        """λ‖w‖²: round, with its bottom at the origin."""
        return cls(np.zeros(d), np.eye(d), np.full(d, float(lam)))

    def height(self, w: ArrayLike) -> Array:
        return self.floor + self.rise(w)

    def rise(self, w: ArrayLike) -> Array:
        """The height above the floor."""
        return ((np.asarray(w) - self.bottom) @ self.axes.T) ** 2 @ self.steepness

    def gradient(self, w: ArrayLike) -> Array:
        return 2 * ((np.asarray(w) - self.bottom) @ self.axes.T * self.steepness) @ self.axes

    def step_downhill(self, w: ArrayLike, pace: float = 0.5) -> Array:
        """One step of gradient descent. A pace of 1 would just reach the bottom along the steepest axis."""
        return np.asarray(w) - pace * self.gradient(w) / (2 * self.steepness[0])

    def level_sets(self, rises: ArrayLike, reach: float = np.inf, points: int = 33) -> Array:
        """The ellipses at these heights above the floor of a two-weight bowl, each as two facing halves.

        The shape is (rises, 2, points, 2). The halves end `reach` from the origin along the gentle axis, so
        a very long ellipse keeps its detail where it is seen, and a singular one is two parallel lines.
        """
        steep, gentle = self.steepness.tolist() if len(self.steepness) == 2 else (0, 0)
        if steep == 0 or (gentle == 0 and reach == np.inf):
            raise ValueError("level sets need two weights, a bowl that is not flat, and a reach if it is singular")
        rises = np.asarray(rises, dtype=float).reshape(-1, 1)
        half = np.sqrt(rises / gentle) if gentle > 0 else np.full(rises.shape, np.inf)
        middle = float(self.bottom @ self.axes[1])
        start, end = (np.maximum(-half, np.minimum(half, edge - middle)) for edge in (-reach, reach))
        along = start + (end - start) * eased(points)
        across = np.sqrt(np.maximum(rises - gentle * along**2, 0) / steep)
        own = np.empty((len(rises), 2, points, 2))  # on the bowl's own axes
        own[:, 0, :, 0], own[:, 1, :, 0], own[..., 1] = across, -across, along[:, None]
        return (own.reshape(-1, 2) @ self.axes + self.bottom).reshape(own.shape)


@lru_cache
def eased(points: int) -> Array:
    """From 0 to 1, in steps that are short near both ends, where an ellipse turns sharply."""
    return np.sin(np.linspace(0, np.pi / 2, points)) ** 2
