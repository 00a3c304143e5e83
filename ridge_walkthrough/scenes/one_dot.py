"""Ridge on the single dot x = 1, y = 2, small enough to do by hand, in both conventions."""

from functools import lru_cache
from typing import Literal

import numpy as np

from ridge_core import RidgeProblem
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
from ridge_walkthrough.scenes.kit.words import equation, num, sig, signed, term

THETA = Slider("theta", "Weight θ", 0, "The slope, called w on other pages.", "model", low=-0.5, high=2.5)
THETAS = THETA.values(61)[:, None]
STOPS = np.array([[0.0], [2], [1]])
TOP = 8.8


@lru_cache(64)
def copies_of_the_dot(copies: int, loss: Literal["sum", "mean"]) -> RidgeProblem:
    return RidgeProblem(np.ones((copies, 1)), np.full(copies, 2), intercept=False, loss=loss)


def draw(state: State) -> Frame:
    theta, lam, copies = state["theta"], state["lam"], state["copies"]
    problem = copies_of_the_dot(copies, state["loss"])
    best = {loss: copies_of_the_dot(copies, loss).solve(lam).weights[0] for loss in ("mean", "sum")}
    tried = np.vstack([STOPS, [theta]])
    errors, penalties = problem.cost(tried), problem.fee(tried, lam)
    error, penalty, bowl = errors[-1], penalties[-1], problem.bowl(lam)

    ticks = ((0, "θ = 0"), (1, "θ = 2"), (2, "θ = 1"), (3, "your θ"))
    bars = Panel("Error + penalty", Axis("", -0.6, 3.6, ticks), Axis("total", 0, TOP), size=0.85)
    left = np.arange(4) - 0.35
    bars.boxes(left, 0, left + 0.7, errors, "data", "error", fill=0.55)
    bars.boxes(left, errors, left + 0.7, errors + penalties, "fee", "penalty")
    for k, (below, above) in enumerate(zip(errors, penalties, strict=True)):
        bars.label(
            (k, below + above), f"{sig(round(below, 2))} + {sig(round(above, 2))}", "model" if k == 3 else "ink", "n"
        )

    curves = Panel(
        "The total at every θ" if state["curves"] else "Only three θ so far",
        Axis("weight θ", -0.6, 2.6),
        Axis("total", -0.6, TOP),
    )
    curves.point((theta, error + penalty), "model", "your θ", "n", size=14)
    curves.dots(STOPS[:, 0], (errors + penalties)[:-1], "ink", "stops", size=8)
    if state["curves"]:
        curves.line(THETAS[:, 0], problem.cost(THETAS), "data", "error")
        curves.line(THETAS[:, 0], problem.fee(THETAS, lam), "fee", "penalty", dash="dash")
        curves.line(THETAS[:, 0], bowl.height(THETAS), "model", "total", width=3.5)
        curves.label((2.2, problem.cost([2.2])), "error", "data", "n")
        curves.label((-0.2, problem.fee([-0.2], lam)), "penalty", "fee", "n")
        curves.rule(bowl.bottom[0], "ref", "lowest", dash="dot")
        curves.label((bowl.bottom[0], TOP), f"lowest at {num(bowl.bottom[0])}", "ref", "se")
    other = "sum" if state["loss"] == "mean" else "mean"
    curves.point(
        (best[other], -0.3), "ref", f"best with the {other}" * (copies > 1), "e", symbol="triangle-up", size=10
    )
    curves.handle((theta, error + penalty), f"θ = {num(theta)}", "model", x=Drive("theta"))

    times = f"{copies} × " if state["loss"] == "sum" and copies > 1 else ""
    square = f"{sig(bowl.steepness[0])}(θ − {sig(bowl.bottom[0])})² + {sig(bowl.floor)}"
    return Frame(
        [bars, curves],
        equation(
            term("data", f"{times}(2 − {signed(theta)})²", "error")
            + " + "
            + term("fee", f"{sig(lam)} × {signed(theta)}²", "penalty"),
            term("model", num(error + penalty), "total"),
        )
        + equation(term("model", square, "the total, for every θ")) * state["curves"],
        [
            Readout("Best θ with the mean", num(best["mean"]), "model"),
            Readout("Best θ with the sum", num(best["sum"]), "model"),
        ],
        f"At θ = {num(theta)} and λ = {sig(lam)}, the error is {num(error)} and the penalty {num(penalty)}. "
        f"The total is lowest at θ = {num(bowl.bottom[0])}.",
        {"error": error, "penalty": penalty, "total": error + penalty, "mean": best["mean"], "sum": best["sum"]},
        [
            *(
                Action(f"Stop {k + 1}: θ = {stop:g}", {"theta": stop, "curves": False})
                for k, stop in enumerate(STOPS[:, 0])
            ),
            Action("Stop 4: every θ", {"theta": round(bowl.bottom[0], 4), "curves": True}),
        ],
    )


SCENE = Scene(
    "one-dot",
    [
        THETA,
        Slider("lam", "Price λ", 1, role="fee", high=20, scale="log", knee=0.1),
        Slider("copies", "Copies of the dot", 1, role="data", low=1, high=10, scale="whole"),
        Choice("loss", "The error is the", "mean", options={"mean": "Mean of squares", "sum": "Sum of squares"}),
        Toggle("curves", "Draw the curves", True, folded=True),
    ],
    draw,
)
