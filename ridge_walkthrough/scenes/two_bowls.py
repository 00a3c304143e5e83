"""Add the fee to the cost: the bottom of the total slides toward zero, and stops jumping about."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ridge_core import Bowl, RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import CAMERA, Axis, Choice, Frame, Panel, Readout, Scene, Solid, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.shared import twins
from ridge_walkthrough.scenes.shared.dots import DOTS, Dots, dot_plane, named_line, read_dots
from ridge_walkthrough.scenes.shared.lam import LAM
from ridge_walkthrough.scenes.shared.twins import FOLDED_DATA, TRUTH, Twins

REACH = 6


def draw(state: State) -> Frame:
    return one_weight(state) if state["show"] == "one" else two_weights(state)


def one_weight(state: State) -> Frame:
    dots, lam = read_dots(state["dots"]), state["lam"]
    total, kept = dots.problem.bowl(lam), float(dots.problem.shrink_factors(lam)[0])
    (w,) = total.bottom
    return Frame(
        {"bowls": lambda: parabolas(dots, lam, total), "fit": lambda: lines(dots, w)},
        ["bowls", "fit"],
        formula(dots.problem, total, lam),
        [
            Readout("OLS weight", num(dots.best), "ref"),
            Readout("Ridge weight", num(w), "model"),
            Readout("Share kept", f"{kept:.0%}", "model"),
        ],
        f"At λ = {sig(lam)} the total is lowest at the weight {num(w)}, which is {kept:.0%} of OLS’s {num(dots.best)}.",
        {"w": w, "best": dots.best, "kept": kept, "xx": dots.problem.gram()[0, 0], "xy": dots.problem.moments()[0]},
        notice=dots.notice,
    )


def parabolas(dots: Dots, lam: float, total: Bowl) -> Panel:
    problem, weights = dots.problem, weights_in_frame(dots.best)
    at_zero = max(float(problem.cost([0])), 0.1)
    cost, fee = problem.cost(weights[:, None]), problem.fee(weights[:, None], lam)
    across, up = Axis("weight w", weights[0], weights[-1]), Axis("amount to pay", -0.2 * at_zero, 1.8 * at_zero)
    panel = Panel("What each weight pays", across, up)
    panel.mark("cost").line(weights, cost, "data", "cost")
    panel.mark("fee").line(weights, fee, "fee", "fee", dash="dash")
    panel.mark("total").line(weights, cost + fee, "model", "total", width=3.5)
    panel.mark("total").point((total.bottom[0], total.floor), "model", "lowest total", "n", size=14)
    panel.mark("cost").point((dots.best, problem.cost([dots.best])), "data", "lowest cost", "se", symbol="diamond")
    panel.mark("fee").point((0, 0), "fee", "lowest fee", "s", symbol="square", size=10)
    return panel


@lru_cache(64)
def weights_in_frame(best: float) -> Array:
    """They take in both 0 and the best fit, with 0 among them so that a steep fee keeps its tip."""
    unit = max(abs(best), 0.2) / 30
    return unit * (np.linspace(-24, 60, 85) if best >= 0 else np.linspace(-60, 24, 85))


def lines(dots: Dots, w: float) -> Panel:
    panel = dot_plane("The line that is picked")
    named_line(panel.mark("ridge"), w, "model", "ridge", 3.1, "se")
    named_line(panel.mark("ols"), dots.best, "ref", "OLS", 3.8, "nw", dash="dash")
    panel.mark("dots").dots(dots.x, dots.y, "data", "dots", size=12)
    return panel


def two_weights(state: State) -> Frame:
    data, lam = twins.read_twins(state), state["lam"]
    total, tamed = data.problem.bowl(lam), data.cloud(lam)
    w, wide, narrow = total.bottom, twins.scatter(data.ols_cloud), twins.scatter(tamed)
    ols_text, wide_text = twins.ols_text(data.bowl), twins.scatter_text(data.bowl, wide)
    narrow_text = twins.scatter_text(total, narrow)
    return Frame(
        {
            "solid": lambda: in_3d(data, total, state),
            "before": lambda: without_the_fee(data),
            "after": lambda: with_the_fee(data, total, tamed, state["show"] == "3d"),
        },
        ["solid" if state["show"] == "3d" else "before", "after"],
        formula(data.problem, total, lam),
        [
            Readout("OLS weights", ols_text, "ref"),
            Readout("Ridge weights", twins.ols_text(total), "model"),
            Readout("Scatter of OLS", wide_text, "ref"),
            Readout("Scatter of ridge", narrow_text, "model"),
        ],
        f"At λ = {sig(lam)} ridge gives {pair(w)} where OLS gives {ols_text}. Across samples, OLS answers "
        f"scatter by {wide_text} and ridge answers by {narrow_text}.",
        {
            "ridge": w,
            "ols": data.bowl.bottom,
            "w1": w[0],
            "w2": w[1],
            "samples": twins.RESAMPLES,
            "ols_scatter": wide,
            "ridge_scatter": narrow,
            "off_truth": math.dist(tamed.mean(axis=1), TRUTH),
        },
        notice=twins.exact_twins(data.bowl),
    )


def in_3d(data: Twins, total: Bowl, state: State) -> Panel:
    solid = Solid("The trench, and the total", state, REACH, data.ceiling)
    solid.bowl(data.bowl, "data", "cost", glass=True)
    solid.bowl(total, "model", "total")
    solid.ball(total.bottom, total.floor, "model", "total", "lowest total", "sw")
    solid.ball(data.bowl.bottom, data.bowl.floor, "data", "cost", "lowest cost", "se")
    return solid.panel


def without_the_fee(data: Twins) -> Panel:
    panel = twins.weight_plane("The cost alone, from above", (-REACH, REACH), (-REACH, REACH))
    twins.data_bowl(panel, data.bowl)
    twins.cloud(panel.mark("loose"), data.ols_cloud, "ref", "OLS, other samples")
    panel.mark("truth").point(TRUTH, "ink", "truth", "ne", symbol="x")
    return panel


def with_the_fee(data: Twins, total: Bowl, tamed: Array, with_ols: bool) -> Panel:
    panel = twins.weight_plane("The total, from above", (-REACH, REACH), (-REACH, REACH))
    rises = total.steepness[0] * (0.54 * np.arange(1, 4)) ** 2
    panel.mark("total").ellipses(total, rises, "model", "total", width=1.25, opacity=0.4)
    if with_ols:
        twins.cloud(panel.mark("loose"), data.ols_cloud, "ref", "OLS, other samples")
    twins.cloud(panel.mark("tamed"), tamed, "model", "ridge, other samples", "w")
    panel.mark("ridge").point(total.bottom, "model", "ridge", "s")
    panel.mark("truth").point(TRUTH, "ink", "truth", "e", symbol="x", size=10)
    return panel


def formula(problem: RidgeProblem, total: Bowl, lam: float) -> str:
    cost, length = float(problem.cost(total.bottom)), float(problem.length(total.bottom))
    return equation(
        f"{term('data', num(cost), 'cost')} + {term('fee', f'{sig(lam)} × {num(length)}²', 'fee')}",
        term("model", num(total.floor), "lowest total"),
    )


SCENE = Scene(
    "two-bowls",
    [
        LAM,
        Choice("show", "Show", "one", options={"one": "One weight", "two": "Two weights", "3d": "Two, in 3D"}),
        *(replace(control, when={"show": ("two", "3d")}) for control in FOLDED_DATA),
        *CAMERA,
        replace(DOTS, when={"show": ("one",)}),
    ],
    draw,
)
