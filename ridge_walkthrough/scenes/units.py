"""The same dots in other units: OLS predicts the same, and ridge does not, until the feature is standardised."""

from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Action, Axis, Frame, Panel, Readout, Scene, Slider, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, sig, term
from ridge_walkthrough.scenes.one_weight import DOTS, dot_plane, named_line, read_dots
from ridge_walkthrough.scenes.price import LAM, price_notice

UNIT = Slider(
    "unit", "Units in a metre", 100, "1 is metres, 100 is centimetres.", "data", low=0.01, high=1000, scale="log"
)
UNITS = UNIT.values(61)
NAMES = {1: "metres", 100: "centimetres", 1000: "millimetres"}


@lru_cache(128)
def measured(flat: tuple[float, ...], unit: float, standardize: bool) -> RidgeProblem:
    dots = read_dots(flat)
    return RidgeProblem(unit * dots.x[:, None], dots.y, intercept=False, standardize=standardize)


def draw(state: State) -> Frame:
    dots, unit, lam, standardize = read_dots(state["dots"]), state["unit"], state["lam"], state["standardize"]
    problem, in_metres = measured(state["dots"], unit, standardize), measured(state["dots"], 1, standardize)
    w, reference = problem.solve(lam).weights[0], in_metres.solve(lam).weights[0]
    prediction, name = w * unit, NAMES.get(unit, f"{sig(unit)} units a metre")

    fit = dot_plane("The same dots, another ruler", "input x, in your units")
    fit.x = Axis(fit.x.title, fit.x.low, fit.x.high, ())
    for metres in (-2, 0, 2):  # the ruler's numbers come first, so that no other label can push them aside
        fit.label((metres, -2.95), sig(metres * unit), "data", "on")
    named_line(fit, prediction, "model", f"ridge, in {name}", 3.4, "nw")
    named_line(fit, dots.best, "ref", "OLS, in any unit", -1.5, "se", dash="dash")
    named_line(fit, reference, "model", "in metres (dotted)" * (unit != 1), 2.6, "se", dash="dot")
    fit.dots(dots.x, dots.y, "data", "dots", size=12)

    # Stretching x by u has the same effect on predictions as dividing the price by u².
    curve: Array = in_metres.solve(
        lam / (np.ones_like(UNITS) if standardize and dots.x.std() > 0 else UNITS**2)
    ).weights[:, 0]
    reach = max(abs(dots.best), 0.1)
    span = Axis("prediction at 1 metre", min(dots.best, 0) - 0.2 * reach, max(dots.best, 0) + 0.2 * reach)
    effect = Panel("What that does to the prediction", Axis.along(UNIT, "units in a metre"), span)
    effect.line(UNIT.position(UNITS), curve, "model", "ridge", width=3)
    effect.slope(0, "ref", "OLS", intercept=dots.best, dash="dash", width=2)
    effect.point((effect.scrubber(UNIT, unit), prediction), "model", "ridge", "se")
    effect.label((0.05, dots.best), "OLS", "ref", "ne")

    charged = float(problem.length([w]))
    return Frame(
        [fit, effect],
        equation(
            term("model", "ŷ", "at 1 metre"),
            f"{term('model', 'w')} × {term('data', 'x')}",
            f"{term('model', sig(w))} × {term('data', sig(unit))}",
            term("model", num(prediction)),
        ),
        [
            Readout("OLS predicts", num(dots.best), "ref"),
            Readout("Ridge predicts", num(prediction), "model"),
            Readout("Weight that is charged", sig(charged), "fee"),
        ],
        f"Measured in {name}{' and standardised' * standardize}, ridge predicts {num(prediction)} at one metre. "
        f"In metres it predicts {num(reference)}. OLS predicts {num(dots.best)} in any unit.",
        {"prediction": prediction, "metres": reference, "ols": dots.best, "w": w},
        [Action("Metres", {"unit": 1}), Action("Centimetres", {"unit": 100})],
        dots.notice() or price_notice(lam, 1, LAM.high, "ridge is close to OLS even in metres", ""),
    )


SCENE = Scene("units", [UNIT, LAM, Toggle("standardize", "Standardise x first", False), DOTS], draw)
