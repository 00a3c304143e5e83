"""The sticks beside the cost of every slope."""

import numpy as np

from ridge_walkthrough.scenes.kit import Action, Axis, Drive, Frame, Panel, Readout, Scene, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, term
from ridge_walkthrough.scenes.one_weight import DOTS, SLOPE, read_dots, sticks_panel

SLOPES = SLOPE.values(101)


def draw(state: State) -> Frame:
    dots, w = read_dots(state["dots"]), state["w"]
    problem = dots.problem
    gaps, cost, least = problem.residuals([w]), float(problem.cost([w])), float(problem.cost([dots.best]))
    length = float(problem.absolute_cost([w]))
    reachable = min(max(dots.best, SLOPE.low), SLOPE.high)

    top = max(float(problem.cost([reachable + 1.7])), 1)
    curve = Panel(
        "The cost of every slope", Axis("slope w", SLOPE.low - 0.1, SLOPE.high + 0.1), Axis("cost J", -0.04 * top, top)
    )
    curve.line(SLOPES, problem.cost(SLOPES[:, None]), "data", "cost", width=3)
    curve.point((w, cost), "model", "your line", "ne", size=15)
    curve.point((dots.best, least), "ref", "best fit (OLS)", "se", symbol="diamond")
    curve.label((reachable + 1.5, problem.cost([reachable + 1.5])), "squares added up", "data", "w")
    if state["lengths"]:
        corners = np.sort(np.concatenate([SLOPES[[0, -1]], dots.y[dots.x != 0] / dots.x[dots.x != 0]]))
        curve.line(corners, problem.absolute_cost(corners[:, None]), "fee", "lengths", dash="dash")
        curve.dots(corners, problem.absolute_cost(corners[:, None]), "fee", "corners", size=6)
        curve.label((-1.8, problem.absolute_cost([-1.8])), "lengths added up", "fee", "ne")
    curve.handle((w, cost), f"The ball, at slope {num(w)}", "model", x=Drive("w"))

    squares = [num(gap**2) for gap in gaps[np.argsort(dots.x)]]
    shown = squares if len(squares) <= 6 else [*squares[:4], "…", squares[-1]]
    return Frame(
        [sticks_panel(dots, w, state["squares"]), curve],
        equation(
            term("data", "J", "cost"),
            term("fee", "Σr²", "add up the squares"),
            term("fee", " + ".join(shown)),
            term("data", num(cost)),
        ),
        [
            Readout("Plain sum of residuals", num(gaps.sum()), "fee"),
            *[Readout("Sum of lengths", num(length), "fee")] * state["lengths"],
            Readout("Sum of squares, J", num(cost), "data"),
            Readout("Lowest possible J", num(least), "ref"),
        ],
        f"The cost of each slope makes a bowl, lowest at slope {num(dots.best)}, where it is {num(least)}. "
        f"The ball is at slope {num(w)}, where it is {num(cost)}.",
        {"cost": cost, "least": least, "best": dots.best, "plain_sum": gaps.sum(), "length": length},
        [Action("Jump to the best", {"w": round(reachable, 4)})],
        dots.notice(),
    )


SCENE = Scene(
    "bowl",
    [
        SLOPE,
        Toggle("squares", "Draw the squares", True),
        Toggle("lengths", "Compare with adding lengths", False),
        DOTS,
    ],
    draw,
)
