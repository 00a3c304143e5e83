"""The whole story in one frame: the ellipse and the circle touch at the ridge answer."""

import math
from dataclasses import replace
from functools import lru_cache

from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Notice, Panel, Readout, Scene, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.price import LAM, LAM_POSITIONS, LAMS, price_notice
from ridge_walkthrough.scenes.two_weights import MILD_RHO, OLS_POINT, N, aimed_at, data_bowl, ols_text, weight_plane

PRICE = replace(LAM, default=25)
LAYERS = {"ellipses": "The data’s ellipses", "circle": "The fee’s circle", "pulls": "The two pulls", "path": "The path"}


@lru_cache(64)
def path(ols: tuple[float, float], rho: float, n: int) -> Array:
    return aimed_at(ols, rho, n).problem.solve(LAMS).weights


def tangency(state: State, title: str, ols_label: str = "OLS") -> tuple[Panel, Array]:
    """The picture, and the answer in it."""
    data, lam = aimed_at(state["ols"], state["rho"], state["n"]), state["lam"]
    w = data.problem.solve(lam).weights
    plane = weight_plane(title, (-2.6, 5.6), (-2.6, 3.4), size=1.9)
    if state["circle"]:
        plane.circles(math.hypot(*w), "fee", "circle", fill=0.1)
    if state["path"]:
        plane.curves(path(state["ols"], state["rho"], state["n"]), "model", "path", width=2, dash="dot")
    if state["ellipses"]:
        plane.ellipses(data.bowl, data.bowl.rise(w), "data", "touching ellipse")
    data_bowl(plane, data.bowl, label=ols_label, rings=6 * state["ellipses"], opacity=0.3)
    if state["pulls"]:
        by_data, by_fee = -data.problem.cost_gradient(w), -data.problem.fee_gradient(w, lam)
        scale = 1 / (math.hypot(*by_fee) + 1.5 * state["n"])  # one scale for both, which keeps them in the frame
        plane.arrow(w, 1.5 * scale * by_data, "data", "data pulls out")
        plane.arrow(w, 1.5 * scale * by_fee, "fee", "fee pulls in")
    plane.point(w, "model", "ridge", "n", size=15)
    plane.labels.insert(0, plane.labels.pop())  # the answer's label has first pick of a place
    plane.point((0, 0), "fee", "zero", "sw", symbol="square", size=8)
    plane.point_handle(state["ols"], f"The best fit to the data, at {pair(state['ols'], 1)}", "ref", "ols")
    return plane, w


def draw(state: State) -> Frame:
    data, lam = aimed_at(state["ols"], state["rho"], state["n"]), state["lam"]
    plane, w = tangency(state, "Cost and fee, from above")
    budget, cost, fee = float(data.problem.length(w)), data.problem.cost(w), data.problem.fee(w, lam)

    exchange = Panel("Each price has its budget", Axis.along(LAM), Axis("budget t, the circle’s radius", -0.3, 5.8))
    exchange.line(LAM_POSITIONS, data.problem.length(path(state["ols"], state["rho"], state["n"])), "model", "budgets")
    exchange.point((exchange.scrubber(LAM, lam), budget), "model", f"t = {num(budget)}")

    return Frame(
        [plane, exchange],
        equation(
            term("model", "w", "ridge"),
            f"({term('data', 'XᵀX')} + {term('fee', f'{sig(lam)} I', 'λI')})⁻¹ {term('data', 'Xᵀy')}",
            term("model", pair(w), f"length {num(budget)}"),
        ),
        [
            Readout("OLS weights", ols_text(data.bowl), "ref"),
            Readout("Cost", num(cost, 1), "data"),
            Readout("Fee", num(fee, 1), "fee"),
        ],
        f"At λ = {sig(lam)} an ellipse around the OLS point {ols_text(data.bowl)} touches the circle of radius "
        f"{num(budget)} at the ridge answer {pair(w)}.",
        {"w1": w[0], "w2": w[1], "budget": budget, "ols_length": float(data.problem.length(data.bowl.bottom))},
        notice=Notice("OLS is at zero already, so there is nothing to shrink.", ["ols", "rho"])
        if math.hypot(*data.bowl.bottom) < 0.2
        else price_notice(lam, 0.5, 500, "ridge sits almost on the OLS point", "the circle has all but closed"),
    )


SCENE = Scene(
    "summary",
    [
        PRICE,
        *(Toggle(name, label, True) for name, label in LAYERS.items()),
        replace(MILD_RHO, folded=True),
        replace(N, folded=True),
        OLS_POINT,
    ],
    draw,
)
