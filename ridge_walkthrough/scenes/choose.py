"""Cross-validation: hold out one fold at a time, and choose λ by the error on what was held out."""

from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np

from ridge_core import CrossValidation, RidgeProblem, cross_validate, fold_numbers
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, Seed, Slider, State
from ridge_walkthrough.scenes.kit.panel import Side
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, sig, term
from ridge_walkthrough.scenes.shared.lam import choices
from ridge_walkthrough.scenes.shared.simulation import World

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
    longest: float  # of the residuals, in any fold and at any λ


@lru_cache(32)
def study(data: str, seed: int) -> Study:
    X, y = WORLDS[data].sample(seed)
    fold, whole = fold_numbers(len(y), FOLDS), RidgeProblem(X, y, intercept=False)
    without = [RidgeProblem(X[fold != k], y[fold != k], intercept=False) for k in range(FOLDS)]
    fits, validation = whole.solve(LAMS), cross_validate(X, y, LAMS, folds=FOLDS, intercept=False)
    longest = max(np.abs(y - problem.solve(LAMS).predict(X)).max() for problem in without)
    return Study(X, y, fold, whole, without, validation, fits.error(X, y), WORLDS[data].error(fits.weights), longest)


def draw(state: State) -> Frame:
    data, lam, k = study(state["data"], state["seed"]), state["lam"], state["fold"] - 1
    cv, w = data.validation, data.whole.solve(lam).weights
    misses = data.y - np.array([problem.solve(lam).weights for problem in data.without]) @ data.X.T  # fit × row
    scores = [float(np.mean(misses[j, data.fold == j] ** 2)) for j in range(FOLDS)]
    held_out, cost, true = sum(scores) / FOLDS, float(data.whole.cost(w)), float(WORLDS[state["data"]].error(w))
    training, objective = cost / len(data.y), cost + float(data.whole.fee(w, lam))

    parts = " + ".join(term("ink" if j == k else "ref", num(score, 1)) for j, score in enumerate(scores))
    return Frame(
        {"folds": lambda: folds(data, k, misses[k]), "curves": lambda: curves(data, lam, held_out, true, training)},
        ["folds", "curves"],
        equation(
            term("ink", "cross-validation error", "average of the folds"),
            fraction(parts, str(FOLDS)),
            num(held_out),
        ),
        [
            Readout("Training error", num(training), "data"),
            Readout("Total J (a sum)", num(objective, 1), "model"),
            Readout("True error on new data", num(true), "ref"),
        ],
        f"At λ = {sig(lam)} the training error is {num(training)}, the cross-validation error {num(held_out)} and "
        f"the true error {num(true)}. Cross-validation is lowest at λ = {sig(cv.best_lam)}.",
        {
            "n": len(data.y),
            "d": len(w),
            "folds": FOLDS,
            "scores": scores,
            "score": scores[k],
            "above_least": held_out / cv.error.min() - 1,
            "training": training,
            "held_out": held_out,
            "true": true,
            "best_lam": cv.best_lam,
            "one_se_lam": cv.one_se_lam,
            "ols_true": data.true[0],
            "least_true": data.true.min(),
        },
        choices(cv),
    )


def folds(data: Study, k: int, misses: Array) -> Panel:
    order, reach = np.argsort(data.fold, kind="stable"), 1.2 * data.longest
    places, out = (np.arange(len(order)) + 0.5) * FOLDS / len(order), data.fold[order] == k
    across = Axis("fold", 0, FOLDS, tuple((j + 0.5, str(j + 1)) for j in range(FOLDS)))
    panel = Panel("Each example’s miss", across, Axis("residual", -reach, reach), size=0.8)
    panel.mark("held").boxes(k, -reach, k + 1, reach, "ref", "held-out fold", fill=0.13, width=0)
    for rows, role, mark in [(~out, "data", "fitted"), (out, "ink", "held")]:
        panel.mark(mark).sticks(places[rows], np.zeros(rows.sum()), misses[order[rows]], role, mark, width=5)
    panel.mark("held").label((k + 0.5, 0.92 * reach), "hidden", "ink", "on")
    panel.mark("fitted").label(
        (3.5 if k < 2 else 1 if k == 2 else 1.5, -0.92 * reach), "used for the fit", "data", "on"
    )
    return panel


def curves(data: Study, lam: float, held_out: float, true: float, training: float) -> Panel:
    cv = data.validation
    top = 1.2 * max(max(curve[-1], min(curve[0], 2 * curve[-1])) for curve in (cv.error, data.true))
    panel = Panel("Errors at each price", Axis.along(LAM), Axis("mean squared error", -0.1 * top, top))
    panel.mark("band").band(POSITIONS, cv.error - cv.standard_error, cv.error + cv.standard_error, "ink", "band")
    here, above = panel.scrubber(LAM, lam), cv.error[22] > data.true[22]
    for mark, role, name, curve, now, at, side in [
        ("cv", "ink", "cross-validation", cv.error, held_out, 22, "n" if above else "s"),
        ("true", "ref", "true (dashed)", data.true, true, 22, "s" if above else "n"),
        ("training", "data", "training", data.training, training, 70, "se"),
    ]:
        drawn = panel.mark(mark)
        drawn.line(POSITIONS, curve, role, name, dash="dash" if mark == "true" else "solid")
        drawn.point((here, now), role, size=9)
        drawn.label((POSITIONS[at], curve[at]), name, role, cast(Side, side))
    limit = (cv.error + cv.standard_error)[cv.error.argmin()]
    panel.mark("band").line(
        LAM.position([cv.best_lam, LAM.high]), [limit, limit], "model", "limit", width=1.5, dash="dot"
    )
    for choice, mark, symbol in [(cv.best_lam, "lowest", "diamond"), (cv.one_se_lam, "cautious", "square")]:
        place = LAM.position(choice), cv.error[choice == LAMS][0]
        panel.mark(mark).point(place, "model", mark, "s", symbol=symbol, size=11)
    return panel


SCENE = Scene(
    "choose",
    [
        LAM,
        Slider("fold", "Hidden fold", 4, low=1, high=FOLDS, scale="whole"),
        Choice("data", "Data", "hard", options={"hard": "Many features", "easy": "Easy problem"}),
        Seed("seed", "New sample", 0),
    ],
    draw,
)
