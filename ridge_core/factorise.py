"""The singular value decomposition behind every fit. XᵀX is never formed: that would square the condition number."""

from typing import NamedTuple

import numpy as np

from ridge_core.checks import Array

EPS = float(np.finfo(float).eps)
UNEVEN = 1e4  # columns whose sizes differ by more than this get the careful treatment


class Factors(NamedTuple):
    """Z = U·diag(s)·Vt. After a QR, the factor on Z's long side is None: it is dear, and often not needed."""

    U: Array | None
    s: Array
    Vt: Array | None
    Uty: Array


def factorise(Z: Array, y: Array) -> Factors:
    """The SVD of Z, less the directions that are only rounding error."""
    n, d = Z.shape
    tolerance = EPS * max(n, d)
    if n > 2 * d and Z.size > 500:
        R = triangle(Z, y)  # the same rotation of Z and y leaves the problem as it was
        Z, y = R[:d, :d], R[:d, d]

    size = np.maximum(Z.max(axis=0), -Z.min(axis=0))
    live = size > 0
    if live.any() and size.max() > UNEVEN * size[live].min():
        # Rank is judged with every column at one size, so that small units are not taken for rounding error.
        order = np.argsort(-size)[: live.sum()]
        Q, s, Vt = thin_svd(Z[:, order] / size[order], tolerance)
        U, s, Vt_ordered = graded_svd(s[:, None] * Vt * size[order])
        Vt = np.zeros((len(s), d))
        Vt[:, order] = Vt_ordered
        return Factors(Q @ U if len(Z) == n else None, s, Vt, y @ Q @ U)

    if d > 1.5 * n:
        U, s, _ = thin_svd(triangle(Z.T).T, tolerance)
        return Factors(U, s, None, y @ U)
    U, s, Vt = thin_svd(Z, tolerance)
    return Factors(U if len(Z) == n else None, s, Vt * live, y @ U)


def triangle(*columns: Array) -> Array:
    """R of the QR decomposition of these columns side by side, taken in blocks of rows that fit the cache."""
    n, width = columns[0].shape
    rows = 8192 // width if width < 56 else 8 * width  # OpenBLAS spends more on threads than it gains, above 8192
    blocks = (np.column_stack([each[start : start + rows] for each in columns]) for start in range(0, n, rows))
    stacked = np.vstack([np.linalg.qr(block, mode="r") for block in blocks])
    return stacked if n <= rows else triangle(stacked)


def thin_svd(A: Array, tolerance: float) -> tuple[Array, Array, Array]:
    """The SVD without singular values below `tolerance` times the largest."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    rank = np.count_nonzero(s > tolerance * s[0])
    return U[:, :rank], s[:rank], Vt[:rank]


def graded_svd(A: Array) -> tuple[Array, Array, Array]:
    """The SVD of a matrix with independent rows and columns of very different sizes, largest first.

    LAPACK is accurate only relative to the largest singular value. So keep the large ones, clear them
    out of the matrix, and decompose what is left at its own scale.
    """
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    large = np.count_nonzero(s * UNEVEN >= s[0])
    if large == len(s):
        return U, s, Vt
    U1, s1, V1t, U2 = U[:, :large], s[:large], Vt[:large], U[:, large:]
    # With many more columns than rows the SVD's own small directions may miss the small columns: keep them all.
    V2t = np.linalg.qr(V1t.T, mode="complete")[0][:, large:].T if len(A) < A.shape[1] else Vt[large:]
    for _ in range(3):
        V2t = V2t - (V2t @ A.T @ U1 / s1) @ V1t
    P, s2, Wt = graded_svd(U2.T @ (A @ V2t.T))
    return np.hstack([U1, U2 @ P]), np.concatenate([s1, s2]), np.vstack([V1t, Wt @ V2t])
