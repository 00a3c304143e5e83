"""Ridge's circle and the lasso's diamond, on the same ellipses."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ridge_core import Bowl, LassoPath
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Readout, Scene, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.shared.lam import LAM, LAM_POSITIONS, LAMS
from ridge_walkthrough.scenes.shared.twins import MILD_RHO, OLS_POINT, N, aimed_at, aimed_path, weight_plane

DIAMOND = np.array([[1, 0], [0, 1], [-1, 0], [0, -1], [1, 0]])


@lru_cache(64)
def lasso_path(ols: tuple[float, float], rho: float) -> tuple[LassoPath, Array, Array]:
    """The path, and the places along λ's axis and the weights from which to draw it, corners included."""
    problem = aimed_at(ols, rho, N.default)
    lasso = LassoPath(problem.Z, problem.target)
    lams = np.sort(np.concatenate([LAMS, lasso.knots]))
    return lasso, LAM.position(lams), lasso.weights(lams)


def draw(state: State) -> Frame:
    ols, rho, lam = state["ols"], state["rho"], state["lam"]
    problem, ridge_path = aimed_at(ols, rho, N.default), aimed_path(ols, rho, N.default)
    lasso, positions, lasso_weights = lasso_path(ols, rho)
    by_ridge, by_lasso, bowl = problem.solve(lam).weights, lasso.weights(lam), problem.bowl()
    corner = lasso.knots[min(1, len(lasso.knots) - 1)]

    def plane() -> Panel:
        panel = weight_plane("Two weights, from above", (-2.8, 5.4), (-2.8, 3.4), size=1.45)
        panel.mark("circle").circles(math.hypot(*by_ridge), "fee", "circle", fill=0.07, width=2)
        panel.mark("diamond").curves(lasso.size(by_lasso) * DIAMOND, "fee", "diamond", fill=0.07, width=2, dash="dash")
        for w, trail, name, dash, symbol in [
            (by_ridge, ridge_path, "ridge", "solid", "circle"),
            (by_lasso, lasso.corners, "lasso", "dash", "square"),
        ]:
            panel.mark(f"{name}-ellipse").ellipses(bowl, bowl.rise(w), "data", f"{name} ellipse", width=1.75, dash=dash)
            panel.mark("trails").curves(trail, "model", f"{name} path", width=2, dash="dot")
            panel.mark(name).point(w, "model", name, "n" if name == "ridge" else "se", symbol=symbol, size=13)
        panel.mark("ols").point(ols, "ref", "OLS", "ne", symbol="diamond")
        panel.point_handle(ols, f"The OLS point {pair(ols, 1)}", "ref", "ols")
        return panel

    def paths() -> Panel:
        panel = Panel("Paths (lasso dashed)", Axis.along(LAM), Axis("weight", -2.8, 5.4))
        for j, name in enumerate(["w₁", "w₂"]):
            panel.mark("ridge-paths").line(LAM_POSITIONS, ridge_path[:, j], f"c{2 * j}", f"ridge {name}", width=2)
            panel.mark("lasso-paths").line(positions, lasso_weights[:, j], f"c{2 * j}", f"lasso {name}", dash="dash")
            panel.label((0.02, ols[j]), name, f"c{2 * j}", "ne", size=1.1)
        panel.dots([panel.scrubber(LAM, lam)] * 4, [*by_ridge, *by_lasso], "model", "now", size=9)
        return panel

    zeros = int(np.count_nonzero(by_lasso == 0))
    return Frame(
        {"plane": plane, "paths": paths, "fees": fees},
        ["plane", "paths"],
        equation(term("fee", "λ(w₁² + w₂²)", "ridge’s fee"), term("fee", num(problem.fee(by_ridge, lam), 1)))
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
            "ridge": by_ridge,
            "lasso": by_lasso,
            "ols_fee": lam * lasso.size(ols),
            "corner": corner,
            "past_corner": lam / corner - 1 if corner else 0,
        },
    )


def fees() -> Panel:
    """What one weight pays under each method, at a price of 1."""
    panel, w = (
        Panel("The fee on one weight", Axis("weight", -1.3, 1.3), Axis("fee", -0.15, 1.5)),
        np.linspace(-1.3, 1.3, 53),
    )
    panel.mark("square").line(w, Bowl.of_fee(1, 1).height(w[:, None]), "fee", "square", width=3)
    panel.mark("size").line(w, LassoPath.size(w[:, None]), "fee", "size", width=3, dash="dash")
    panel.mark("square").label((0.5, 0.25), "ridge: w²", "fee", "se")
    panel.mark("size").label((-0.5, 0.5), "lasso: |w|", "fee", "ne")
    return panel


# At a correlation of exactly ±1 the lasso has no single answer.
SCENE = Scene("lasso", [replace(LAM, default=60), replace(MILD_RHO, low=-0.99, high=0.99), OLS_POINT], draw)
