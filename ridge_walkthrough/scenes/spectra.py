"""Ridge on real data: a hundred near twins, wild OLS weights, and predictions for pieces that were kept hidden."""

import math
from functools import cache

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Readout, Scene, Seed, Slider, State
from ridge_walkthrough.scenes.kit.words import num, sig
from ridge_walkthrough.scenes.shared.meat import HIDDEN, MOST_ROWS, PRICE, WAVELENGTHS, samples, split, validated
from ridge_walkthrough.scenes.shared.predictions import against_truth, predictions

X, FAT = samples()
LEAN_FIRST = np.argsort(FAT, kind="stable")
CORRELATIONS = np.asarray(np.corrcoef(X.T))
BUMP = 930  # nm, where fatty pieces absorb more
ACROSS = Axis("wavelength (nm)", 845, 1055)
ABSORBED = 1.9, 5.7


def draw(state: State) -> Frame:
    data, lam, other = split(state["seed"], state["rows"]), state["lam"], state["other"] - 1
    fits = data.problem.solve([0, lam])
    (ols, w), predicted = fits.weights * data.problem.scale, fits.predict(data.X)
    ols_miss, miss = np.sqrt(fits.error(data.X, data.y))
    guess = math.sqrt(data.problem.solve(np.inf).error(data.X, data.y))
    piece, (errors, best_lam) = LEAN_FIRST[state["piece"] - 1], validated()

    def hidden() -> Panel:
        panel = against_truth(f"The {HIDDEN} hidden pieces", Axis("true fat (%)", -14, 66))
        for row, role, name in zip(predicted, ["ref", "model"], ["OLS", "ridge"], strict=True):
            predictions(panel.mark(name.lower()), data.y, row, role, name, 8)
            panel.mark(name.lower()).label((-12, 62), f"● {name}", role, "se")
        return panel

    return Frame(
        {
            "light": lambda: light(piece, other),
            "pair": lambda: two_wavelengths(other),
            "weights": lambda: weights(ols, w),
            "shape": lambda: shape(w),
            "hidden": hidden,
            "folds": folds,
        },
        ["shape", "hidden"],
        "",
        [
            Readout("Ridge’s typical miss", num(miss, 1), "model"),
            Readout("OLS’s" if fits.unique[0] else "OLS’s, with the smallest weights", num(ols_miss, 1), "ref"),
            Readout("Guessing the average", num(guess, 1), "ref"),
            Readout("Biggest weight", sig(np.abs(w).max()), "model"),
        ],
        f"Fitted to {state['rows']} pieces at λ = {sig(lam)}, ridge typically misses the fat of a hidden piece by "
        f"{num(miss, 1)} points, and OLS by {num(ols_miss, 1)}.",
        {
            "n": len(FAT),
            "d": len(w),
            "hidden": HIDDEN,
            "fat": FAT[piece],
            "fattest": FAT.max(),
            "bump": BUMP,
            "correlation": CORRELATIONS[0, other],
            "least_alike": CORRELATIONS.min(),
            "ols_biggest": np.abs(ols).max(),
            "biggest": np.abs(w).max(),
            "peak": WAVELENGTHS[w.argmax()],
            "miss": miss,
            "ols_error": ols_miss**2,
            "ols_miss": ols_miss,
            "guess": guess,
            "cv_ols": errors[0],
            "cv_least": errors.min(),
            "cv_ols_miss": math.sqrt(errors[0]),
            "cv_least_miss": math.sqrt(errors.min()),
            "best_lam": best_lam,
        },
    )


@cache
def background() -> Panel:
    panel = Panel("Each curve is one piece of meat", ACROSS, Axis("light absorbed", *ABSORBED))
    panel.mark("others").graphs(WAVELENGTHS[::3], X[LEAN_FIRST[::8], ::3], "data", "others", width=1, opacity=0.3)
    return panel


def light(piece: int, other: int) -> Panel:
    panel = background().copy()
    panel.mark("piece").line(WAVELENGTHS, X[piece], "data", "piece", width=4)
    panel.mark("piece").label((WAVELENGTHS[25], X[piece, 25]), f"{num(FAT[piece], 1)}% fat", "data", "nw", size=1.15)
    for feature, name in [(0, "first"), (other, "other")]:
        panel.mark("two").rule(WAVELENGTHS[feature], "ink", name)
        panel.mark("two").label((WAVELENGTHS[feature], ABSORBED[1] - 0.3 * bool(feature)), name, "ink", "se")
    return panel


def two_wavelengths(other: int) -> Panel:
    axes = Axis("absorbed at the first wavelength", *ABSORBED), Axis("at the other", *ABSORBED)
    panel = Panel("Each dot is one piece", *axes)
    panel.mark("dots").dots(X[:, 0], X[:, other], "data", "pieces", size=6, opacity=0.6, crowd=True)
    return panel


def weights(ols: Array, w: Array) -> Panel:
    panel = Panel("One weight for each wavelength", ACROSS, Axis("weight", -34_000, 34_000, ((0, "0"),)))
    panel.slope(0, "ref", "zero", width=1, opacity=0.4)
    panel.mark("ols").line(WAVELENGTHS, ols, "ref", "OLS", width=1.5, opacity=0.7)
    for j in (ols.argmax(), ols.argmin()):
        panel.mark("ols").label((WAVELENGTHS[j], ols[j]), f"OLS: {sig(ols[j])}", "ref", "e")
    panel.mark("ridge").line(WAVELENGTHS, w, "model", "ridge", width=2.5)
    return panel


def shape(w: Array) -> Panel:
    panel = Panel("Ridge’s weights, magnified to fit", ACROSS, Axis("weight", -1.25, 1.25, ((0, "0"),)))
    heights = w / np.abs(w).max()
    panel.slope(0, "ref", "zero", width=1, opacity=0.4)
    panel.mark("ridge").line(WAVELENGTHS, heights, "model", "ridge", width=3)
    for j in (w.argmax(), w.argmin()):
        panel.mark("ridge").label((WAVELENGTHS[j], heights[j]), sig(w[j]), "model", "ne" if w[j] > 0 else "se")
    panel.mark("bump").rule(BUMP, "data", "bump", dash="dash", opacity=0.6)
    panel.mark("bump").label((BUMP, -1.25), "the fatty bump", "data", "ne")
    return panel


def folds() -> Panel:
    errors, best_lam = validated()
    positions, misses = PRICE.position(PRICE.stops), np.sqrt(errors)
    panel = Panel("Cross-validation on all the pieces", Axis.along(PRICE), Axis("typical miss", 0, 12))
    panel.mark("cv").line(positions[::3], misses[::3], "ink", "cross-validation")
    panel.mark("ols").point((0, misses[0]), "ref", "OLS", "ne", symbol="diamond")
    panel.mark("lowest").point((PRICE.position(best_lam), misses.min()), "model", "lowest", "s", symbol="diamond")
    return panel


SCENE = Scene(
    "spectra",
    [
        PRICE,
        Slider("rows", "Pieces to learn from", MOST_ROWS, role="data", low=20, high=MOST_ROWS, scale="whole"),
        Seed("seed", "Hide other pieces", 0),
        Slider("piece", "Piece, lean to fatty", 10, role="data", extra=True, low=1, high=len(FAT), scale="whole"),
        Slider("other", "Other wavelength, by number", 15, extra=True, low=2, high=len(WAVELENGTHS), scale="whole"),
    ],
    draw,
)
