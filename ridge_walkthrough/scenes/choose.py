"""Cross-validation: hold out one fold at a time, and choose λ by the error on what was held out."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ridge_core import CrossValidation, RidgeProblem, cross_validate, fold_numbers
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Action, Axis, Choice, Frame, Panel, Readout, Scene, Seed, Slider, State
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, sig, term
from ridge_walkthrough.scenes.simulation import World

FOLDS = 5
LAM = Slider("lam", "Price λ", 1, role="fee", high=1000, scale="log")
LAMS = np.array(LAM.stops[::3])
POSITIONS = LAM.position(LAMS)
WORLDS = {
    "hard": World(np.linspace(0.9, -0.5, 16), correlation=0.4, noise=2, n=30, first_seed=5),
    "easy": World(np.array([2, -1.5]), correlation=0, noise=1, n=60, first_seed=3),
}


@dataclass(frozen=True)
class Study:
    X: Array
    y: Array
    fold: np.typing.NDArray[np.intp]
    whole: RidgeProblem
    without: list[RidgeProblem]  # each fold in turn
    validation: CrossValidation
    training: Array
    true: Array


@lru_cache(32)
def study(data: str, seed: int) -> Study:
    X, y = WORLDS[data].sample(seed)
    fold, whole = fold_numbers(len(y), FOLDS), RidgeProblem(X, y, intercept=False)
    without = [RidgeProblem(X[fold != k], y[fold != k], intercept=False) for k in range(FOLDS)]
    fits, validation = whole.solve(LAMS), cross_validate(X, y, LAMS, folds=FOLDS, intercept=False)
    return Study(X, y, fold, whole, without, validation, fits.error(X, y), WORLDS[data].error(fits.weights))


def draw(state: State) -> Frame:
    data, lam, k = study(state["data"], state["seed"]), state["lam"], state["fold"] - 1
    cv, w = data.validation, data.whole.solve(lam).weights
    misses = data.y - np.array([problem.solve(lam).weights for problem in data.without]) @ data.X.T  # fit × row
    scores = [float(np.mean(misses[j, data.fold == j] ** 2)) for j in range(FOLDS)]
    held_out, cost, true = sum(scores) / FOLDS, float(data.whole.cost(w)), float(WORLDS[state["data"]].error(w))
    training, objective = cost / len(data.y), cost + float(data.whole.fee(w, lam))

    order = np.argsort(data.fold, kind="stable")
    places, out = (np.arange(len(order)) + 0.5) * FOLDS / len(order), data.fold[order] == k
    reach = 1.1 * np.abs(data.y).max()
    ticks = tuple((j + 0.5, str(j + 1)) for j in range(FOLDS))
    folds = Panel(
        "Misses, with one fold held out", Axis("fold", 0, FOLDS, ticks), Axis("residual", -reach, reach), size=0.8
    )
    folds.boxes(k, -reach, k + 1, reach, "ref", "held-out fold", fill=0.13, width=0)
    for rows, role, name in [(~out, "data", "fitted"), (out, "ink", "held out")]:
        folds.sticks(places[rows], np.zeros(rows.sum()), misses[k, order[rows]], role, name, width=3.5)
    folds.label((k + 0.5, 0.9 * reach), "held out", "ink", "on")
    folds.label((3.5 if k < 2 else 1 if k == 2 else 1.5, -0.9 * reach), "used for the fit", "data", "on")

    top = 1.25 * max(cv.error[-1], min(cv.error[0], 2 * cv.error[-1]))
    curves = Panel("Three errors", Axis.along(LAM), Axis("average squared error", -0.06 * top, top))
    curves.band(POSITIONS, cv.error - cv.standard_error, cv.error + cv.standard_error, "ink", "one standard error")
    here = curves.scrubber(LAM, lam)
    for role, name, curve, now in [
        ("ink", "cross-validation", cv.error, held_out),
        ("ref", "true", data.true, true),
        ("data", "training", data.training, training),
    ]:
        curves.line(POSITIONS, curve, role, name, dash="dash" if name == "true" else "solid")
        curves.dots([here], [now], role, size=9)
    rivals = sorted([(cv.error[22], "cross-validation", "ink"), (data.true[22], "true (dashed)", "ref")])
    for above, (height, name, role) in enumerate(rivals):
        curves.label((POSITIONS[22], height), name, role, "n" if above else "s")
    curves.label((POSITIONS[78], data.training[78]), "training", "data", "se")
    for choice, label, symbol in [(cv.best_lam, "lowest", "diamond"), (cv.one_se_lam, "cautious", "square")]:
        curves.point((LAM.position(choice), cv.error[choice == LAMS][0]), "model", label, "s", symbol=symbol, size=11)

    parts = " + ".join(term("ink" if j == k else "ref", num(score, 1)) for j, score in enumerate(scores))
    return Frame(
        [folds, curves],
        equation(
            term("ink", "cross-validation error", "average of the five folds"),
            fraction(parts, str(FOLDS)),
            num(held_out),
        ),
        [
            Readout("Training error", num(training), "data"),
            Readout("Objective J (a sum)", num(objective, 1), "model"),
            Readout("True error on new data", num(true), "ref"),
        ],
        f"At λ = {sig(lam)} the training error is {num(training)}, the cross-validation error {num(held_out)} and "
        f"the true error {num(true)}. Cross-validation is lowest at λ = {sig(cv.best_lam)}.",
        {
            "training": training,
            "held_out": held_out,
            "true": true,
            "best_lam": cv.best_lam,
            "one_se_lam": cv.one_se_lam,
            "ols_true": data.true[0],
            "least_true": data.true.min(),
        },
        [Action("Lowest error", {"lam": cv.best_lam}), Action("Cautious choice", {"lam": cv.one_se_lam})],
    )


SCENE = Scene(
    "choose",
    [
        LAM,
        Slider("fold", "Fold held out", 4, low=1, high=FOLDS, scale="whole"),
        Choice("data", "Data", "hard", options={"hard": "Many features", "easy": "Easy problem"}),
        Seed("seed", "New sample", 0),
    ],
    draw,
)
