"""The singular value decomposition behind every fit.

The quick way to it, through XᵀX, squares the condition number. So its answer is kept only if it passes a test.
"""

from typing import NamedTuple

import numpy as np

from ridge_core.checks import Array

EPS = float(np.finfo(float).eps)
UNEVEN = 1e4  # columns whose sizes differ by more than this get the careful treatment
SMALL = 5_000  # cells, up to which the quick way saves nothing
TRUSTED = 5e-11  # the most error that the quick way may show in its test


class Factors(NamedTuple):
    """Z = U·diag(s)·Vt. The factor on Z's long side may be None: it is dear, and often not needed."""

    U: Array | None
    s: Array
    Vt: Array | None
    Uty: Array


def factorise(Z: Array, y: Array, size: Array) -> Factors:
    """The SVD of Z, less the directions that are only rounding error. `size` is the length of each column."""
    n, d = Z.shape
    tolerance = EPS * max(n, d)
    live = size > 0
    uneven = live.any() and size.max() / UNEVEN > size[live].min()
    if Z.size > SMALL and not uneven and 1e-100 < size.max() < 1e100 and (quick := gram_svd(Z if n >= d else Z.T)):
        s, axes = quick
        if n < d:
            return Factors(axes.T, s, None, axes @ y)
        Uty = axes @ (y @ Z) / s
        misses = y - Z @ (Uty / s @ axes)  # fitting these too takes out the rounding error of Zᵀy
        return Factors(None, s, axes * live, Uty + axes @ (misses @ Z) / s)

    if n > 2 * d and Z.size > 500:
        R = triangle(Z, y)  # the same rotation of Z and y leaves the problem as it was
        Z, y = R[:d, :d], R[:d, d]

    if uneven:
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


def gram_svd(A: Array) -> tuple[Array, Array] | None:
    """s and Vt of a tall matrix, from the eigenvectors of AᵀA. None if a fit from them could be off by 1e-10.

    They are exact if U = A·V / s has orthonormal columns, and F = UᵀU − I bounds the error of the weights at every λ,
    relative to those of OLS. For random normal a and b, aᵀFb is about as large as all of F (its Frobenius norm), so a
    few such probes measure F in one pass over A.
    """
    values, vectors = np.linalg.eigh(A.T @ A)
    rank = np.count_nonzero(values > 1e-9 * values[-1])
    s, Vt = np.sqrt(values[::-1][:rank]), vectors.T[::-1].copy()
    probes = np.random.default_rng(0).standard_normal((6, rank))
    images = (A @ np.vstack([probes / s @ Vt[:rank], Vt[rank:]]).T).T
    error = images[:6] @ images[:6].T - probes @ probes.T
    rest_is_rounding = (np.linalg.norm(images[6:], axis=1) <= EPS * len(A) * s[0]).all()  # as with twin columns
    return (s, Vt[:rank]) if rest_is_rounding and np.sqrt(np.mean(error**2)) <= TRUSTED else None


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
