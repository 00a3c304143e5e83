"""The mean, spread and length of each column, and the one test of whether it is constant."""

import numpy as np

from ridge_core.checks import Array
from ridge_core.factorise import EPS


def centre(X: Array) -> tuple[Array, Array, Array]:
    """X less its column means, those means, and the standard deviations. A constant column becomes exactly 0."""
    centred = X - X[0]  # exact for nearby values, so a large offset leaves no rounding error behind
    shift = np.ones(len(X)) @ centred / len(X)
    centred -= shift
    mean, spread = X[0] + shift, lengths(centred) / len(X) ** 0.5
    constant = spread <= 2 * EPS * np.abs(mean)  # 0.3 beside 0.1 + 0.2
    centred[:, constant] = spread[constant] = 0
    return centred, mean, spread


def is_constant(values: Array) -> bool:
    """Whether these finite values differ by no more than rounding, which standardising would blow up."""
    scaled = np.ldexp(values, -np.frexp(np.abs(values).max())[1])  # exactly, and so that no sum can overflow
    return not centre(scaled[:, None])[2][0]


def lengths(A: Array) -> Array:
    """The length of each column, even where its square is too large or too small for a float."""
    found = np.sqrt(np.einsum("ij,ij->j", A, A))
    if (extreme := (found < 1e-140) | (found > 1e140)).any():
        found[extreme] = np.hypot.reduce(np.abs(A[:, extreme]))
    return found
