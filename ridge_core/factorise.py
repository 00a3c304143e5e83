"""The singular value decomposition behind every fit. XᵀX is never formed: that would square the condition number."""

import numpy as np

from ridge_core.checks import Array

EPS = float(np.finfo(float).eps)
UNEVEN = 1e4  # columns whose sizes differ by more than this get the careful treatment


def factorise(Z: Array, y: Array) -> tuple[Array, Array, Array]:
    """Return s, Vt and Uᵀy of Z = U·diag(s)·Vt, less the directions that are only rounding error."""
    n, d = Z.shape
    tolerance = EPS * max(n, d)
    if n > 2 * d and Z.size > 500:
        R = triangle(np.column_stack([Z, y]))  # the same rotation of Z and y leaves the problem as it was
        Z, y = R[:d, :d], R[:d, d]

    size = np.abs(Z).max(axis=0)
    live = size > 0
    if live.any() and size.max() > UNEVEN * size[live].min():
        # Rank is judged with every column at one size, so that small units are not taken for rounding error.
        order = np.argsort(-size)[: live.sum()]
        Q, s, Vt = thin_svd(Z[:, order] / size[order], tolerance)
        U, s, Vt_ordered = graded_svd(s[:, None] * Vt * size[order])
        Vt = np.zeros((len(s), d))
        Vt[:, order] = Vt_ordered
        return s, Vt, y @ Q @ U

    U, s, Vt = thin_svd(Z, tolerance)
    return s, Vt * live, y @ U


def triangle(A: Array) -> Array:
    """R of the QR decomposition, taken in blocks of rows that fit the processor's cache."""
    rows = max(512, 8 * A.shape[1])
    while len(A) > 2 * rows:
        A = np.vstack([np.linalg.qr(A[start : start + rows], mode="r") for start in range(0, len(A), rows)])
    return np.asarray(np.linalg.qr(A, mode="r"))


def thin_svd(A: Array, tolerance: float) -> tuple[Array, Array, Array]:
    """The SVD without singular values below `tolerance` times the largest."""
    if A.shape[0] < A.shape[1]:  # LAPACK is quicker on the tall transpose
        V, s, Ut = thin_svd(A.T, tolerance)
        return Ut.T, s, V.T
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
