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
    return RidgeProblem(np.column_stack([np.ones(3), X]), level + X, intercept=False), RidgeProblem(
        X[:, None], level + X
    )


def draw(state: State) -> Frame:
    level, lam = state["shift"] + int(state["base"]), state["lam"]
    with_ones, centred = both_ways(level)
    (charged, charged_slope), free = with_ones.solve(lam).weights, centred.solve(lam)
    heights = Axis("output y", -4, 10) if state["base"] == "0" else Axis("output y", 60, 112)

    panels = []
    for title, b, w in [
        ("Intercept charged", charged, charged_slope),
        ("Intercept free", float(free.intercept), free.weights[0]),
    ]:
        panel = Panel(title, Axis("input x", -1.6, 1.6, ((-1, "−1"), (0, "0"), (1, "1"))), heights)
        panel.sticks(X, b + w * X, level + X, "ref", "sticks", width=1.5)
        panel.slope(w, "model", title, intercept=b, width=3)
        panel.dots(X, level + X, "data", "dots", size=12)
        panel.point((0, b), "model", f"intercept b = {num(b)}", "se", symbol="square", size=9)
        panel.handle((0, level), f"The dots, at height {num(level)}", "data", y=Drive("shift"))
        panels.append(panel)

    share = fraction("3", f"3 + {term('fee', sig(lam))}")
    return Frame(
        panels,
        equation(
            term("model", "b", "charged"),
            f"{share} × {term('data', num(level), 'average y')}",
            term("model", num(charged)),
        )
        + equation(term("model", "b", "free"), term("data", num(level), "average y")),
        [
            Readout("Charged b falls short by", num(level - charged), "model"),
            Readout("Free b falls short by", num(level - free.intercept), "model"),
            Readout("Slope of both", num(charged_slope), "model"),
        ],
        f"The dots are at height {num(level)}. At λ = {sig(lam)} the charged intercept is {num(charged)} "
        f"and the free one is {num(free.intercept)}.",
        {"charged": charged, "free": float(free.intercept), "slope": free.weights[0], "charged_slope": charged_slope},
    )


SCENE = Scene(
    "intercept",
    [
        Slider("shift", "Slide the dots", 7, role="data", low=-2.5, high=8.5),
        Slider("lam", "Price λ", 1, role="fee", high=1000, scale="log"),
        Choice("base", "The dots start", "0", options={"0": "Around 0", "100": "Around 100"}),
    ],
    draw,
)
