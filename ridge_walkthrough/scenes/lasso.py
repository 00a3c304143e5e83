"""Ridge's circle and the lasso's diamond, on the same ellipses."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ridge_core import LassoPath
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Readout, Scene, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.price import LAM, LAM_POSITIONS, LAMS, price_notice
from ridge_walkthrough.scenes.summary import path
from ridge_walkthrough.scenes.two_weights import MILD_RHO, OLS_POINT, N, aimed_at, weight_plane

DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


@lru_cache(64)
def lasso_path(ols: tuple[float, float], rho: float) -> tuple[LassoPath, Array, Array]:
    """The path, and the places along λ's axis and the weights from which to draw it, corners included."""
    data = aimed_at(ols, rho, N.default)
    lasso = LassoPath(data.X, data.problem.target)
    lams = np.sort(np.concatenate([LAMS, lasso.knots]))
    return lasso, LAM.position(lams), lasso.weights(lams)


def draw(state: State) -> Frame:
    ols, rho, lam = state["ols"], state["rho"], state["lam"]
    data, ridge_path = aimed_at(ols, rho, N.default), path(ols, rho, N.default)
    lasso, positions, lasso_weights = lasso_path(ols, rho)
    by_ridge, by_lasso = data.problem.solve(lam).weights, lasso.weights(lam)
    size = float(lasso.size(by_lasso))

    plane = weight_plane("A circle and a diamond", (-2.8, 5.4), (-2.8, 3.4), size=1.45)
    plane.circles(math.hypot(*by_ridge), "fee", "circle", fill=0.07, width=2)
    plane.curves(size * DIAMOND, "fee", "diamond", fill=0.07, width=2, dash="dash")
    for w, trail, name, dash, symbol in [
        (by_ridge, ridge_path, "ridge", "solid", "circle"),
        (by_lasso, lasso.corners, "lasso", "dash", "diamond"),
    ]:
        plane.ellipses(data.bowl, data.bowl.rise(w), "data", f"{name} ellipse", width=1.75, dash=dash)
        plane.curves(trail, "model", f"{name} path", width=2, dash="dot")
        plane.point(w, "model", name, "n" if name == "ridge" else "se", symbol=symbol, size=14)
    plane.point(ols, "ref", "OLS", "ne", symbol="diamond")
    plane.point_handle(ols, f"The OLS point {pair(ols, 1)}", "ref", "ols")

    paths = Panel("Both paths (lasso dashed)", Axis.along(LAM), Axis("weight", -2.8, 5.4))
    for j, name in enumerate(["w₁", "w₂"]):
        paths.line(LAM_POSITIONS, ridge_path[:, j], f"c{j}", f"ridge {name}", width=2)
        paths.line(positions, lasso_weights[:, j], f"c{j}", f"lasso {name}", dash="dash")
        paths.label((0.02, ols[j]), name, f"c{j}", "ne", size=1.1)
    here = paths.scrubber(LAM, lam)
    paths.dots([here] * 4, [*by_ridge, *by_lasso], "model", "now", size=9)

    zeros = int(np.count_nonzero(by_lasso == 0))
    return Frame(
        [plane, paths],
        equation(term("fee", "λ(w₁² + w₂²)", "ridge’s fee"), term("fee", num(data.problem.fee(by_ridge, lam), 1)))
        + equation(
            term("fee", "λ(|w₁| + |w₂|)", "the lasso’s fee"),
            term("fee", f"{sig(lam)} × ({num(abs(by_lasso[0]))} + {num(abs(by_lasso[1]))})"),
        ),
        [
            Readout("Ridge weights", pair(by_ridge), "model"),
            Readout("Lasso weights", pair(by_lasso), "model"),
            Readout("Held at exactly 0 by the lasso", str(zeros)),
        ],
        f"At λ = {sig(lam)} ridge gives {pair(by_ridge)} and the lasso {pair(by_lasso)}, with {zeros} at exactly zero.",
        {
            "ridge1": by_ridge[0],
            "ridge2": by_ridge[1],
            "lasso1": by_lasso[0],
            "lasso2": by_lasso[1],
            "corner": lasso.knots[min(1, len(lasso.knots) - 1)],
        },
        notice=price_notice(lam, 10, 400, "both answers are still close to OLS", "both answers are at or near zero"),
    )


# At a correlation of exactly ±1 the lasso has no single answer.
SCENE = Scene("lasso", [replace(LAM, default=60), replace(MILD_RHO, low=-0.99, high=0.99), OLS_POINT], draw)
