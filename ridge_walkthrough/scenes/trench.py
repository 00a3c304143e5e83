"""Near-twin features stretch the bowl into a trench, and noise throws the best fit along it."""

from dataclasses import replace

import numpy as np

from ridge_core import RidgeProblem
from ridge_walkthrough.scenes.kit import (
    CAMERA,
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
from ridge_walkthrough.scenes.kit.words import equation, num, pair, signed, term
from ridge_walkthrough.scenes.two_weights import (
    NOISE,
    RHO,
    SEED,
    TRUTH,
    N,
    cloud,
    data_bowl,
    ols_text,
    read_twins,
    scatter,
    scatter_text,
    trench_notice,
    weight_plane,
)

REACH = 7
TWO_ROWS = np.array([[1, 1], [1, 1.02]])
SMALL_PRICE = 0.1


def draw(state: State) -> Frame:
    if state["show"] == "rows":
        return two_rows(state["y2"])
    data, probe, new = read_twins(state), state["probe"], np.array(state["new"])
    ols, answers = data.bowl.bottom, data.ols_cloud
    cost, prediction, wobble = float(data.problem.cost(probe)), ols @ new, (new @ answers).std()
    spread = scatter(answers)

    features = Panel(
        "The two features", Axis("feature x₁", -3.5, 3.5), Axis("feature x₂", -3.5, 3.5), equal=True, size=0.8
    )
    features.dots(data.X[:, 0], data.X[:, 1], "data", "examples", size=8, opacity=0.8)
    features.point(new, "ink", "new example", "se", symbol="square")
    features.point_handle(new, f"New example at {pair(new, 1)}", "ink", "new")

    if state["show"] == "3d":
        solid = Solid("The cost, in 3D (drag to turn)", state, REACH, top=data.bowl.floor + 16 * state["n"])
        solid.bowl(data.bowl, "data", "cost")
        solid.ball(ols, data.bowl.floor, "ref", "OLS" if data.problem.rank == 2 else "shortest of a line of best fits")
        weights = solid.panel
    else:
        weights = weight_plane("The cost, from above", (-REACH, REACH), (-REACH, REACH))
        data_bowl(weights, data.bowl, label="OLS, this sample")
        cloud(weights, answers, "ref", "OLS, other samples")
        weights.point(TRUTH, "ink", "truth", "ne", symbol="x")
        weights.point(probe, "model", f"probe: cost {num(cost, 1)}", "sw")
        weights.point_handle(probe, f"Probe at {pair(probe, 1)}", "model", "probe")

    return Frame(
        [features, weights],
        equation(
            term("ref", "ŷ", "new example"),
            f"{term('ref', 'w₁')}x₁ + {term('ref', 'w₂')}x₂",
            " + ".join(f"{term('ref', signed(w))} × {signed(x)}" for w, x in zip(ols, new, strict=True)),
            term("ref", num(prediction), f"truth: {num(TRUTH @ new)}"),
        ),
        [
            Readout("OLS weights", ols_text(data.bowl), "ref"),
            Readout("Their cost", num(data.bowl.floor, 1), "data"),
            Readout("Scatter of the weights", scatter_text(data.bowl, spread), "ref"),
            Readout("Scatter of the prediction", num(wobble), "ref"),
        ],
        f"With correlation {state['rho']:g}, the best weights are {ols_text(data.bowl)}; the truth is (1, 1). "
        f"Across {answers.shape[1]} other samples they scatter by {scatter_text(data.bowl, spread)}. "
        f"The probe costs {num(cost, 1)}.",
        {
            "w1": ols[0],
            "w2": ols[1],
            "scatter": spread,
            "wobble": wobble,
            "prediction": prediction,
            "truth": TRUTH @ new,
            "probe_cost": cost,
            "least": data.bowl.floor,
        },
        notice=trench_notice(state),
    )


def two_rows(y2: float) -> Frame:
    """The smallest trench there is: two examples, whose second target the reader nudges."""
    problem = RidgeProblem(TWO_ROWS, [2, y2], intercept=False)
    ols, ridge = problem.solve([0, SMALL_PRICE]).weights

    table = Panel("All of the data", Axis("", 0, 3), Axis("", -1, 4), bare=True, size=0.6)
    for row, cells in enumerate([("x₁", "x₂", "y"), ("1", "1", "2"), ("1", "1.02", f"{y2:.3f}".removesuffix("0"))]):
        for column, cell in enumerate(cells):
            table.label((column + 0.5, 2.4 - 0.8 * row), cell, "data" if row else "ink", "on", size=1.6)
    table.boxes(2.02, 0.45, 2.98, 1.15, "data", "nudged", fill=0.1)

    weights = weight_plane("The best weights", (-60, 60), (-60, 60))
    weights.line([-60, 62], [62, -60], "data", "trench", width=1.5, opacity=0.6)
    weights.point(ols, "ref", f"OLS {pair(ols, 1)}", "sw", symbol="diamond", size=14)
    weights.point(ridge, "model", f"ridge {pair(ridge)}", "ne")
    weights.label((-38, 40), "the trench", "data")
    return Frame(
        [table, weights],
        equation(
            term("data", num(y2), "second y"),
            f"{term('ref', signed(ols[0]))} × 1 + {term('ref', signed(ols[1]))} × 1.02",
        ),
        [Readout("OLS weights", pair(ols), "ref"), Readout("Ridge, the cure to come", pair(ridge), "model")],
        f"With the second target at {num(y2)}, OLS gives {pair(ols)} and ridge gives {pair(ridge)}.",
        {"w1": ols[0], "w2": ols[1], "ridge1": ridge[0], "ridge2": ridge[1]},
    )


SAMPLED = {"show": ("above", "3d")}
SCENE = Scene(
    "trench",
    [
        replace(RHO, when=SAMPLED),
        Slider("y2", "Second example’s y", 1.04, role="data", low=1, high=3, when={"show": ("rows",)}),
        replace(NOISE, when=SAMPLED),
        Choice("show", "Show", "above", options={"above": "From above", "3d": "In 3D", "rows": "Two rows"}),
        replace(SEED, when=SAMPLED),
        replace(N, folded=True, when=SAMPLED),
        *CAMERA,
        Points("probe", "Probe", (-1.5, 3.2), x=(-REACH, REACH), y=(-REACH, REACH)),
        Points("new", "New example", (1, 1), x=(-3, 3), y=(-3, 3)),
    ],
    draw,
)
