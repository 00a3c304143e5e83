"""The fee λ‖w‖² on its own: round, centred on zero, and blind to the data."""

import math
from dataclasses import replace

import numpy as np

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import CAMERA, Axis, Choice, Frame, Panel, Points, Readout, Scene, Solid, State
from ridge_walkthrough.scenes.kit.words import equation, num, pair, sig, signed, sub, term
from ridge_walkthrough.scenes.shared.lam import LAM
from ridge_walkthrough.scenes.shared.twins import TRUTH, weight_plane

REACH = 3.5
FEES = np.outer(10.0 ** np.arange(-3, 5), [1, 3]).ravel()  # the circles that may be in view


def draw(state: State) -> Frame:
    lam, w = state["lam"], np.array(state["w"])
    squared, fee = float(Bowl.of_fee(1).height(w)), float(Bowl.of_fee(lam).height(w))
    return Frame(
        {"plane": lambda: plane(w, lam), "squares": lambda: squares(w), "solid": lambda: in_3d(w, fee, state)},
        ["plane", "solid" if state["show"] == "3d" else "squares"],
        equation(
            f"{term('fee', 'λ', 'price')} × {term('fee', '‖w‖²', 'total area')}",
            f"{term('fee', sig(lam))} × {term('model', f'({signed(w[0])}² + {signed(w[1])}²)')}",
            term("fee", sig(fee), "fee"),
        ),
        [
            Readout("Weights w", pair(w), "model"),
            Readout("Total area ‖w‖²", num(squared), "fee"),
            Readout("Fee", sig(fee), "fee"),
        ],
        f"The weights {pair(w)} have squared length {num(squared)}. At a price of {sig(lam)} their fee is {sig(fee)}.",
        {
            "w1": w[0],
            "w2": w[1],
            "sum": w.sum(),
            "fee": fee,
            "squared": squared,
            "length": math.sqrt(squared),
            "unsquared": lam * math.sqrt(squared),
        },
    )


def plane(w: Array, lam: float) -> Panel:
    panel, length = weight_plane("Every point is a model", (-REACH, REACH), (-REACH, REACH)), math.hypot(*w)
    fees = FEES[(0.25 * lam < FEES) & (1.9 * REACH**2 * lam > FEES)]
    radii = np.sqrt(fees / lam)
    floor = panel.mark("trench", explore=False)
    floor.slope(-1, "data", "trench", intercept=TRUTH.sum(), width=7, opacity=0.3)
    floor.label((-0.9, 2.9), "floor of the trench", "data", "e")
    panel.mark("circles").circles(radii, "fee", "fees", width=1.25, opacity=0.6)
    panel.mark("circle").circles(length, "fee", "through w")
    panel.mark("legs").line([0, w[0], w[0]], [0, 0, w[1]], "model", "legs", width=2, dash="dot")
    panel.mark("arrow").arrow((0, 0), w, "model", "w")
    panel.mark("legs").label(w / 2, f"length {num(length)}", "model", "nw" if w[0] * w[1] > 0 else "sw")
    for level, radius in zip(fees, radii, strict=True):
        panel.mark("circles").label((-radius * 0.7071, -radius * 0.7071), f"fee {sig(level)}", "fee", "on", size=0.9)
    panel.point_handle(w, f"The weights {pair(w, 1)}", "model", "w")
    return panel


def squares(w: Array) -> Panel:
    panel = Panel("One square per weight", Axis("", -3.4, 3.4), Axis("", -1.6, 3.4), equal=True, bare=True, size=0.8)
    sides, drawn = np.abs(w), panel.mark("squares")
    drawn.boxes([-0.15, 0.15], 0, [-0.15 - sides[0], 0.15 + sides[1]], sides, "fee", "squares")
    for j, x in enumerate([-1.7, 1.7]):
        drawn.label((x, -0.55), f"{sub('w', j + 1)}² = {num(w[j] ** 2)}", "fee", "on", size=1.1)
    return panel


def in_3d(w: Array, fee: float, state: State) -> Panel:
    solid = Solid("The fee, in 3D", state, REACH, top=60)
    solid.bowl(Bowl.of_fee(state["lam"]), "fee", "bowl")
    solid.ball(w, fee, "model", "model", f"w pays {sig(fee)}")
    return solid.panel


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
