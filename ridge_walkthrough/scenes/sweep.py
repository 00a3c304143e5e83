"""Every weight against λ, over the errors on the training data and on new data."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, Seed, State
from ridge_walkthrough.scenes.kit.words import equation, num, sig, signed, sub, term
from ridge_walkthrough.scenes.shared import two_rows
from ridge_walkthrough.scenes.shared.lam import LAM, LAM_POSITIONS, LAMS
from ridge_walkthrough.scenes.shared.simulation import World

WORLD = World(np.array([1.5, 1, 0.6, 0.3, -0.5, -1]), correlation=0.5, noise=1.2, n=9, first_seed=10)
TWO_ROWS: dict[str, tuple[ArrayLike, ArrayLike]] = {
    "cross": (two_rows.X, two_rows.Y),
    "grow": (two_rows.X, [1, 1]),
    "uneven": ([[1, 0], [0, 3]], [1, 3]),
}
DATA = {"six": "Six weights", "cross": "Crosses 0", "grow": "Grows", "uneven": "Uneven"}


@dataclass(frozen=True)
class Sweep:
    problem: RidgeProblem
    weights: Array
    lengths: Array
    training: Array
    new: Array | None  # unknown for the two-row examples, which have no truth


@lru_cache(32)
def sweep(data: str, seed: int) -> Sweep:
    X, y = WORLD.sample(seed) if data == "six" else TWO_ROWS[data]
    problem = RidgeProblem(X, y, intercept=False)
    weights = problem.solve(LAMS).weights
    new = WORLD.error(weights) if data == "six" else None
    return Sweep(problem, weights, problem.length(weights), problem.cost(weights) / problem.n, new)


def draw(state: State) -> Frame:
    path, lam = sweep(state["data"], state["seed"]), state["lam"]
    w = path.problem.solve(lam).weights
    length, training = float(path.problem.length(w)), float(path.problem.cost(w)) / path.problem.n
    facts = {"length": length, "training": training, "w1": w[0], "w2": w[1], "n": path.problem.n, "d": len(w)}
    readouts = [Readout("Length ‖w‖", num(length), "model"), Readout("Training error", num(training), "data")]
    if path.new is not None:
        facts |= {"new": float(WORLD.error(w)), "least_new": path.new.min(), "best_lam": LAMS[path.new.argmin()]}
        readouts.append(Readout("Error on new data", num(facts["new"])))

    squares = " + ".join(term(f"c{j}", f"{signed(value, 2 if length > 0.2 else 4)}²") for j, value in enumerate(w))
    return Frame(
        {
            "weights": lambda: weights(path, lam, w, length),
            "errors": lambda: errors(path, lam, training, facts.get("new")),
        },
        ["weights", "errors"],
        equation(term("model", "‖w‖²"), squares, term("model", f"{sig(length)}²")),
        readouts,
        f"At λ = {sig(lam)} the weights are {', '.join(map(num, w))}. "
        + " ".join(f"{readout.label}: {readout.value}." for readout in readouts),
        facts,
        notice="In this sample OLS was lucky: no fee beats it." if facts.get("best_lam") == 0 else "",
        stacked=True,
    )


def weights(path: Sweep, lam: float, w: Array, length: float) -> Panel:
    low, high = min(path.weights.min(), -0.1), path.lengths[0]
    panel = Panel("The weights", Axis.along(LAM), Axis("weight", low - 0.2 * high, 1.12 * high), size=1.15)
    here = panel.scrubber(LAM, lam)
    panel.mark("length").line(LAM_POSITIONS, path.lengths, "model", "length", width=3.5)
    panel.mark("length").point((here, length), "model", "length ‖w‖")
    for j, curve in enumerate(path.weights.T):
        drawn, name, at = panel.mark("others" if j else "first"), sub("w", j + 1), 2 + 5 * (j % 3)
        drawn.line(LAM_POSITIONS, curve, f"c{j}", name, width=2.25)
        drawn.dots([here], [w[j]], f"c{j}", size=8)
        drawn.label((LAM_POSITIONS[at], curve[at]), name, f"c{j}", "on", size=1.1)
    return panel


def errors(path: Sweep, lam: float, training: float, new: float | None) -> Panel:
    worst = 0 if path.new is None else min(path.new.max(), 3 * path.new[-1])
    top = 1.15 * max(path.training[-1], worst)
    panel = Panel("Mean squared error", Axis.along(LAM), Axis("error", -0.2 * top, top))
    here, fitted = panel.scrubber(LAM, lam), panel.mark("training")
    fitted.line(LAM_POSITIONS, path.training, "data", "training")
    fitted.dots([here], [training], "data", size=9)
    fitted.label((LAM_POSITIONS[62], path.training[62]), "on the training data", "data", "se")
    if path.new is not None:
        unseen, best = panel.mark("new"), path.new.argmin()
        unseen.line(LAM_POSITIONS, path.new, "ink", "new data")
        unseen.point((here, new), "ink", size=9)
        unseen.label((LAM_POSITIONS[12], path.new[12]), "on new data", "ink", "ne")
        panel.mark("lowest").point(
            (LAM_POSITIONS[best], path.new[best]), "ref", "lowest", "n", symbol="diamond", size=10
        )
    return panel


SCENE = Scene(
    "sweep",
    [
        replace(LAM, default=0.3),
        Choice("data", "Data", "six", options=DATA),
        Seed("seed", "New sample", 0, when={"data": ("six",)}),
    ],
    draw,
)
