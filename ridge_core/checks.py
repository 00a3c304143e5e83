"""Turn what callers pass into float arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def as_floats(values: ArrayLike, name: str) -> Array:
    try:
        if np.iscomplexobj(values):
            raise TypeError("it holds complex numbers")
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be an array of real numbers: {error}") from None


def as_finite(values: ArrayLike, name: str) -> Array:
    array = as_floats(values, name)
    flat = array.ravel("K")
    if not np.isfinite(np.vdot(flat, flat)) and not np.isfinite(flat).all():  # the first test is the quicker
        index = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist()
        what = "NaN" if np.isnan(np.atleast_1d(array)[*index]) else "an infinite value"
        raise ValueError(f"{name} contains {what} at index {index}")
    return array


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    X, y = as_finite(X, "X"), as_finite(y, "y")
    if X.ndim != 2:
        raise ValueError(f"X must be 2-dimensional, one row per example, but has shape {X.shape}")
    if y.shape != (len(X),):
        raise ValueError(f"X has {len(X)} rows, so y must have shape ({len(X)},), but has shape {y.shape}")
    if X.size == 0:
        raise ValueError(f"X is empty: it needs at least one row and one column, but has shape {X.shape}")
    return X, y


def as_rows(values: ArrayLike, d: int, name: str) -> Array:
    """One row of d numbers, or a stack of them."""
    array = as_finite(values, name)
    if array.shape[-1:] != (d,):
        raise ValueError(f"{name} must have {d} columns, one per feature, but has shape {array.shape}")
    return array


def as_lam(lam: ArrayLike) -> Array:
    if isinstance(lam, int | float) and lam >= 0:  # the usual case, many times in every frame
        return np.array(lam, dtype=float)
    lam = as_floats(lam, "λ (lam)")
    if lam.ndim > 1:
        raise ValueError(f"λ (lam) must be one number or a 1-dimensional array, but has shape {lam.shape}")
    if not (lam >= 0).all():
        raise ValueError("λ (lam) is NaN" if np.isnan(lam).any() else f"λ (lam) must not be negative, got {lam.min()}")
    return lam


def as_positive(value: float, name: str) -> float:
    number = as_finite(value, name)
    if number.ndim or number <= 0:
        raise ValueError(f"{name} must be one number above 0, got {value!r}")
    return float(number)


def as_counts(values: ArrayLike, name: str) -> Array:
    counts = as_finite(values, name)
    if ((counts < 0) | (counts % 1 != 0)).any():
        raise ValueError(f"{name} must be whole and not negative, got {values!r}")
    return counts
