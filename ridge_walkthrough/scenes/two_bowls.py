"""Add the fee to the cost: the bottom of the total slides toward zero, and stops jumping about."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ridge_core import Bowl, RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import CAMERA, Axis, Choice, Frame, Panel, Readout, Scene, Solid, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.one_weight import DOTS, dot_plane, named_line, read_dots
from ridge_walkthrough.scenes.price import LAM, price_notice
from ridge_walkthrough.scenes.two_weights import (
    FOLDED_DATA,
    TRUTH,
    cloud,
    data_bowl,
    ols_text,
    read_twins,
    scatter,
    scatter_text,
    trench_notice,
    weight_plane,
)

REACH = 6


def draw(state: State) -> Frame:
    frame = one_weight(state) if state["show"] == "one" else two_weights(state)
    low = 0.5 if state["show"] == "one" else 0.02
    frame.notice = frame.notice or price_notice(
        state["lam"], low, 300, "the fee is too small to move the answer visibly", "the fee drowns out the data"
    )
    return frame


def one_weight(state: State) -> Frame:
    dots, lam = read_dots(state["dots"]), state["lam"]
    problem = dots.problem
    (w,), lowest = problem.solve(lam).weights, problem.bowl(lam).floor
    slopes, at_zero = frame_slopes(dots.best), max(float(problem.cost([0])), 0.1)
    cost, fee = problem.cost(slopes[:, None]), problem.fee(slopes[:, None], lam)

    bowls = Panel(
        "Cost, fee and their total",
        Axis("slope w", slopes[0], slopes[-1]),
        Axis("height", -0.16 * at_zero, 1.8 * at_zero),
    )
    bowls.line(slopes, cost, "data", "cost")
    bowls.line(slopes, fee, "fee", "fee", dash="dash")
    bowls.line(slopes, cost + fee, "model", "total", width=3.5)
    bowls.point((w, lowest), "model", "lowest total: ridge", "s", size=14)
    bowls.point((dots.best, problem.cost([dots.best])), "data", "lowest cost: OLS", "s", symbol="diamond")
    bowls.point((0, 0), "fee", "lowest fee: 0", "s", symbol="square", size=10)

    fit = dot_plane("The line that each one picks")
    named_line(fit, w, "model", "ridge", 2.9, "se")
    named_line(fit, dots.best, "ref", "OLS", 3.6, "nw", dash="dash")
    fit.dots(dots.x, dots.y, "data", "dots", size=12)

    kept = float(problem.shrink_factors(lam)[0])
    return Frame(
        [bowls, fit],
        total(problem, [w], lam, lowest),
        [
            Readout("OLS slope", num(dots.best), "ref"),
            Readout("Ridge slope", num(w), "model"),
            Readout("Share kept", f"{kept:.0%}", "model"),
        ],
        f"At λ = {sig(lam)} the total is lowest at slope {num(w)}, "
        f"which is {kept:.0%} of the OLS slope {num(dots.best)}.",
        {"w": w, "best": dots.best, "kept": kept},
        notice=dots.notice(),
    )


@lru_cache(64)
def frame_slopes(best: float) -> Array:
    """Slopes that take in both 0 and the best fit, with 0 among them so that a steep fee keeps its tip."""
    unit = max(abs(best), 0.2) / 30
    return unit * (np.linspace(-24, 60, 85) if best >= 0 else np.linspace(-60, 24, 85))


def two_weights(state: State) -> Frame:
    data, lam = read_twins(state), state["lam"]
    bowl, loose, tamed = data.problem.bowl(lam), data.ols_cloud, data.cloud(lam)
    w, ols = bowl.bottom, data.bowl.bottom

    after = weight_plane("With the fee: the total, from above", (-REACH, REACH), (-REACH, REACH))
    after.ellipses(bowl, bowl.steepness[0] * (0.54 * np.arange(1, 4)) ** 2, "model", "total", width=1.25, opacity=0.4)
    if state["show"] == "3d":
        cloud(after, loose, "ref", "OLS, other samples")
    after.point(w, "model", "ridge, this sample", "sw")
    cloud(after, tamed, "model", "ridge, other samples")
    after.point(TRUTH, "ink", "truth", "e", symbol="x", size=9)

    if state["show"] == "3d":
        solid = Solid("The three bowls (drag to turn)", state, REACH, top=data.bowl.floor + 16 * state["n"])
        solid.bowl(data.bowl, "data", "cost", faint=True)
        solid.bowl(Bowl.of_fee(lam), "fee", "fee", faint=True)
        solid.bowl(bowl, "model", "total")
        solid.ball(w, bowl.floor, "model", "lowest total", "e")
        solid.ball(ols, data.bowl.floor, "data", "lowest cost", "se")
        solid.ball((0, 0), 0, "fee", "lowest fee", "sw")
        before = solid.panel
    else:
        before = weight_plane("Without the fee: the trench", (-REACH, REACH), (-REACH, REACH))
        data_bowl(before, data.bowl, label="OLS, this sample")
        cloud(before, loose, "ref", "OLS, other samples")
        before.point(TRUTH, "ink", "truth", "ne", symbol="x")

    wide, narrow = scatter(loose), scatter(tamed)
    return Frame(
        [before, after],
        total(data.problem, w, lam, bowl.floor),
        [
            Readout("OLS weights", ols_text(data.bowl), "ref"),
            Readout("Ridge weights", pair(w), "model"),
            Readout("Scatter of OLS", scatter_text(data.bowl, wide), "ref"),
            Readout("Scatter of ridge", num(narrow), "model"),
        ],
        f"At λ = {sig(lam)} ridge gives {pair(w)} where OLS gives {ols_text(data.bowl)}. Across samples, OLS answers "
        f"scatter by {scatter_text(data.bowl, wide)} and ridge answers by {num(narrow)}.",
        {"w1": w[0], "w2": w[1], "ols_scatter": wide, "ridge_scatter": narrow},
        notice=trench_notice(state),
    )


def total(problem: RidgeProblem, w: Array | list[float], lam: float, lowest: float) -> str:
    cost, length = float(problem.cost(w)), float(problem.length(w))
    return equation(
        term("model", "J", "total"),
        f"{term('data', 'Σr²', 'cost')} + {term('fee', 'λ‖w‖²', 'fee')}",
        f"{term('data', num(cost))} + {term('fee', f'{sig(lam)} × {num(length)}²')}",
        term("model", num(lowest), "at its lowest"),
    )


SCENE = Scene(
    "two-bowls",
    [
        LAM,
        Choice("show", "Show", "one", options={"one": "One weight", "two": "Two weights", "3d": "Two, in 3D"}),
        *(replace(control, when={"show": ("two", "3d")}) for control in FOLDED_DATA),
        *CAMERA,
        DOTS,
    ],
    draw,
)
