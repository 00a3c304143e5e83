"""Ridge on the single dot x = 1, y = 2, small enough to do by hand, with the summed and with the mean error."""

from functools import lru_cache
from typing import Literal

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import (
    Action,
    Axis,
    Choice,
    Drive,
    Frame,
    Panel,
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
)
from ridge_walkthrough.scenes.kit.words import equation, num, short, sig, signed, term
from ridge_walkthrough.scenes.shared.dots import squares

X, Y = 1, 2
WEIGHT = Slider("theta", "Weight w", 0, "Many textbooks call it θ.", "model", low=-0.5, high=2.5)
WEIGHTS = WEIGHT.values(61)[:, None]
TRIES = np.array([[0.0], [1], [2]])
TOP = 8.8


@lru_cache(64)
def copies_of_the_dot(copies: int, loss: Literal["sum", "mean"]) -> RidgeProblem:
    return RidgeProblem(np.full((copies, 1), X), np.full(copies, Y), intercept=False, loss=loss)


def draw(state: State) -> Frame:
    w, lam, copies = state["theta"], state["lam"], state["copies"]
    problem = copies_of_the_dot(copies, state["loss"])
    best = {loss: copies_of_the_dot(copies, loss).solve(lam).weights[0] for loss in ("mean", "sum")}
    cost, fee, bowl = float(problem.cost([w])), float(problem.fee([w], lam)), problem.bowl(lam)

    other = "sum" if state["loss"] == "mean" else "mean"
    times = f"{copies} × " if state["loss"] == "sum" and copies > 1 else ""
    return Frame(
        {
            "line": lambda: line(w),
            "bill": lambda: bills(problem, lam, w, np.empty((0, 1))),
            "bills": lambda: bills(problem, lam, w, TRIES),
            "curves": lambda: curves(problem, lam, w, state["curves"], other if copies > 1 else "", best[other]),
        },
        ["bills", "curves"],
        equation(
            term("data", f"{times}({Y} − {signed(w)})²", "cost")
            + " + "
            + term("fee", f"{sig(lam)} × {signed(w)}²", "fee"),
            term("model", num(cost + fee), "total"),
        ),
        [
            Readout("Best w with the sum", num(best["sum"]), "model"),
            Readout("Best w with the mean", num(best["mean"]), "model"),
        ],
        f"At w = {num(w)} and λ = {sig(lam)}, the cost is {num(cost)} and the fee {num(fee)}. "
        f"The total is lowest at w = {num(bowl.bottom[0])}.",
        {
            "x": X,
            "y": Y,
            "error": cost,
            "penalty": fee,
            "total": cost + fee,
            "best": bowl.bottom[0],
            "least": bowl.floor,
            "above_least": float(bowl.rise([w])),
            **best,
        },
        {"best": Action("Jump to the lowest total", {"theta": round(bowl.bottom[0], 4)})},
    )


def line(w: float) -> Panel:
    panel = Panel("One dot, and your line", Axis("arm span x", -1.7, 2.1), Axis("height y", -1, 2.8), equal=True)
    squares(panel.mark("square"), np.array([X]), np.array([Y]), np.array([Y - w * X]))
    panel.mark("square").sticks(X, w * X, Y, "data", "stick", width=3)
    panel.mark("line").slope(w, "model", "line", width=3)
    panel.mark("dot").point((X, Y), "data", f"({X}, {Y})", "e")
    panel.mark("line").handle((X, w * X), f"The line, with weight {num(w)}", "model", y=Drive("theta"))
    return panel


def bills(problem: RidgeProblem, lam: float, w: float, tries: Array) -> Panel:
    """A bar of cost with the fee on top, for each try and then for the reader's weight."""
    tried = np.vstack([tries, [w]])
    costs, fees, places = problem.cost(tried), problem.fee(tried, lam), np.arange(len(tried))
    ticks = tuple(enumerate([*(f"w = {short(each)}" for each in tries[:, 0]), "yours"]))
    across, up = Axis("", -0.95, len(tried) - 0.4, ticks), Axis("total", 0, TOP, ())
    panel = Panel("Cost + fee", across, up, size=0.25 + 0.17 * len(tried))
    scale = panel.ruler((costs + fees).max())
    panel.mark("cost").boxes(places - 0.35, 0, places + 0.35, scale * costs, "data", "cost", fill=0.55)
    panel.mark("fee").boxes(places - 0.35, scale * costs, places + 0.35, scale * (costs + fees), "fee", "fee", fill=0.4)
    for place, cost, fee in zip(places, costs, fees, strict=True):
        text = f"{sig(round(cost, 2))} + {sig(round(fee, 2))}"
        panel.label((place, scale * (cost + fee)), text, "model" if place == places[-1] else "ink", "n", size=0.95)
    return panel


def curves(problem: RidgeProblem, lam: float, w: float, drawn: bool, other: str, its_best: float) -> Panel:
    """`other` names the convention that is not in use, if it differs."""
    panel = Panel("The total for every weight", Axis("weight w", -0.85, 2.6), Axis("total", -0.6, TOP, ()))
    bowl = problem.bowl(lam)
    scale, here = panel.ruler(max(2 * bowl.floor, float(bowl.height([w])))), float(bowl.height([w]))
    panel.mark("ball").point((w, scale * here), "model", "yours", "n", size=14)
    panel.mark("ball").handle((w, scale * here), f"The ball, at weight {num(w)}", "model", x=Drive("theta"))
    elsewhere = panel.mark("other")
    if other:
        elsewhere.point((its_best, -0.3), "ref", f"best with the {other}", "w", symbol="triangle-up")
    if drawn:
        panel.mark("cost").line(WEIGHTS[:, 0], scale * problem.cost(WEIGHTS), "data", "cost")
        panel.mark("fee").line(WEIGHTS[:, 0], scale * problem.fee(WEIGHTS, lam), "fee", "fee", dash="dash")
        panel.mark("total").line(WEIGHTS[:, 0], scale * bowl.height(WEIGHTS), "model", "total", width=3.5)
        panel.mark("cost").label((2.3, scale * problem.cost([2.3])), "cost", "data", "n")
        panel.mark("fee").label((-0.2, scale * problem.fee([-0.2], lam)), "fee", "fee", "n")
        panel.mark("lowest").rule(bowl.bottom[0], "model", "lowest", dash="dot")
        panel.mark("lowest").label((bowl.bottom[0], TOP), f"lowest at {num(bowl.bottom[0])}", "model", "se")
    return panel


SCENE = Scene(
    "one-dot",
    [
        WEIGHT,
        Slider("lam", "Price λ", 1, role="fee", high=20, scale="log", knee=0.1),
        Slider("copies", "Copies of the dot", 1, role="data", low=1, high=10, scale="whole"),
        Choice("loss", "The cost is the", "mean", options={"sum": "Sum of squares", "mean": "Mean of squares"}),
        Toggle("curves", "Draw the curves", True, folded=True),
    ],
    draw,
)
