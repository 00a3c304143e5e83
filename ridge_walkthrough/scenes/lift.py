"""λ goes onto the diagonal of XᵀX, raises every eigenvalue, and bends the flat floor of the trench."""

from dataclasses import replace

import numpy as np

from ridge_core import RidgeProblem
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, State
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, pair, sig, term
from ridge_walkthrough.scenes.price import LAM, price_notice
from ridge_walkthrough.scenes.two_weights import NOISE, RHO, SEED, N, read_twins

WIDE = RidgeProblem([[1, 2]], [5], intercept=False)
ALONG = np.linspace(-6, 6, 121)


def draw(state: State) -> Frame:
    lam = state["lam"]
    problem = (
        WIDE
        if state["data"] == "wide"
        else read_twins(state | {"rho": 1} if state["data"] == "twins" else state).problem
    )
    before, after, kept = problem.eigenvalues(), problem.eigenvalues(lam), problem.shrink_factors(lam)
    fit, condition = problem.solve(lam), float(problem.condition_number(lam))

    tallest = round(float(problem.gram().trace()))  # no correlation makes an eigenvalue larger

    matrix = Panel("The table XᵀX + λI", Axis("", -0.05, 2.05), Axis("", -0.05, 2.05), equal=True, bare=True, size=0.62)
    matrix.boxes([0, 1], [1, 0], [1, 2], [2, 1], "fee", "diagonal", fill=0.12)
    matrix.boxes([1, 0], [1, 0], [2, 1], [2, 1], "ref", fill=0, opacity=0.5)
    for (i, j), entry in np.ndenumerate(problem.gram()):
        if i == j:
            matrix.label((j + 0.5, 1.7 - i), sig(entry), "data", "on", size=1.35)
            matrix.label((j + 0.5, 1.3 - i), f"+ {sig(lam)}", "fee", "on", size=1.35)
        else:
            matrix.label((j + 0.5, 1.5 - i), sig(round(entry, 9)), "data", "on", size=1.35)

    ticks = ((0, "across"), (1, "along"))
    bars = Panel(
        "Steepness (eigenvalues)",
        Axis("the trench", -0.6, 1.6, ticks),
        Axis("eigenvalue", 0, 1.5 * tallest),
        size=0.8,
    )
    bars.boxes([-0.35, 0.65], 0, [0.35, 1.35], before, "data", "from the data", fill=0.55)
    bars.boxes([-0.35, 0.65], before, [0.35, 1.35], after, "fee", "from the fee")
    for k in (0, 1):
        bars.label((k, after[k]), f"{sig(before[k])} → {sig(after[k])}", "ink", "n")

    cost, total = problem.bowl(), problem.bowl(lam)
    way = cost.axes[1] * (1 if cost.axes[1, 0] >= 0 else -1)
    place = total.bottom @ way
    walk = total.bottom + np.outer(ALONG - place, way)  # through the answer, along the trench
    top = 2.5 * tallest
    floor = Panel(
        "A walk along the trench", Axis("distance along", -6, 6), Axis("rise above the lowest point", -0.14 * top, top)
    )
    floor.line(ALONG, total.rise(walk), "model", "with the fee", width=3.5)
    floor.line(ALONG, cost.steepness[1] * (ALONG - cost.bottom @ way) ** 2, "data", "data alone", dash="dash")
    floor.point((place, 0), "model", "one best answer" if fit.unique else "a whole line of best answers", "s")
    floor.label((-5.8, cost.steepness[1] * (5.8 + cost.bottom @ way) ** 2), "data alone", "data", "ne")

    share = fraction(term("data", sig(before[1])), f"{term('data', sig(before[1]))} + {term('fee', sig(lam))}")
    general = fraction(term("data", "σ²"), f"{term('data', 'σ²')} + {term('fee', 'λ')}")
    return Frame(
        [matrix, bars, floor],
        equation(term("model", "share kept", "along the trench"), general, share, term("model", num(kept[1])))
        if fit.unique
        else equation(
            term("model", "steepness", "along the trench"),
            f"{term('data', 'σ²')} + {term('fee', 'λ')}",
            term("model", "0", "singular"),
        ),
        [
            Readout("Best weights" if fit.unique else "Shortest of many best", pair(fit.weights), "model"),
            Readout("Condition number", sig(condition)),
            Readout("Share kept across", num(kept[0]), "model"),
            Readout("Share kept along", num(kept[1]), "model"),
        ],
        f"λ = {sig(lam)} raises the eigenvalues from {pair(before)} to {pair(after)}. "
        + (
            f"The one best answer is {pair(fit.weights)}."
            if fit.unique
            else "The trench is flat: a whole line of answers ties."
        ),
        {
            "condition": condition,
            "steep": after[0],
            "gentle": after[1],
            "across": kept[0],
            "along": kept[1],
            "w1": fit.weights[0],
            "w2": fit.weights[1],
        },
        notice=price_notice(lam, 0.05, 0.5 * tallest, "there is next to no lift", "the bars run off the chart"),
    )


SCENE = Scene(
    "lift",
    [
        replace(LAM, default=3),
        Choice("data", "Data", "near", options={"near": "Near twins", "twins": "Exact twins", "wide": "One example"}),
        replace(RHO, folded=True, when={"data": ("near",)}),
        # The rest of the sample travels here, but has no widgets: the axes are scaled to n.
        *(replace(control, when={"data": ()}) for control in (NOISE, N, SEED)),
    ],
    draw,
)
