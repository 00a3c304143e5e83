"""The same dots in other units: OLS predicts the same, and ridge does not, until the feature is standardised."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Action, Axis, Frame, Panel, Readout, Scene, Slider, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, sig, term
from ridge_walkthrough.scenes.shared.dots import DOTS, Dots, dot_plane, named_line, read_dots
from ridge_walkthrough.scenes.shared.lam import LAM

UNIT = Slider(
    "unit",
    "Units in a metre (100 is cm)",
    100,
    "1 is metres, 100 is centimetres.",
    "data",
    low=0.01,
    high=1000,
    scale="log",
)
UNITS = UNIT.values(61)
NAMES = {1: "metres", 100: "centimetres", 1000: "millimetres"}


@lru_cache(128)
def measured(flat: tuple[float, ...], unit: float, standardize: bool) -> RidgeProblem:
    dots = read_dots(flat)
    return RidgeProblem(unit * dots.x[:, None], dots.y, intercept=False, standardize=standardize)


def draw(state: State) -> Frame:
    dots, unit, lam = read_dots(state["dots"]), state["unit"], state["lam"]
    standardize = state["standardize"] and bool(np.ptp(dots.x))
    problem, in_metres = measured(state["dots"], unit, standardize), measured(state["dots"], 1, standardize)
    w, reference = problem.solve(lam).weights[0], in_metres.solve(lam).weights[0]
    prediction, name = w * unit, NAMES.get(unit, f"{sig(unit)} units a metre")
    # Stretching x by u has the same effect on predictions as dividing the price by u².
    prices = lam / (np.ones_like(UNITS) if standardize else UNITS**2)
    stuck = "These dots all have the same x. With no spread to divide by, it cannot be standardised."
    return Frame(
        {
            "fit": lambda: fit(dots, unit, prediction, reference),
            "effect": lambda: effect(dots, unit, prediction, in_metres.solve(prices).weights[:, 0]),
        },
        ["fit", "effect"],
        equation(
            term("model", "ŷ", "at 1 metre"),
            f"{term('model', sig(w), 'w')} × {term('data', sig(unit), 'x')}",
            term("model", num(prediction)),
        ),
        [
            Readout("OLS predicts", num(dots.best), "ref"),
            Readout("Ridge predicts", num(prediction), "model"),
            Readout("Weight that is charged", sig(problem.length([w])), "fee"),
        ],
        f"Measured in {name}{' and standardised' * standardize}, ridge predicts {num(prediction)} at one metre. "
        f"In metres it predicts {num(reference)}. OLS predicts {num(dots.best)} in any unit.",
        {
            "prediction": prediction,
            "metres": reference,
            "ols": dots.best,
            "w": w,
            "spread": dots.x.std(),
            "ols_w": dots.best / unit,
            "ols_fee": float(problem.fee([dots.best / unit], lam)),
        },
        {"metres": Action("Metres", {"unit": 1}), "centimetres": Action("Centimetres", {"unit": 100})},
        stuck if state["standardize"] and not standardize else dots.notice,
    )


def fit(dots: Dots, unit: float, prediction: float, reference: float) -> Panel:
    panel = dot_plane("Trees, against the average", "width x, in your units", "height y, in metres")
    panel.x = replace(panel.x, ticks=())
    for metres in (-2, 0, 2):  # the ruler's numbers come first, so that no other label can push them aside
        panel.mark("ruler").label((metres, -3.3), sig(metres * unit), "data", "on")
    named_line(panel.mark("ridge"), prediction, "model", "ridge", 3.9, "nw")
    named_line(panel.mark("ols"), dots.best, "ref", "OLS", -3.2, "se", dash="dash")
    named_line(panel.mark("metres"), reference, "model", "ridge in metres", 2.2, "se", dash="dot")
    panel.mark("dots").dots(dots.x, dots.y, "data", "dots", size=12)
    return panel


def effect(dots: Dots, unit: float, prediction: float, curve: Array) -> Panel:
    reach = max(abs(dots.best), 0.1)
    up = Axis("prediction at 1 metre", min(dots.best, 0) - 0.2 * reach, max(dots.best, 0) + 0.2 * reach)
    panel = Panel("The prediction in each unit", Axis.along(UNIT, "units in a metre"), up)
    panel.mark("ridge").line(UNIT.position(UNITS), curve, "model", "ridge", width=3)
    panel.mark("ols").slope(0, "ref", "OLS", intercept=dots.best, dash="dash", width=2)
    panel.mark("ridge").point((panel.scrubber(UNIT, unit), prediction), "model", "ridge", "se")
    panel.mark("ols").label((0.05, dots.best), "OLS", "ref", "ne")
    return panel


SCENE = Scene("units", [UNIT, LAM, Toggle("standardize", "Standardise x first", False), DOTS], draw)
