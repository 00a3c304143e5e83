"""The lasso, solved exactly: its weights move in straight lines between a few values of λ."""

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array, as_data, as_lam


class LassoPath:
    """Minimise  Σ(yᵢ − wᵀxᵢ)² + λΣ|wⱼ|  for every λ, with no intercept. X must have independent columns.

    `knots` are the rising values of λ, from 0, at which a weight reaches or leaves zero, and `corners`
    are the weights there.
    """

    def __init__(self, X: ArrayLike, y: ArrayLike) -> None:
        X, y = as_data(X, y)
        d = X.shape[1]
        if np.linalg.matrix_rank(X) < d:
            raise ValueError("the columns of X are not independent, so the lasso's answer need not be unique")

        lam = 2 * np.abs(X.T @ y).max()  # above this, every weight is zero
        signs = np.zeros(d)
        knots, corners = [lam], [np.zeros(d)]
        while lam > 0:
            # While the signs hold, w = start − λ·speed, and the data's pull 2Xᵀ(y − Xw) = pull + λ·drift.
            free = signs != 0
            inverse = np.linalg.pinv(X[:, free])
            start, speed = np.zeros(d), np.zeros(d)
            start[free], speed[free] = inverse @ y, inverse @ (inverse.T @ signs[free]) / 2
            pull, drift = 2 * X.T @ (y - X @ start), 2 * X.T @ (X @ speed)

            # As λ falls, a free weight may shrink to zero, or the pull on a held one may reach ±λ.
            side = np.sign(pull)
            nearing = np.where(
                free, signs * speed < -1e-12 * np.abs(speed).max(), (side * drift < 1 - 1e-12) & (side != 0)
            )
            events = np.divide(
                np.where(free, start, pull), np.where(free, speed, side - drift), out=np.zeros(d), where=nearing
            )
            events[events < 1e-13 * knots[0]] = 0
            j = np.minimum(events, lam).argmax()
            lam = min(events[j], lam)
            w = start - lam * speed
            if lam > 0:
                w[j], signs[j] = 0, 0 if free[j] else side[j]
            if lam < knots[-1]:
                knots.append(lam)
                corners.append(w)
        self.knots: Array = np.array(knots[::-1])
        self.corners: Array = np.array(corners[::-1])

    def weights(self, lam: ArrayLike) -> Array:
        """The weights at one λ, or one row of them for each of an array of λ."""
        lam = as_lam(lam)
        return np.stack([np.interp(lam, self.knots, column) for column in self.corners.T], axis=-1)

    @staticmethod
    def size(w: ArrayLike) -> Array:
        """Σ|wⱼ|: what the lasso charges λ for."""
        return np.abs(np.asarray(w, dtype=float)).sum(axis=-1)
