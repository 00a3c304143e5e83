"""Three dots slide up and down. A charged intercept lags behind them; a free one follows."""

from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_walkthrough.scenes.kit import Axis, Choice, Drive, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, sig, term

X = np.array([-1.0, 0, 1])


@lru_cache(64)
def both_ways(level: float) -> tuple[RidgeProblem, RidgeProblem]:
    """The intercept as the weight of a column of ones, which is charged like any other, and the free one."""
    y = level + X
    return RidgeProblem(np.column_stack([np.ones(3), X]), y, intercept=False), RidgeProblem(X[:, None], y)


def draw(state: State) -> Frame:
    level, lam = state["shift"] + int(state["base"]), state["lam"]
    with_ones, centred = both_ways(level)
    (charged, charged_slope), free = with_ones.solve(lam).weights, centred.solve(lam)
    heights = Axis("target y", -4, 10) if state["base"] == "0" else Axis("target y", -8, 115)
    (best_slope,) = centred.solve(0).weights

    def fit(title: str, b: float, w: float) -> Panel:
        panel = Panel(title, Axis("feature x", -1.6, 1.6, ((-1, "−1"), (0, "0"), (1, "1"))), heights)
        panel.mark("sticks").sticks(X, b + w * X, level + X, "data", "sticks", width=2)
        panel.mark("line").slope(w, "model", title, intercept=b, width=3)
        panel.mark("dots").dots(X, level + X, "data", "dots", size=12)
        panel.mark("line").point((0, b), "model", f"b = {num(b)}", "se", symbol="square", size=9)
        panel.handle((0, level), f"The dots, at height {num(level)}", "data", y=Drive("shift"))
        return panel

    def by_hand() -> Panel:
        panel = fit("Your line", state["b"], best_slope)
        panel.handle((0, state["b"]), f"The line, at height {num(state['b'])}", "model", y=Drive("b"))
        return panel

    share = fraction("3", f"3 + {term('fee', sig(lam))}")
    return Frame(
        {
            "yours": by_hand,
            "charged": lambda: fit("Intercept charged", charged, charged_slope),
            "free": lambda: fit("Intercept free", float(free.intercept), free.weights[0]),
        },
        ["charged", "free"],
        equation(
            term("model", "b", "charged"),
            f"{share} × {term('data', num(level), 'average y')}",
            term("model", num(charged)),
        )
        + equation(term("model", "b", "free"), term("data", num(level), "average y")),
        [
            Readout("Charged b falls short by", num(level - charged), "model"),
            Readout("Free b falls short by", num(level - free.intercept), "model"),
            Readout("Weight of both", num(charged_slope), "model"),
        ],
        f"The dots are at height {num(level)}. At λ = {sig(lam)} the charged intercept is {num(charged)} "
        f"and the free one is {num(free.intercept)}.",
        {
            "charged": charged,
            "free": float(free.intercept),
            "slope": free.weights[0],
            "charged_slope": charged_slope,
            "short": level - charged,
            "yours_short": level - state["b"],
            "n": len(X),
        },
    )


SCENE = Scene(
    "intercept",
    [
        Slider("shift", "Slide the dots", 7, role="data", low=-2.5, high=8.5),
        Slider("lam", "Price λ", 1, role="fee", high=1000, scale="log"),
        Choice("base", "The dots are", "0", options={"0": "Near zero", "100": "Near 100"}),
        Slider("b", "Intercept b", 0, role="model", low=-2.5, high=8.5, extra=True),
    ],
    draw,
)
