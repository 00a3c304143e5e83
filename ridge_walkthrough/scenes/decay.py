"""Gradient descent's steps over ridge's path: weight decay with the fee, and early stopping without it."""

import math

import numpy as np

from ridge_core import RidgeProblem, descent_shares, greatest_rate, stopping_price
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Points, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.shared.two_rows import PROBLEM, RISES, plane_with_path

BOWL = PROBLEM.bowl()
GONE = 100  # a weight this big has left the picture for good
POWERS = np.linspace(1, -2, 91)
EVERY_STEEPNESS = RidgeProblem(np.diag(10 ** (POWERS / 2)), np.ones(len(POWERS)), intercept=False)


def draw(state: State) -> Frame:
    steps, rate, lam, w = state["steps"], state["rate"], state["lam"], np.array(state["w"])
    trail = PROBLEM.keeping(descent_shares(PROBLEM, rate, np.arange(steps + 1), lam))
    like, limit = stopping_price(rate, steps), greatest_rate(PROBLEM, lam)
    price = lam or like  # of the ridge answer to compare with
    ridge, end = PROBLEM.solve(price).weights, trail[-1]
    decayed, pull = w - rate * PROBLEM.fee_gradient(w, lam), -rate * PROBLEM.cost_gradient(w)
    by_descent, by_ridge = descent_shares(EVERY_STEEPNESS, rate, steps, lam), EVERY_STEEPNESS.shrink_factors(price)
    where = pair(end) if np.abs(end).max() < GONE else "far off the map"

    def descent(panel: Panel) -> Panel:
        shown = trail[: 1 + np.count_nonzero(np.abs(trail).max(axis=1) < GONE)]
        panel.mark("trail").curves(shown, "model", "trail", width=1.5)
        panel.mark("trail").crowd(shown, "model", "footprints", size=6)
        panel.mark("trail").label((0, 0), "start", "model", "se")
        panel.mark("ridge").point(ridge, "ref", "ridge", "w", symbol="square", size=15)
        panel.mark("end").point(end, "model", f"step {steps}", "ne", size=12)
        return panel

    def one_step() -> Panel:
        panel = contoured()
        panel.mark("decay").arrow(w, decayed - w, "fee", "shrink")
        panel.mark("pull").arrow(decayed, pull, "data", "the data’s pull")
        panel.mark("w").point(w, "model", "w", "ne")
        panel.point_handle(w, f"The weights {pair(w, 1)}", "model", "w", magnet=ridge.round(3).tolist())
        return panel

    return Frame(
        {
            "plane": lambda: descent(contoured()),
            "wide": lambda: descent(contoured((-5.5, 3.5), (-1.5, 7))),
            "step": one_step,
            "shares": lambda: shares(by_descent, by_ridge),
        },
        ["plane", "shares"],
        equation(
            term("model", "next w"),
            f"{term('fee', num(1 - 2 * rate * lam, 3), '1 − 2ηλ')} × {term('model', 'w')} + "
            f"{term('ink', num(rate, 3), 'η')} × {term('data', 'the data’s pull')}",
        ),
        [Readout("Descent has reached", where, "model"), Readout(f"Ridge at λ = {sig(price)}", pair(ridge), "ref")],
        f"After {steps} steps with a stride of {sig(rate)}, descent is at {where}. Ridge at λ = {sig(price)} is at "
        f"{pair(ridge)}." + f" Any stride over {sig(limit)} flies off." * (rate > limit),
        {
            "end": end,
            "ridge": ridge,
            "from_ols": math.dist(end, BOWL.bottom),
            "from_ridge": math.dist(end, ridge),
            "like": like,
            "limit": limit,
            "factor": 1 - 2 * rate * lam,
            "slice": 2 * rate * lam,
            "moved": math.dist(w, decayed + pull),
            "gap": np.abs(by_descent - by_ridge).max(),
        },
    )


def contoured(*ranges: tuple[float, float]) -> Panel:
    panel = plane_with_path(*ranges)
    panel.mark("contours").ellipses(BOWL, RISES, "data", "cost", width=1, opacity=0.5, fill=0.04)
    return panel


def shares(by_descent: Array, by_ridge: Array) -> Panel:
    across = Axis.powers("a direction’s steepness σ²", -2, 1)
    panel = Panel("The share of OLS that is kept", across, Axis("share", -0.05, 1.15), size=0.8)
    shown, widest = np.clip(by_descent, -1, 2), int(np.abs(by_descent - by_ridge).argmax())
    panel.mark("ridge").line(POWERS, by_ridge, "ref", "ridge", dash="dash")
    panel.mark("trail").line(POWERS, shown, "model", "descent", width=3)
    gap = panel.mark("gap", explore=False)
    gap.sticks([POWERS[widest]], [by_ridge[widest]], [shown[widest]], "ink", "gap", width=3)
    for mark, role, curve, name in [("trail", "model", shown, "descent"), ("ridge", "ref", by_ridge, "ridge")]:
        half = int(np.abs(curve - 0.55).argmin())
        panel.mark(mark).label((POWERS[half], curve[half]), name, role, "nw" if mark == "trail" else "se")
    return panel


SCENE = Scene(
    "decay",
    [
        Slider("steps", "Steps", 20, role="model", high=200, scale="whole"),
        Slider("rate", "Stride η", 0.05, "How far each step goes, for a pull of 1.", low=0.01, high=0.45),
        Slider("lam", "Price λ", 0, role="fee", high=5),
        Points("w", "Weights", (-1.8, 1.4), extra=True, x=(-2.5, 1.2), y=(-0.3, 3.3)),
    ],
    draw,
)
