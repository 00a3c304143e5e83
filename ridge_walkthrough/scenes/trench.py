"""Near-twin features stretch the bowl into a trench, and noise throws the best fit along it."""

import math
from dataclasses import replace

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import (
    CAMERA,
    Action,
    Axis,
    Choice,
    Frame,
    Panel,
    Points,
    Readout,
    Scene,
    Slider,
    Solid,
    State,
)
from ridge_walkthrough.scenes.kit.grid import grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, signed, term
from ridge_walkthrough.scenes.shared import twins
from ridge_walkthrough.scenes.shared.twins import NOISE, RESAMPLES, RHO, SEED, TRUTH, N, Twins

REACH = 7
TWO_ROWS = np.array([[1, 1], [1, 1.02]])
SMALL_PRICE = 0.1


def draw(state: State) -> Frame:
    if state["show"] == "rows":
        return two_rows(state["y2"])
    data, probe, new, count = twins.read_twins(state), state["probe"], np.array(state["new"]), state["count"]
    ols, guesses, spread = data.bowl.bottom, new @ data.ols_cloud, twins.scatter(data.ols_cloud)
    cost, prediction = float(data.problem.cost(probe)), ols @ new
    # Exact twins leave the weights free along the trench, and so the prediction of any example that leaves it.
    settled = data.problem.rank == 2 or abs(new @ data.bowl.axes[1]) < 1e-9
    ols_text, spread_text = twins.ols_text(data.bowl), twins.scatter_text(data.bowl, spread)

    return Frame(
        {
            "features": lambda: features(data, new),
            "map": lambda: from_above(data, probe, cost, count),
            "solid": lambda: in_3d(data, state),
            "heights": lambda: heights(data, probe, count),
            "guesses": lambda: new_guesses(guesses, TRUTH @ new),
        },
        ["features", "solid" if state["show"] == "3d" else "map"],
        equation(
            term("ref", "ŷ", "new person"),
            " + ".join(f"{term('ref', signed(w))} × {signed(x)}" for w, x in zip(ols, new, strict=True)),
            term("ref", num(prediction), f"truth: {num(TRUTH @ new)}" if settled else "one of many"),
        ),
        [
            Readout("OLS weights", ols_text, "ref"),
            Readout("Their cost", num(data.bowl.floor, 1), "data"),
            Readout("Scatter of the weights", spread_text, "ref"),
            Readout("Scatter of the prediction", num(guesses.std()) if settled else "any amount", "ref"),
        ],
        f"With correlation {state['rho']:g}, the best weights are {ols_text}; the truth is {pair(TRUTH, 0)}. "
        f"Across {RESAMPLES} other samples they scatter by {spread_text}.",
        {
            "ols": ols,
            "w1": ols[0],
            "w2": ols[1],
            "true_weights": TRUTH,
            "scatter": spread,
            "wobble": guesses.std() if settled else math.inf,
            "prediction": prediction,
            "truth": TRUTH @ new,
            "probe_cost": cost,
            "probe_w2": probe[1],
            "least": data.bowl.floor,
        },
        {"again": Action("Measure again", {"count": count + 1} if count < RESAMPLES else None, extra=True)},
        twins.exact_twins(data.bowl),
    )


def features(data: Twins, new: Array) -> Panel:
    across, up = Axis("left reach x₁", -3.5, 3.5), Axis("right reach x₂", -3.5, 3.5)
    panel = Panel("Each dot is a person", across, up, equal=True, size=0.8)
    panel.mark("people").crowd(data.X, "data", "examples", size=9, opacity=0.8)
    panel.mark("new").point(new, "ink", "new person", "se", symbol="square")
    panel.mark("new").point_handle(new, f"New person at {pair(new, 1)}", "ink", "new")
    return panel


def from_above(data: Twins, probe: tuple[float, float], cost: float, count: int) -> Panel:
    panel = twins.weight_plane("The cost, from above", (-REACH, REACH), (-REACH, REACH))
    twins.data_bowl(panel, data.bowl)
    latest = data.ols_cloud[:, count - 1] if count else data.bowl.bottom
    panel.mark("latest", explore=False).point(latest, "ink", "this sample", "sw", symbol="diamond", size=13)
    twins.cloud(panel.mark("cloud"), data.ols_cloud[:, :count], "ref", "OLS, other samples")
    panel.mark("truth").point(TRUTH, "ink", "truth", "ne", symbol="x")
    panel.mark("model").point(probe, "model", f"your model: cost {num(cost, 0)}", "sw")
    panel.mark("model").point_handle(probe, f"Your model, at {pair(probe, 1)}", "model", "probe")
    return panel


def in_3d(data: Twins, state: State) -> Panel:
    solid = Solid("The cost, in 3D", state, REACH, data.ceiling)
    solid.bowl(data.bowl, "data", "bowl")
    name = "OLS" if data.problem.rank == 2 else "shortest of a line of best fits"
    solid.ball(data.bowl.bottom, data.bowl.floor, "ref", "ols", name, "s")
    return solid.panel


def heights(data: Twins, probe: tuple[float, float], count: int) -> Panel:
    """The targets: beside a model's guesses, or as the latest of the other samples has them."""
    panel = Panel("Their heights", Axis("left reach x₁", -3, 3), Axis("height y", -9, 9), size=0.8)
    x, y = data.X[:, 0], data.problem.target
    guessed = y - data.problem.residuals(probe)
    panel.mark("sticks").sticks(x, guessed, y, "data", "sticks", width=2, opacity=0.6)
    panel.mark("model").dots(x, guessed, "model", "guesses", size=7, symbol="square")
    panel.mark("model").label((-2.9, 8), "your guesses", "model", "e")
    panel.mark("people").dots(x, y, "data", "heights", size=9, opacity=0.9, crowd=True)
    again = data.resamples[:, count - 1] if count else y
    panel.mark("again").dots(x, again, "data", "measured again", size=9, opacity=0.9, crowd=True)
    return panel


def new_guesses(guesses: Array, truth: float) -> Panel:
    across = Axis("one dot for each sample", -2, RESAMPLES + 1, ())
    panel = Panel("Guesses of their height", across, Axis("prediction ŷ", -26, 26))
    twins.cloud(panel.mark("cloud"), np.array([np.arange(RESAMPLES), guesses]), "ref", "OLS")
    panel.mark("truth").slope(0, "ink", "truth", intercept=truth, dash="dash", width=1.5)
    panel.mark("truth").label((RESAMPLES, truth), "truth", "ink", "nw")
    return panel


def two_rows(y2: float) -> Frame:
    """The smallest trench there is: two examples, whose second target the reader nudges."""
    problem = RidgeProblem(TWO_ROWS, [2, y2], intercept=False)
    (ols, ridge), gap = problem.solve([0, SMALL_PRICE]).weights, np.ptp(TWO_ROWS[:, 1])

    table = sheet("Just two people", 3, 4.4, size=0.6)
    rows = np.column_stack([TWO_ROWS, problem.target])
    top = grid(table.mark("table"), 0, [[sig(cell, 4) for cell in row] for row in rows], "data", lit=[(1, 2)])
    for column, name in enumerate(["left", "right", "height"]):
        table.label((column + 0.5, top + 0.35), name, "ink", "on")

    weights = twins.weight_plane("The best weights", (-60, 60), (-60, 60))
    weights.mark("trench").line([-60, 62], [62, -60], "data", "trench", width=6, opacity=0.3)
    weights.mark("ols").point(ols, "ref", f"OLS {pair(ols, 1)}", "sw", symbol="diamond", size=14)
    weights.mark("ridge").point(ridge, "model", f"ridge {pair(ridge)}", "ne")
    weights.mark("trench").label((-38, 40), "the trench", "data")
    return Frame(
        {"table": lambda: table, "far": lambda: weights},
        ["table", "far"],
        equation(
            term("data", num(y2), "second height"),
            " + ".join(f"{term('ref', signed(w))} × {sig(x)}" for w, x in zip(ols, TWO_ROWS[1], strict=True)),
        ),
        [Readout("OLS weights", pair(ols), "ref"), Readout("Ridge, the cure to come", pair(ridge), "model")],
        f"With the second target at {num(y2)}, OLS gives {pair(ols)} and ridge gives {pair(ridge)}.",
        {"ols": ols, "w1": ols[0], "w2": ols[1], "ridge1": ridge[0], "ridge2": ridge[1], "gap": gap, "drop": y2 - 2},
    )


SAMPLED = {"show": ("above", "3d")}
SCENE = Scene(
    "trench",
    [
        replace(RHO, when=SAMPLED),
        Slider("y2", "Second person’s height", 1.04, role="data", low=1, high=3, when={"show": ("rows",)}),
        Choice("show", "Show", "above", options={"above": "From above", "3d": "In 3D", "rows": "Two people"}),
        replace(NOISE, when=SAMPLED),
        replace(SEED, when=SAMPLED),
        replace(N, folded=True, when=SAMPLED),
        *CAMERA,
        Points("probe", "Your model", (-1.5, 3.2), x=(-REACH, REACH), y=(-REACH, REACH), when={"show": ("above",)}),
        Points("new", "New person", (1, 1), x=(-3, 3), y=(-3, 3), when=SAMPLED),
        Slider("count", "Other samples", RESAMPLES, role="ref", high=RESAMPLES, scale="whole", extra=True),
    ],
    draw,
)
