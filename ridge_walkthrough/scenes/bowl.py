"""The sticks beside the cost of every weight."""

import numpy as np
from numpy.typing import ArrayLike

from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Action, Axis, Drive, Frame, Panel, Readout, Scene, State, Toggle, Trail
from ridge_walkthrough.scenes.kit.words import equation, num, term
from ridge_walkthrough.scenes.shared.dots import DOTS, WEIGHT, Dots, movable, read_dots, sticks_in_a_row, sticks_panel

WEIGHTS = WEIGHT.values(101)


def draw(state: State) -> Frame:
    dots, w, tries = read_dots(state["dots"]), state["w"], np.array(state["tries"])
    problem = dots.problem
    gaps, cost, least = problem.residuals([w]), float(problem.cost([w])), float(problem.cost([dots.best]))
    length, reachable = float(problem.absolute_cost([w])), min(max(dots.best, WEIGHT.low), WEIGHT.high)

    squares = [num(gap**2, 1) for gap in gaps[np.argsort(dots.x)]]
    shown = squares if len(squares) <= 6 else [*squares[:4], "…", squares[-1]]
    return Frame(
        {
            "plane": lambda: movable(sticks_panel(dots, w, state["squares"]), dots),
            "row": lambda: sticks_in_a_row(dots, w),
            "curve": lambda: curve(dots, w, reachable, tries, state["lengths"]),
        },
        ["plane", "curve"],
        equation(term("data", "J", "cost"), term("data", " + ".join(shown), "the squares"), term("data", num(cost, 1))),
        [
            Readout("Plain sum of residuals", num(gaps.sum()), "data"),
            *[Readout("Sum of lengths", num(length))] * state["lengths"],
            Readout("Sum of squares, J", num(cost), "data"),
            Readout("Lowest possible J", num(least), "ref"),
        ],
        f"The cost of each weight makes a bowl, lowest at {num(dots.best)}, where it is {num(least)}. "
        f"The ball is at {num(w)}, where it is {num(cost)}.",
        {
            "cost": cost,
            "least": least,
            "best": dots.best,
            "above_least": cost - least,
            "plain_sum": gaps.sum(),
            "length": length,
            "fewer_side": min(np.count_nonzero(tries < dots.best), np.count_nonzero(tries > dots.best)),
            "xx": problem.gram()[0, 0],
            "xy": problem.moments()[0],
            "yy": float(problem.cost([0])),
        },
        {"best": Action("Jump to the best", {"w": round(reachable, 4)})},
        dots.notice,
    )


def curve(dots: Dots, w: float, reachable: float, tries: Array, with_lengths: bool) -> Panel:
    across, up = Axis("weight w", WEIGHT.low - 0.1, WEIGHT.high + 0.1), Axis("cost", -4, 43, ())
    panel = Panel("The cost of each weight", across, up)
    scale = panel.ruler(float(dots.problem.cost([reachable + 1.5])))

    def on_bowl(weights: ArrayLike) -> Array:
        return np.array([weights, scale * dots.problem.cost(np.expand_dims(weights, -1))])

    panel.mark("bowl").curves(on_bowl(WEIGHTS).T, "data", "cost", width=3)
    panel.mark("tries", explore=False).crowd(on_bowl(tries).T, "data", "tries", size=8)
    panel.mark("ball").point(on_bowl(w), "model", "your line", "ne", size=15)
    panel.mark("ball").handle(on_bowl(w), f"The ball, at weight {num(w)}", "model", x=Drive("w"))
    panel.mark("ols").point(on_bowl(dots.best), "ref", "best fit (OLS)", "se", symbol="diamond")
    if with_lengths:
        corners = np.sort(np.concatenate([WEIGHTS[[0, -1]], dots.y[dots.x != 0] / dots.x[dots.x != 0]]))
        lengths, heights = panel.mark("lengths"), scale * dots.problem.absolute_cost(corners[:, None])
        lengths.line(corners, heights, "ink", "lengths", dash="dash")
        lengths.dots(corners, heights, "ink", "corners", size=6)
        lengths.label((-1.5, scale * dots.problem.absolute_cost([-1.5])), "lengths", "ink", "ne")
        panel.mark("bowl").label(on_bowl(reachable + 1.5), "squares", "data", "w")
    return panel


SCENE = Scene(
    "bowl",
    [
        WEIGHT,
        Toggle("squares", "Draw the squares", True),
        Toggle("lengths", "Compare with adding lengths", False),
        DOTS,
        Trail("tries", "Tries", (), follows=WEIGHT, gap=0.12, extra=True),
    ],
    draw,
)
