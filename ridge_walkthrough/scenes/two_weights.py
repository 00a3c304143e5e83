"""Two unrelated features and four people: every point of the weight plane is a model, and their costs make a bowl."""

import math

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import (
    CAMERA,
    Action,
    Axis,
    Choice,
    Drive,
    Frame,
    Panel,
    Readout,
    Scene,
    Slider,
    Solid,
    State,
)
from ridge_walkthrough.scenes.kit.grid import grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, num, pair, short, signed, term
from ridge_walkthrough.scenes.shared.twins import weight_plane

X = np.array([[2, 1], [1, -2], [-1, 2], [-2, -1]])
Y = np.array([3.5, -1.5, 0, -2])
NAMES = "ABCD"
PROBLEM = RidgeProblem(X, Y, intercept=False)
BOWL = PROBLEM.bowl()
MIDDLE, REACH = (1, 1), 2.2
RISES = BOWL.steepness[0] * (REACH * np.arange(1, 5) / 4) ** 2  # the contours of the solid bowl, too
W1 = Slider("w1", "Weight w₁, on arm span", 0, role="model", low=-0.5, high=2.5)
W2 = Slider("w2", "Weight w₂, on heels", 0, role="model", low=-0.5, high=2.5)


def draw(state: State) -> Frame:
    w = np.array([state["w1"], state["w2"]])
    guesses, cost = Y - PROBLEM.residuals(w), float(PROBLEM.cost(w))
    return Frame(
        {
            "table": table,
            "people": lambda: people(guesses),
            "plane": lambda: plane(w, cost),
            "solid": lambda: in_3d(w, cost, state),
        },
        ["people", "solid" if state["show"] == "3d" else "plane"],
        equation(
            term("model", "ŷ", "for A"),
            " + ".join(
                f"{term('model', signed(wj))} × {term('data', short(x))}" for wj, x in zip(w, X[0], strict=True)
            ),
            term("model", num(guesses[0])),
        ),
        [Readout("Cost", num(cost, 1), "data"), Readout("Lowest possible cost", num(BOWL.floor, 1), "ref")],
        f"The weights {pair(w)} cost {num(cost, 1)}. The lowest cost is {num(BOWL.floor, 1)}, at {pair(BOWL.bottom)}.",
        {
            "w": w,
            "cost": cost,
            "least": BOWL.floor,
            "ols": BOWL.bottom,
            "a1": X[0, 0],
            "a2": X[0, 1],
            "ay": Y[0],
            "guess": guesses[0],
            "miss": Y[0] - guesses[0],
            "off_contour": BOWL.rise(w) - RISES[1],
            "past_bottom": math.fsum(w - BOWL.bottom),
        },
        {"best": Action("Jump to the best", {"w1": round(BOWL.bottom[0], 4), "w2": round(BOWL.bottom[1], 4)})},
    )


def table() -> Panel:
    panel = sheet("Inches above or below average", 4.4, 6.6)
    top = grid(panel.mark("features"), 0.8, [[short(x) for x in row] for row in X], "data")
    grid(panel.mark("heights"), 3.2, [[short(y)] for y in Y], "data")
    for x, name, symbol in [(1.3, "span", "x₁"), (2.3, "heels", "x₂"), (3.7, "height", "y")]:
        panel.label((x, top + 0.85), name, "ink", "on")
        panel.label((x, top + 0.35), symbol, "ink", "on")
    for row, name in enumerate(NAMES):
        panel.label((0.3, top - row - 0.5), name, "ink", "on")
    return panel


def people(guesses: Array) -> Panel:
    places = np.arange(len(Y), dtype=float)
    across = Axis("person", -0.6, len(Y) - 0.4, tuple(enumerate(NAMES)))
    panel = Panel("Heights and guesses", across, Axis("height y", -8, 8), size=0.9)
    panel.mark("sticks").sticks(places, guesses, Y, "data", "sticks", width=3.5)
    panel.mark("guesses").graphs(places[:, None] + [-0.22, 0.22], guesses[:, None], "model", "guesses", width=4)
    panel.mark("guesses").label((places[-1], 7.3), "bars: guesses", "model", "w")
    panel.mark("heights").dots(places, Y, "data", "heights", size=12)
    for place, y in zip(places, Y, strict=True):
        panel.mark("heights").label(
            (place, y), f"y = {short(y)}", "data", "s" if y < guesses[int(place)] else "n", size=0.9
        )
    return panel


def plane(w: Array, cost: float) -> Panel:
    ends = (MIDDLE[0] - 1.1 * REACH, MIDDLE[0] + 1.1 * REACH)
    panel = weight_plane("Every point is a model", ends, ends)
    panel.mark("contours").ellipses(BOWL, RISES, "data", "cost", width=1.5, fill=0.07)
    panel.mark("model").point(w, "model", pair(w), "se")
    panel.mark("model").handle(
        w, f"The weights {pair(w)}, which cost {num(cost, 1)}", "model", Drive("w1"), Drive("w2")
    )
    for rise in RISES[1:]:
        at = BOWL.bottom + math.sqrt(rise / BOWL.steepness[0] / 2) * np.array([-1, 1])
        panel.mark("contours").label(at, f"cost {num(BOWL.floor + rise, 0)}", "data", "on", size=0.9)
    panel.mark("ols").point(BOWL.bottom, "ref", "OLS", "n", symbol="diamond")
    return panel


def in_3d(w: Array, cost: float, state: State) -> Panel:
    solid = Solid("The cost of every model", state, REACH, BOWL.floor + RISES[-1], MIDDLE)
    solid.bowl(BOWL, "data", "bowl")
    solid.ball(w, cost, "model", "model", f"your model: cost {num(cost, 0)}", "sw")
    solid.ball(BOWL.bottom, BOWL.floor, "ref", "ols", "OLS", "se")
    return solid.panel


SHOW = Choice("show", "Show", "above", options={"above": "From above", "3d": "In 3D"})
SCENE = Scene("two-weights", [W1, W2, SHOW, *CAMERA], draw)
