"""Every weight against λ, over the errors on the training data and on new data."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Notice, Panel, Readout, Scene, Seed, State
from ridge_walkthrough.scenes.kit.words import equation, num, sig, signed, sub, term
from ridge_walkthrough.scenes.price import LAM, LAM_POSITIONS, LAMS
from ridge_walkthrough.scenes.simulation import World

WORLD = World(np.array([1.5, 1, 0.6, 0.3, -0.5, -1]), correlation=0.5, noise=1.2, n=9, first_seed=10)
TWO_ROWS = {
    "cross": ([[1, 1], [0, 1]], [1, 3]),
    "grow": ([[1, 1], [0, 1]], [1, 1]),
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
    facts = {"length": length, "training": training, "w1": w[0], "w2": w[1]}

    low, high = min(path.weights.min(), -0.1), path.lengths[0]
    weights = Panel("The weights", Axis.along(LAM, ""), Axis("weight", low - 0.12 * high, 1.12 * high), size=1.25)
    weights.line(LAM_POSITIONS, path.lengths, "model", "length", width=3.5)
    for j, curve in enumerate(path.weights.T):
        weights.line(LAM_POSITIONS, curve, f"c{j}", sub("w", j + 1), width=2)
        weights.label((0.015 + 0.028 * j, curve[1 + 2 * j]), sub("w", j + 1), f"c{j}", "on", size=1.1)
    here = weights.scrubber(LAM, lam)
    weights.dots(np.full(len(w), here), w, "ink", "weights now", size=6)
    weights.point((here, length), "model", "length ‖w‖")

    top = 1.15 * max(path.training[-1], 0 if path.new is None else min(path.new.max(), 3 * path.new[-1]))
    errors = Panel("Average squared error", Axis.along(LAM), Axis("error", -0.1 * top, top))
    errors.line(LAM_POSITIONS, path.training, "data", "training")
    errors.scrubber(LAM, lam)
    errors.dots([here], [training], "data", size=9)
    errors.label((LAM_POSITIONS[4], path.training[4]), "on the training data", "data", "ne")
    readouts = [Readout("Length ‖w‖", num(length), "model"), Readout("Training error", num(training), "data")]
    if path.new is not None:
        best = path.new.argmin()
        facts |= {"new": float(WORLD.error(w)), "least_new": path.new[best], "best_lam": LAMS[best]}
        errors.line(LAM_POSITIONS, path.new, "ink", "new data")
        errors.point((here, facts["new"]), "ink", size=9)
        errors.label((LAM_POSITIONS[12], path.new[12]), "on new data", "ink", "ne")
        errors.point((LAM_POSITIONS[best], path.new[best]), "ref", "lowest", "n", symbol="diamond", size=9)
        readouts.append(Readout("Error on new data", num(facts["new"])))

    squares = " + ".join(term(f"c{j}", f"{signed(value, 2 if length > 0.2 else 4)}²") for j, value in enumerate(w))
    return Frame(
        [weights, errors],
        equation(term("model", "‖w‖²"), squares, term("model", f"{sig(length)}²")),
        readouts,
        f"At λ = {sig(lam)} the weights are {', '.join(map(num, w))}. "
        + " ".join(f"{readout.label}: {readout.value}." for readout in readouts),
        facts,
        notice=Notice("In this sample OLS was lucky: no fee beats it.", ["seed"])
        if facts.get("best_lam") == 0
        else None,
        stacked=True,
    )


SCENE = Scene(
    "sweep",
    [
        replace(LAM, default=0.3),
        Choice("data", "Data", "six", options=DATA),
        Seed("seed", "New sample", 0, when={"data": ("six",)}),
    ],
    draw,
)
