"""The hook: a curve built from bumps goes wild through a dozen dots, until its weights have a price."""

from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Drive, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.words import num, sig

X = np.array([0.3, 1.0, 2.1, 3.3, 3.6, 5.1, 5.4, 5.7, 6.6, 8.1, 9.3, 9.7])
Y = np.array([-1.3, -0.2, 0.1, 1.0, 1.2, 0.7, 0.9, 0.1, -1.0, -1.2, -1.0, -1.0])
NUDGED = 6
CENTRES, WIDTH = np.linspace(0.3, 9.7, 12), 1.1
ALONG = np.linspace(0.3, 9.7, 161)
ACROSS = Axis("", -0.2, 10.2, ())


def bumps(x: Array) -> Array:
    return np.exp(-(((x[:, None] - CENTRES) / WIDTH) ** 2) / 2)


BUMPS = bumps(ALONG)
AROUND = np.clip(CENTRES[:, None] + WIDTH * np.linspace(-3.5, 3.5, 29), ALONG[0], ALONG[-1])  # where each hump shows
HUMPS = np.array([bumps(x)[:, j] for j, x in enumerate(AROUND)])


@lru_cache(64)
def nudged(by: float) -> RidgeProblem:
    return RidgeProblem(bumps(X), Y + by * (np.arange(len(X)) == NUDGED), intercept=False)


def draw(state: State) -> Frame:
    problem, lam = nudged(state["nudge"]), state["lam"]
    w, y = problem.solve(lam).weights, problem.target
    biggest = np.abs(w).max()

    fit = Panel("A dozen dots, and a curve to fit them", ACROSS, Axis("", -4.2, 4.6, ()), bare=True, size=1.9)
    before = BUMPS @ nudged(0).solve(lam).weights
    fit.mark("before").line(ALONG, before, "ref", "before the nudge", width=1.5, dash="dash", opacity=0.6)
    fit.mark("curve").line(ALONG, BUMPS @ w, "model", "curve", width=3.5)
    fit.mark("dots").dots(X, y, "data", "dots", size=12)
    fit.mark("dots").handle((X[NUDGED], y[NUDGED]), "The dot to nudge", "data", y=Drive("nudge"))

    bars = Panel("The twelve humps that add up to it", ACROSS, Axis("", -1.25 * TALLEST, 1.25 * TALLEST, ()), bare=True)
    bars.slope(0, "ref", "zero", width=1, opacity=0.5)
    bars.mark("humps").graphs(AROUND, HUMPS * w[:, None], "model", "humps", width=1, opacity=0.45)
    bars.mark("bars").boxes(CENTRES - 0.2, 0, CENTRES + 0.2, w, "model", "weights", fill=0.5)
    for j in (w.argmax(), w.argmin()):
        bars.mark("bars").label((CENTRES[j], w[j]), sig(round(w[j], 1)), "model", "n" if w[j] > 0 else "s")

    return Frame(
        {"fit": lambda: fit, "bars": lambda: bars},
        ["fit", "bars"],
        "",
        [Readout("Biggest weight", num(biggest, 1), "model")],
        f"A curve fitted to twelve dots. At a price of {sig(lam)}, its biggest weight is {num(biggest, 1)}.",
        {
            "biggest": biggest,
            "moved": abs(state["nudge"]),
            "change": np.abs(BUMPS @ w - before).max(),
            "swing": np.abs(BUMPS @ w).max(),
        },
        stacked=True,
    )


NUDGE = Slider("nudge", "Nudge one dot", 0, role="data", low=-0.3, high=0.3)
TALLEST = max(np.abs(nudged(by).solve(0).weights).max() for by in (NUDGE.low, NUDGE.high))
SCENE = Scene("home", [Slider("lam", "Price λ", 0, role="fee", high=10, scale="log", knee=1e-8), NUDGE], draw)
