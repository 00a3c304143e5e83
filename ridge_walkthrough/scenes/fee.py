"""The fee λ‖w‖² on its own: round, centred on zero, and blind to the data."""

import math
from dataclasses import replace

import numpy as np

from ridge_core import Bowl
from ridge_walkthrough.scenes.kit import CAMERA, Axis, Choice, Frame, Panel, Points, Readout, Scene, Solid, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, signed, sub, term
from ridge_walkthrough.scenes.price import LAM, price_notice
from ridge_walkthrough.scenes.two_weights import weight_plane

REACH = 3.5
FEES = np.outer(10.0 ** np.arange(-3, 5), [1, 3]).ravel()  # the circles that may be in view


def draw(state: State) -> Frame:
    lam, w = state["lam"], np.array(state["w"])
    bowl, squared = Bowl.of_fee(lam), float(Bowl.of_fee(1).height(w))
    fee, length = float(bowl.height(w)), math.sqrt(squared)

    plane = weight_plane("Circles of equal fee", (-REACH, REACH), (-REACH, REACH))
    fees = FEES[(0.25 * lam < FEES) & (1.9 * REACH**2 * lam > FEES)]
    radii = np.sqrt(fees / lam)
    plane.circles(radii, "fee", "fees", width=1.25, opacity=0.6)
    plane.circles(length, "fee", "through w", fill=0.07)
    plane.line([0, w[0], w[0]], [0, 0, w[1]], "model", "legs", width=1.5, dash="dot")
    plane.arrow((0, 0), w, "model", "w")
    plane.label(w / 2, f"length ‖w‖ = {num(length)}", "model", "nw" if w[0] * w[1] > 0 else "ne")
    for level, radius in zip(fees, radii, strict=True):
        plane.label((-radius * 0.7071, -radius * 0.7071), f"fee {sig(level)}", "fee", "on", size=0.9)
    plane.point_handle(w, f"The weights {pair(w, 1)}", "model", "w")

    if state["show"] == "3d":
        solid = Solid("The fee, in 3D (drag to turn)", state, REACH, top=60)
        solid.bowl(bowl, "fee", "fee")
        solid.ball(w, fee, "model", f"w pays {sig(fee)}")
        beside = solid.panel
    else:
        beside = Panel("One square per weight", Axis("", -3.4, 3.4), Axis("", -2, 4), equal=True, bare=True, size=0.9)
        sides = np.abs(w)
        beside.boxes([-0.15, 0.15], 0, [-0.15 - sides[0], 0.15 + sides[1]], sides, "fee", "squares")
        for j, x in enumerate([-1.7, 1.7]):
            beside.label((x, -0.4), f"area {sub('w', j + 1)}² = {num(w[j] ** 2)}", "fee", "on", size=1.1)
            beside.label((x, -1), f"pays {sig(lam * w[j] ** 2)}", "fee", "on", size=1.1)

    return Frame(
        [plane, beside],
        equation(
            f"{term('fee', 'λ', 'price')} × {term('model', '‖w‖²', 'squared length')}",
            f"{term('fee', sig(lam))} × {term('model', f'({signed(w[0])}² + {signed(w[1])}²)')}",
            term("fee", sig(fee), "fee"),
        ),
        [
            Readout("Weights w", pair(w), "model"),
            Readout("Total area ‖w‖²", num(squared), "model"),
            Readout("Fee", sig(fee), "fee"),
        ],
        f"The weights {pair(w)} have squared length {num(squared)}. At a price of {sig(lam)} their fee is {sig(fee)}.",
        {"w1": w[0], "w2": w[1], "fee": fee, "squared": squared, "unsquared": lam * length},
        notice=price_notice(lam, 0.001, LAM.high, "the fee is too small to see", ""),
    )


SCENE = Scene(
    "fee",
    [
        replace(LAM, default=2),
        Choice("show", "Show", "squares", options={"squares": "Squares", "3d": "In 3D"}),
        *CAMERA,
        Points("w", "Weights", (2, 1), x=(-3, 3), y=(-3, 3)),
    ],
    draw,
)
