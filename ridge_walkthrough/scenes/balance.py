"""The data's pull and the fee's pull on any weights. Where they cancel is the answer."""

import math

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Action, Frame, Notice, Points, Readout, Scene, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, term
from ridge_walkthrough.scenes.price import LAM, price_notice
from ridge_walkthrough.scenes.two_weights import FOLDED_DATA, data_bowl, read_twins, weight_plane

W = Points("w", "Weights", (2.1, -1.1), x=(-3.4, 6.4), y=(-3.4, 3.4))
LONGEST = 2.8  # on the plane. Stronger pulls are all scaled down together


def draw(state: State) -> Frame:
    data, lam, w = read_twins(state), state["lam"], np.array(state["w"])
    total = data.problem.bowl(lam)
    by_data, by_fee = -data.problem.cost_gradient(w), -data.problem.fee_gradient(w, lam)
    net = by_data + by_fee
    strengths = [math.hypot(*pull) for pull in (by_data, by_fee, net)]
    scale = LONGEST / max(*strengths, 2.2 * state["n"])
    balanced = math.sqrt(total.rise(w) / total.steepness[0]) < 0.01

    plane = weight_plane("Drag w until the two pulls cancel", (-3.7, 6.7), (-3.7, 3.7))
    plane.arrow(w, scale * by_data, "data", "data’s pull")
    plane.arrow(w, scale * by_fee, "fee", "fee’s pull")
    plane.arrow(w, scale * net, "model", "sum")
    plane.point(w, "model", "balanced" if balanced else "w", "se")
    plane.curves([w + scale * np.array([by_data, net, by_fee])], "ref", width=1, dash="dot")
    plane.circles(math.hypot(*w), "fee", "fee through w", width=1.25, opacity=0.6)
    plane.ellipses(data.bowl, data.bowl.rise(w), "data", "cost through w", width=1.5)
    data_bowl(plane, data.bowl, opacity=0.25)
    plane.point((0, 0), "fee", "zero", "sw", symbol="square", size=8)
    if state["trail"]:
        steps = [w]
        for _ in range(24):
            steps.append(total.step_downhill(steps[-1]))
        x, y = np.array(steps).T
        plane.dots(x, y, "model", "steps downhill", size=5)
    plane.point_handle(w, f"The weights {pair(w)}", "model", "w")

    onward = in_box(total.step_downhill(w))
    resting = math.dist(onward, w) < 1e-5
    hidden = in_box(total.bottom) != total.bottom.round(6).tolist()
    return Frame(
        [plane],
        equation(
            f"{term('data', '2Xᵀ(y − Xw)', 'data’s pull')} + {term('fee', '(−2λw)', 'fee’s pull')}",
            f"{term('data', pair(by_data, 1))} + {term('fee', pair(by_fee, 1))}",
            term("model", pair(net, 1), "sum"),
        ),
        [
            Readout("Weights w", pair(w), "model"),
            Readout("Strength of the data’s pull", num(strengths[0], 1), "data"),
            Readout("Strength of the fee’s pull", num(strengths[1], 1), "fee"),
            Readout("Strength of their sum", num(strengths[2], 1), "model"),
        ],
        f"At weights {pair(w)} and λ = {sig(lam)}, the data pulls by {pair(by_data, 1)} and the fee by "
        f"{pair(by_fee, 1)}. " + ("They cancel." if balanced else f"Their sum is {pair(net, 1)}."),
        {"data": strengths[0], "fee": strengths[1], "net": strengths[2], "w1": total.bottom[0], "w2": total.bottom[1]},
        [
            Action("Snap to the balance", None if hidden else {"w": in_box(total.bottom)}),
            Action("Roll downhill", None if resting else {"w": onward, "trail": True}, repeat=True),
        ],
        Notice("With these settings the pulls cancel outside the frame.", ["lam", "rho", "noise", "n", "seed"])
        if hidden
        else price_notice(lam, 0.3, 300, "the fee’s pull is too weak to see", "the balance is all but at zero"),
    )


def in_box(w: Array) -> list[float]:
    return np.clip(w, (W.x[0], W.y[0]), (W.x[1], W.y[1])).round(6).tolist()


SCENE = Scene("balance", [LAM, Toggle("trail", "Show the steps downhill", False), *FOLDED_DATA, W], draw)
