"""The whole story in one frame: the ellipse and the circle touch at the ridge answer."""

import math
from dataclasses import replace

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import (
    Axis,
    Choice,
    Drive,
    Frame,
    Panel,
    Points,
    Readout,
    Scene,
    Slider,
    State,
    Toggle,
)
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.shared import twins
from ridge_walkthrough.scenes.shared.lam import LAM, LAM_POSITIONS
from ridge_walkthrough.scenes.shared.twins import MILD_RHO, OLS_POINT, N

LAYERS = {"ellipses": "The data’s ellipses", "circle": "The fee’s circle", "pulls": "The two pulls", "path": "The path"}


def draw(state: State) -> Frame:
    sample, by_budget = (state["ols"], state["rho"], state["n"]), state["by"] == "budget"
    problem, path, guess = twins.aimed_at(*sample), twins.aimed_path(*sample), state["guess"]
    lam = problem.lam_for_length(state["budget"]) if by_budget else state["lam"]
    w, bowl = problem.solve(lam).weights, problem.bowl()
    length, cost, fee = float(problem.length(w)), float(problem.cost(w)), problem.fee(w, lam)
    budget = state["budget"] if by_budget else length
    return Frame(
        {
            "plane": lambda: plane(problem, state, lam, w, budget, path),
            "exchange": lambda: exchange(problem.length(path), lam, length, not by_budget),
        },
        ["plane", "exchange"],
        equation(
            term("model", "ŵ", "ridge"),
            f"({term('data', 'XᵀX')} + {term('fee', f'{sig(lam)} I', 'λI')})⁻¹ {term('data', 'Xᵀy')}",
            term("model", pair(w), f"length {num(length)}"),
        ),
        [
            Readout("OLS weights", twins.ols_text(bowl), "ref"),
            Readout("Cost + fee", f"{num(cost, 1)} + {num(fee, 1)}", "model"),
        ],
        f"At λ = {sig(lam)} the ridge answer is {pair(w)}, at a distance of {num(length)} from zero. "
        f"OLS is at {twins.ols_text(bowl)}.",
        {
            "ridge": w,
            "w1": w[0],
            "w2": w[1],
            "price": lam,
            "budget": budget,
            "length": length,
            "cost": cost,
            "ols_length": float(problem.length(bowl.bottom)),
            "guess_cost": float(problem.cost(guess)),
            "guess_length": math.hypot(*guess),
            "overspent": math.hypot(*guess) - budget,
        },
    )


def plane(problem: RidgeProblem, state: State, lam: float, w: Array, budget: float, path: Array) -> Panel:
    panel, bowl = twins.weight_plane("Two weights, from above", (-2.8, 5.6), (-2.8, 3.4), size=1.8), problem.bowl()
    twins.data_bowl(panel, bowl, contours=6 * state["ellipses"], opacity=0.4)
    if state["circle"]:
        panel.mark("circle").circles(budget, "fee", "circle", fill=0.1)
    if state["path"]:
        panel.mark("path").curves(path, "model", "path", width=2.5, dash="dot")
    if state["ellipses"]:
        panel.mark("touching").ellipses(bowl, bowl.rise(w), "data", "touching ellipse")
    if state["pulls"]:
        by_data, by_fee = -problem.cost_gradient(w), -problem.fee_gradient(w, lam)
        scale = 1.5 / (math.hypot(*by_fee) + 1.5 * problem.n)  # one scale for both, which keeps them in the frame
        panel.mark("data").arrow(w, scale * by_data, "data", "data pulls out")
        panel.mark("fee").arrow(w, scale * by_fee, "fee", "fee pulls in")
    panel.mark("ridge").point(w, "model", "ridge", "n", size=15)
    panel.labels.insert(0, panel.labels.pop())  # the answer's label has first pick of a place
    panel.mark("circle").point((0, 0), "fee", "zero", "sw", symbol="square", size=8)
    panel.point_handle(state["ols"], f"The best fit to the data, at {pair(state['ols'], 1)}", "ref", "ols")
    if state["by"] == "budget":
        radius = panel.mark("radius")
        radius.line([0, 0], [0, budget], "fee", "radius", dash="dot", width=2)
        radius.label((0, budget / 2), f"t = {num(budget)}", "fee", "w")
        radius.handle((0, budget), f"The circle’s radius, {num(budget)}", "fee", y=Drive("budget"))
    yours = panel.mark("yours", explore=False)
    yours.ellipses(bowl, bowl.rise(state["guess"]), "data", "your ellipse")
    yours.line([0, state["guess"][0]], [0, state["guess"][1]], "model", "arrow", width=2)
    yours.point(state["guess"], "model", "your model", "nw")
    yours.point_handle(state["guess"], f"Your model, at {pair(state['guess'])}", "model", "guess")
    return panel


def exchange(lengths: Array, lam: float, length: float, by_price: bool) -> Panel:
    panel = Panel("Price and budget", Axis.along(LAM), Axis("budget t", -0.3, 5.8))
    panel.mark("exchange").line(LAM_POSITIONS, lengths, "fee", "budgets")
    here = panel.scrubber(LAM, lam) if by_price else np.minimum(LAM.position(lam), 1.1)
    panel.mark("exchange").point((here, length), "fee", f"t = {num(length)}")
    return panel


SCENE = Scene(
    "summary",
    [
        replace(LAM, default=25, when={"by": ("price",)}),
        Slider("budget", "Budget t", 2, "The circle’s radius.", "fee", low=0.2, high=3.3, when={"by": ("budget",)}),
        Choice("by", "Set", "price", options={"price": "Set the price", "budget": "Set the budget"}),
        *(Toggle(name, label, True) for name, label in LAYERS.items()),
        replace(MILD_RHO, folded=True),
        replace(N, folded=True),
        OLS_POINT,
        Points("guess", "Your model", (-0.8, 0.6), x=OLS_POINT.x, y=OLS_POINT.y, extra=True),
    ],
    draw,
)
