"""The data's pull and the fee's pull on any weights. Where they cancel is the answer."""

import math
from dataclasses import dataclass

import numpy as np

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import (
    Action,
    Axis,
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
from ridge_walkthrough.scenes.shared.dots import DOTS, read_dots
from ridge_walkthrough.scenes.shared.lam import LAM
from ridge_walkthrough.scenes.shared.twins import FOLDED_DATA, Twins

W = Points("w", "Weights", (2.1, -1.1), x=(-3.4, 6.4), y=(-3.4, 3.4))
STAND = Slider("stand", "Weight w", 2, role="model", low=-0.4, high=2.1, extra=True)
ONE_WEIGHT = read_dots(DOTS.default).problem.bowl()
LONGEST = 2.8  # on the plane. Stronger pulls are all scaled down together
NOTHING = 0.05  # a pull weaker than this reads as 0.0


@dataclass(frozen=True)
class Pulls:
    w: Array
    by_data: Array
    by_fee: Array

    @property
    def net(self) -> Array:
        return self.by_data + self.by_fee

    @property
    def strengths(self) -> list[float]:
        return [math.hypot(*pull) for pull in (self.by_data, self.by_fee, self.net)]

    @property
    def cancel(self) -> bool:
        return self.strengths[2] < NOTHING


def draw(state: State) -> Frame:
    data, lam, w = twins.read_twins(state), state["lam"], np.array(state["w"])
    total = data.problem.bowl(lam)
    pulls = Pulls(w, -data.problem.cost_gradient(w), -data.problem.fee_gradient(w, lam))
    by_data, by_fee, net = pulls.strengths
    onward, hidden = in_box(total.step_downhill(w)), in_box(total.bottom) != total.bottom.round(6).tolist()
    resting = math.dist(onward, w) < 5e-6
    return Frame(
        {
            "hill": lambda: hill(state["stand"]),
            "plane": lambda: plane(data, total, pulls, state["trail"], None if hidden else in_box(total.bottom)),
        },
        ["plane"],
        equation(
            term("data", pair(pulls.by_data, 1), "data’s pull")
            + " + "
            + term("fee", pair(pulls.by_fee, 1), "fee’s pull"),
            term("model", pair(pulls.net, 1), "sum"),
        ),
        [
            Readout("Weights w", pair(w), "model"),
            Readout("Strength of the data’s pull", num(by_data, 1), "data"),
            Readout("Strength of the fee’s pull", num(by_fee, 1), "fee"),
            Readout("Strength of their sum", num(net, 1), "model"),
        ],
        f"At weights {pair(w)} and λ = {sig(lam)}, the data pulls by {pair(pulls.by_data, 1)} and the fee by "
        f"{pair(pulls.by_fee, 1)}. " + ("They cancel." if pulls.cancel else f"Their sum is {pair(pulls.net, 1)}."),
        {
            "slope": float(ONE_WEIGHT.gradient([state["stand"]])[0]),
            "gradient": -pulls.by_data,
            "by_data": pulls.by_data,
            "data": by_data,
            "fee": by_fee,
            "net": net,
            "ridge": total.bottom,
            "w1": total.bottom[0],
            "w2": total.bottom[1],
        },
        {
            "snap": Action("Snap to the balance", None if hidden else {"w": in_box(total.bottom)}),
            "roll": Action("Roll downhill", None if resting else {"w": onward, "trail": True}, repeat=True),
        },
        "With these settings the pulls cancel outside the frame." if hidden else "",
    )


def hill(w: float) -> Panel:
    """The slope underfoot on the bowl of one weight."""
    panel = Panel("The cost of each weight", Axis("weight w", -0.8, 2.5), Axis("cost", -6, 40))
    weights, height, slope = np.linspace(-0.8, 2.5, 67), float(ONE_WEIGHT.height([w])), ONE_WEIGHT.gradient([w])[0]
    panel.mark("bowl").line(weights, ONE_WEIGHT.height(weights[:, None]), "data", "cost", width=3)
    panel.mark("plank").line(
        [w - 0.35, w + 0.35], [height - 0.35 * slope, height + 0.35 * slope], "ink", "plank", width=4
    )
    panel.mark("ball").point((w, height), "model", f"slope {num(slope, 1)}", "se" if slope > 0 else "sw", size=15)
    panel.handle((w, height), f"The ball, at weight {num(w)}", "model", x=Drive("stand"))
    return panel


def plane(data: Twins, total: Bowl, pulls: Pulls, with_trail: bool, balance: list[float] | None) -> Panel:
    w, scale = pulls.w, LONGEST / max(*pulls.strengths, 2.2 * data.problem.n)
    panel = twins.weight_plane("Two weights, from above", (-3.7, 6.7), (-3.7, 3.7))
    twins.data_bowl(panel, data.bowl, opacity=0.3)
    panel.mark("contour").ellipses(data.bowl, data.bowl.rise(w), "data", "cost through w", width=1.5)
    panel.mark("circle").circles(math.hypot(*w), "fee", "fee through w", width=1.25, opacity=0.6)
    panel.mark("circle").point((0, 0), "fee", "zero", "sw", symbol="square", size=8)
    panel.mark("guides").curves(
        [w + scale * np.array([pulls.by_data, pulls.net, pulls.by_fee])], "ref", width=1, dash="dot"
    )
    panel.mark("data").arrow(w, scale * pulls.by_data, "data", "data’s pull")
    panel.mark("fee").arrow(w, scale * pulls.by_fee, "fee", "fee’s pull")
    panel.mark("sum").arrow(w, scale * pulls.net, "model", "sum")
    if with_trail:
        steps = [w]
        for _ in range(60):
            steps.append(total.step_downhill(steps[-1]))
        panel.mark("trail").crowd(np.array(steps), "model", "steps downhill", size=5)
    panel.mark("w").point(w, "model", "w", "se")
    panel.mark("verdict").label(w, "balanced" * pulls.cancel, "model", "ne")
    panel.point_handle(w, f"The weights {pair(w)}", "model", "w", magnet=balance)
    return panel


def in_box(w: Array) -> list[float]:
    return np.clip(w, (W.x[0], W.y[0]), (W.x[1], W.y[1])).round(6).tolist()


SCENE = Scene("balance", [LAM, Toggle("trail", "Show the steps downhill", False), *FOLDED_DATA, W, STAND], draw)
