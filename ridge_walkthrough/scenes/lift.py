"""λ goes onto the diagonal of XᵀX, raises every eigenvalue, and bends the flat floor of the trench."""

from dataclasses import replace

import numpy as np

from ridge_core import Bowl, RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.grid import grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, pair, sig, term
from ridge_walkthrough.scenes.shared import twins
from ridge_walkthrough.scenes.shared.lam import LAM
from ridge_walkthrough.scenes.shared.twins import NOISE, RHO, SEED, N

WIDE = RidgeProblem([[1, 2]], [5], intercept=False)
ALONG = np.linspace(-6, 6, 121)
BOTH_WAYS = ((0, "across"), (1, "along"))


def draw(state: State) -> Frame:
    lam, data = state["lam"], state["data"]
    problem = WIDE if data == "wide" else twins.read_twins(state | {"rho": 1} if data == "twins" else state).problem
    before, after, kept = problem.eigenvalues(), problem.eigenvalues(lam), problem.shrink_factors(lam)
    cost, total, condition = problem.bowl(), problem.bowl(lam), float(problem.condition_number(lam))
    unique, tallest = bool(after[1]), 5 if data == "wide" else 2 * N.default  # the largest eigenvalue, at the usual n
    way = cost.axes[1] * (1 if cost.axes[1, 0] >= 0 else -1)
    walker = total.bottom + state["walk"] * way

    share = fraction(term("data", sig(before[1])), f"{term('data', sig(before[1]))} + {term('fee', sig(lam))}")
    general = fraction(term("data", "σ²"), f"{term('data', 'σ²')} + {term('fee', 'λ')}")
    return Frame(
        {
            "map": lambda: from_above(lam, total, way, walker, tallest),
            "matrix": lambda: matrix(problem, lam),
            "bars": lambda: bars(before, after, tallest),
            "floor": lambda: floor(cost, total, way, tallest),
            "shares": lambda: shares(kept),
        },
        ["matrix", "bars", "floor"],
        equation(term("model", "share kept", "along the trench"), general, share, term("model", num(kept[1])))
        if unique
        else equation(term("model", "steepness", "along the trench"), term("model", "0", "singular")),
        [
            Readout("Best weights" if unique else "Shortest of many best", pair(total.bottom), "model"),
            Readout("Condition number", sig(condition)),
            Readout("Share kept across", num(kept[0]), "model"),
            Readout("Share kept along", num(kept[1]), "model"),
        ],
        f"λ = {sig(lam)} raises the eigenvalues from {pair(before)} to {pair(after)}. "
        + (f"The one best answer is {pair(total.bottom)}." if unique else "A whole line of answers ties."),
        {
            "condition": condition,
            "steep": after[0],
            "gentle": after[1],
            "across": kept[0],
            "along": kept[1],
            "freedom": kept.sum(),
            "ridge": total.bottom,
            "w1": total.bottom[0],
            "w2": total.bottom[1],
            "walker": walker,
            "walker_cost": float(problem.cost(walker)),
            "walked": abs(state["walk"]),
            "result": problem.gram() @ [1, 1],
            "person": problem.Z[0],
            "height": problem.target[0],
        },
    )


def from_above(lam: float, total: Bowl, way: Array, walker: Array, tallest: float) -> Panel:
    """Contours at fixed heights, so that they close in as the bowl steepens."""
    panel = twins.weight_plane("The total, from above" if lam else "The cost, from above", (-4, 7.5), (-5.5, 6))
    rises, role = tallest * (0.32 * np.arange(1, 5)) ** 2, "model" if lam else "data"
    panel.mark("contours").ellipses(total, rises, role, "contours", width=1.25, opacity=0.7, fill=0.07)
    ties = np.empty((0, 2)) if total.steepness[1] else total.bottom + np.outer([-99, 99], way)
    panel.mark("best").line(ties[:, 0], ties[:, 1], "ref", "line of best fits", dash="dash")
    lowest = panel.mark("lowest")
    if total.steepness[1]:
        lowest.point(total.bottom, "model", "lowest point", "w")
    else:
        panel.mark("best").label(total.bottom - 4.5 * way, "all equally good", "ref", "ne")
    panel.mark("nearest").point(total.bottom, "model", pair(total.bottom, 1), "sw")
    panel.mark("axes").arrow(total.bottom, 2.6 * np.array([-way[1], way[0]]), "ink", "across", width=2)
    panel.mark("axes").arrow(total.bottom, 2.6 * way, "ink", "along", width=2)
    panel.mark("walker").point(walker, "model", pair(walker, 1), "ne", size=14)
    return panel


def matrix(problem: RidgeProblem, lam: float) -> Panel:
    panel, gram = sheet("XᵀX + λI" if lam else "XᵀX", 2, 2.2, size=0.55), problem.gram().round(9)
    cells = [["" if i == j and lam else sig(gram[i, j]) for j in (0, 1)] for i in (0, 1)]
    grid(panel.mark("table"), 0, cells, "data")
    panel.mark("diagonal").boxes([0, 1], [0, -1], [1, 2], [1, 0], "fee", "diagonal", fill=0.15, width=2)
    for k in (0, 1) if lam else ():
        panel.mark("table").label((k + 0.5, 0.72 - k), sig(gram[k, k]), "data", "on", size=1.1)
        panel.mark("table").label((k + 0.5, 0.28 - k), f"+ {sig(lam, 2)}", "fee", "on", size=1.1)
    return panel


def bars(before: Array, after: Array, tallest: float) -> Panel:
    panel = Panel("Steepness", Axis("", -0.9, 1.6, BOTH_WAYS), Axis("eigenvalue", 0, 1.5 * tallest, ()), size=0.75)
    scale = panel.ruler(after[0])
    panel.mark("data").boxes([-0.35, 0.65], 0, [0.35, 1.35], scale * before, "data", "from the data", fill=0.55)
    panel.mark("fee").boxes([-0.35, 0.65], scale * before, [0.35, 1.35], scale * after, "fee", "from the fee", fill=0.4)
    for k in (0, 1):
        text = sig(before[k]) + f" → {sig(after[k])}" * bool(after[k] > before[k])
        panel.label((k, scale * after[k]), text, "ink", "n")
    return panel


def floor(cost: Bowl, total: Bowl, way: Array, tallest: float) -> Panel:
    """A cut through the answer, along the trench."""
    place, top = total.bottom @ way, 2.5 * tallest
    panel = Panel("A walk along the trench", Axis("distance along", -6, 6), Axis("rise", -0.18 * top, top))
    data_alone = cost.steepness[1] * (ALONG - cost.bottom @ way) ** 2
    panel.mark("total").line(
        ALONG, total.rise(total.bottom + np.outer(ALONG - place, way)), "model", "total", width=3.5
    )
    panel.mark("data").line(ALONG, data_alone, "data", "data alone", dash="dash")
    panel.mark("total").point((place, 0), "model", "one lowest point" if total.steepness[1] else "dead flat", "s")
    panel.mark("data").label((ALONG[2], data_alone[2]), "data alone", "data", "ne")
    return panel


def shares(kept: Array) -> Panel:
    ticks = ((0, "0"), (0.5, "half"), (1, "all"))
    panel = Panel("Share of OLS kept", Axis("", -0.6, 1.6, BOTH_WAYS), Axis("", 0, 1.15, ticks), size=0.75)
    panel.boxes([-0.35, 0.65], 0, [0.35, 1.35], 1, "ref", "all", fill=0, opacity=0.5)
    panel.mark("kept").boxes([-0.35, 0.65], 0, [0.35, 1.35], kept, "model", "kept", fill=0.5)
    for k, share in enumerate(kept):
        panel.mark("kept").label((k, share), f"{share:.0%}", "model", "n")
    return panel


SCENE = Scene(
    "lift",
    [
        replace(LAM, default=3),
        Choice("data", "Data", "near", options={"near": "Two features", "twins": "Exact twins", "wide": "One example"}),
        replace(RHO, when={"data": ("near",)}),
        *(replace(control, folded=True, when={"data": ("near",)}) for control in (NOISE, SEED)),
        replace(N, folded=True, when={"data": ("near", "twins")}),
        Slider("walk", "Walk along the floor", 0, role="model", low=-5, high=5, extra=True),
    ],
    draw,
)
