"""Ridge regression: factorise the data once, then solve for any λ at the price of a matrix product."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ridge_core.bowl import Bowl
from ridge_core.checks import Array, as_data, as_lam, as_rows
from ridge_core.columns import centre, lengths
from ridge_core.factorise import factorise


@dataclass(frozen=True)
class Solution:
    """A fit in the data's own units. For an array of λ, every field has one leading entry per λ."""

    lam: Array
    weights: Array
    intercept: Array
    unique: NDArray[np.bool_]  # False at λ = 0 on singular data, where `weights` is the shortest best fit

    def predict(self, X: ArrayLike) -> Array:
        """Predictions for the rows of X: shape (rows,), or (λs, rows)."""
        X = as_rows(X, self.weights.shape[-1], "X")
        return ((self.weights @ X.T).T + self.intercept).T

    def error(self, X: ArrayLike, y: ArrayLike) -> Array:
        """The mean squared error of the predictions on X and y."""
        X, y = as_data(X, y)
        return np.mean((y - self.predict(X)) ** 2, axis=-1)


class RidgeProblem:
    """Minimise  J(w, b) = Σ(yᵢ − b − wᵀxᵢ)² + λ‖w‖².

    intercept:    fit b, free of charge. Otherwise b = 0.
    standardize:  charge each weight per standard deviation (ddof = 0) of its column.
    loss:         "sum" as above, or "mean" for the mean squared error + λ‖w‖².

    Weights go in and come out in the data's own units. The spectrum and the bowls belong to the matrix that
    is fitted, Z = (X − x_mean) / scale.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        intercept: bool = True,
        standardize: bool = False,
        loss: Literal["sum", "mean"] = "sum",
    ) -> None:
        if loss not in ("sum", "mean"):
            raise ValueError(f'loss must be "sum" or "mean", got {loss!r}')
        X, y = as_data(X, y)
        self.n, self.d = X.shape
        self.intercept, self.standardize = intercept, standardize
        self.divisor = self.n if loss == "mean" else 1  # of the squared residuals

        self.x_mean, self.y_mean, self.scale = np.zeros(self.d), 0.0, np.ones(self.d)
        if intercept or standardize:
            centred, mean, spread = centre(X)
        if intercept:
            self.Z, size = centred, spread * self.n**0.5
            self.x_mean, self.y_mean = mean, float(y.mean())
        else:
            self.Z, size = X.copy(), lengths(X)
        if standardize:
            self.scale = np.where(spread > 0, spread, 1)
            self.Z /= self.scale
        self.target = y - self.y_mean

        self._factors = factorise(self.Z, self.target, size / self.scale)
        self.rank = min(len(self._factors.s), self.n - bool(intercept))  # centring uses up one direction
        self.s, self.Uty = self._factors.s[: self.rank], self._factors.Uty[: self.rank]

    # ---- Fitting

    def solve(self, lam: ArrayLike) -> Solution:
        """The best weights for one λ, or for each of an array of them. λ may be 0 or infinite."""
        lam = as_lam(lam)
        weights = (self._gains(lam) * self.Uty) @ self.Vt / self.scale
        return Solution(lam, weights, self.y_mean - weights @ self.x_mean, (lam > 0) | (self.rank == self.d))

    def keeping(self, shares: ArrayLike) -> Array:
        """The weights that keep these shares of OLS along the d eigenvectors. Ridge's are its shrink factors."""
        return (as_rows(shares, self.d, "shares")[..., : self.rank] * self.Uty / self.s) @ self.Vt / self.scale

    def lam_for_length(self, length: float) -> float:
        """The λ whose answer is the best fit with ‖w‖ ≤ length: 0 if OLS is that short, and ∞ for a length of 0."""
        if not length >= 0:
            raise ValueError(f"length must be 0 or more, got {length!r}")
        lam = 0.0
        for _ in range(100):  # Newton's method on 1/‖w‖, which is concave in λ, so it never overshoots
            w = self._gains(np.asarray(lam)) * self.Uty
            if (squared := w @ w) <= length**2 * (1 + 1e-13):
                break
            if length == 0:
                return np.inf
            lam += float((squared**0.5 / length - 1) * squared / (w**2 @ (1 / (self.s**2 / self.divisor + lam))))
        return lam

    def operator(self, lam: ArrayLike) -> Array:
        """The d×n matrix that turns any targets into their weights. It refits many samples in one product."""
        return (self.Vt.T / self.scale[:, None] * self._gains(as_lam(lam))[..., None, :]) @ self.U.T

    @cached_property
    def U(self) -> Array:
        """The left singular vectors of Z, as columns."""
        U = self._factors.U
        return self.Z @ (self.Vt.T / self.s) if U is None else U[:, : self.rank]

    @cached_property
    def Vt(self) -> Array:
        """The right singular vectors of Z, as rows."""
        Vt = self._factors.Vt
        return (self.U / self.s).T @ self.Z if Vt is None else Vt[: self.rank]

    def _gains(self, lam: Array) -> Array:
        """σ / (σ² + λ), written so that σ² cannot underflow."""
        with np.errstate(over="ignore"):
            return 1 / (self.s + self.divisor * lam[..., None] / self.s)

    # ---- The two terms of J, at one weight vector or a stack of them, with the best intercept for it

    def residuals(self, w: ArrayLike) -> Array:
        return self.target - self._fitted(w) @ self.Z.T

    def cost(self, w: ArrayLike) -> Array:
        """The data's term: the squared residuals, summed or averaged."""
        return (self.residuals(w) ** 2).sum(axis=-1) / self.divisor

    def absolute_cost(self, w: ArrayLike) -> Array:
        """The same with |r| in place of r²: what least absolute deviations minimises."""
        return np.abs(self.residuals(w)).sum(axis=-1) / self.divisor

    def length(self, w: ArrayLike) -> Array:
        """‖w‖, as the fee measures it."""
        return np.sqrt((self._fitted(w) ** 2).sum(axis=-1))

    def fee(self, w: ArrayLike, lam: ArrayLike) -> Array:
        """The penalty λ‖w‖². Zero weights pay nothing, even at λ = ∞."""
        squared = (self._fitted(w) ** 2).sum(axis=-1)
        return np.where(squared > 0, as_lam(lam), 0) * squared

    def cost_gradient(self, w: ArrayLike) -> Array:
        """−2Xᵀ(y − Xw). The data's pull is its negative."""
        return -2 * self.residuals(w) @ self.Z * self.scale / self.divisor

    def fee_gradient(self, w: ArrayLike, lam: ArrayLike) -> Array:
        """2λw. The fee's pull is its negative."""
        fitted = self._fitted(w)
        return 2 * np.where(fitted != 0, as_lam(lam)[..., None], 0) * fitted * self.scale

    def _fitted(self, w: ArrayLike) -> Array:
        return as_rows(w, self.d, "w") * self.scale

    # ---- The spectrum

    def gram(self, lam: float = 0) -> Array:
        """XᵀX + λI, for display."""
        return self.Z.T @ self.Z / self.divisor + np.diag(np.full(self.d, as_lam(lam)))

    def inverse(self, lam: float) -> Array:
        """(XᵀX + λI)⁻¹, for display. ValueError if there is none."""
        if not (eigenvalues := self.eigenvalues(lam))[-1]:
            raise ValueError("XᵀX is singular, so it has no inverse at λ = 0")
        return (self._axes.T / eigenvalues) @ self._axes

    def moments(self) -> Array:
        """Xᵀy, the right-hand side of (XᵀX + λI)w = Xᵀy, for display."""
        return self.target @ self.Z / self.divisor

    def eigenvalues(self, lam: ArrayLike = 0) -> Array:
        """All d eigenvalues σ² + λ of XᵀX + λI, largest first."""
        return self._padded(self.s**2 / self.divisor) + as_lam(lam)[..., None]

    def shrink_factors(self, lam: ArrayLike) -> Array:
        """σ² / (σ² + λ) along each of the d eigenvectors, and 0 where σ = 0."""
        return self._padded(self.s * self._gains(as_lam(lam)))

    def degrees_of_freedom(self, lam: ArrayLike) -> Array:
        """The sum of the shrink factors. The intercept is not counted."""
        return self.shrink_factors(lam).sum(axis=-1)

    def condition_number(self, lam: ArrayLike = 0) -> Array:
        """The largest eigenvalue of XᵀX + λI over the smallest: infinite when that is singular."""
        eigenvalues = self.eigenvalues()
        smallest = eigenvalues[-1] + as_lam(lam)
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            return np.where(smallest > 0, 1 + (eigenvalues[0] - eigenvalues[-1]) / smallest, np.inf)[()]

    def bowl(self, lam: float = 0) -> Bowl:
        """J as a surface over the weights. At λ = 0 it is the data's cost alone."""
        price = as_lam(lam)
        bottom = (self._gains(price) * self.Uty) @ self.Vt
        residuals, squared = self.target - self.Z @ bottom, bottom @ bottom
        floor = residuals @ residuals / self.divisor + (price * squared if squared else 0)
        return Bowl(bottom, self._axes, self._padded(self.s**2 / self.divisor) + price, float(floor))

    @cached_property
    def _axes(self) -> Array:
        """All d eigenvectors, as rows."""
        if self.rank == self.d:
            return self.Vt
        return np.vstack([self.Vt, np.linalg.qr(self.Vt.T, mode="complete")[0].T[self.rank :]])

    def _padded(self, values: Array) -> Array:
        if self.rank == self.d:
            return values
        return np.concatenate([values, np.zeros((*values.shape[:-1], self.d - self.rank))], axis=-1)
