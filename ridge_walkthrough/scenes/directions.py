"""The data's principal axes, and the share that is kept along each: ridge's dimmer beside a switch."""

import math
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from ridge_core import RidgeProblem, component_shares
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.words import equation, num, sig, term
from ridge_walkthrough.scenes.shared import meat
from ridge_walkthrough.scenes.shared.twins import NOISE, N, twins

EDGE = 1.2
SHARE = Axis("share kept", -0.03, 1.2, ((0, "0"), (0.5, "½"), (1, "all")))
ARMS, MEAT = {"data": ("arms",)}, {"data": ("meat",)}


@lru_cache(128)
def people(rho: float) -> RidgeProblem:
    """The twins at half their size, where a correlation of 0.8 makes the eigenvalues 9 and 1."""
    sample = twins(rho, NOISE.default, N.default, 3)
    return RidgeProblem(sample.X / 2, sample.problem.target, intercept=False)


@cache
def spectra() -> RidgeProblem:
    return RidgeProblem(*meat.samples(), standardize=True)


def draw(state: State) -> Frame:
    arms = state["data"] == "arms"
    problem, lam = (people(state["rho"]), state["lam"]) if arms else (spectra(), state["price"])
    dimmer, eigenvalues = problem.shrink_factors(lam), problem.eigenvalues()
    freedom = float(problem.degrees_of_freedom(lam))
    kept = state["keep"] if arms else round(freedom)
    switch = component_shares(problem, kept)
    ruler = np.array([math.cos(math.radians(state["angle"])), math.sin(math.radians(state["angle"]))])
    added = " + ".join(map(num, dimmer)) if arms else f"{num(dimmer[0])} + … + {num(dimmer[-1])}"
    panels = {"cloud": lambda: cloud(problem, ruler, dimmer, switch), "shares": lambda: bars(dimmer, switch)}

    return Frame(
        panels if arms else {"shares": lambda: hundred(dimmer, switch)},
        ["cloud", "shares"] if arms else ["shares"],
        equation(term("model", "degrees of freedom"), term("model", added, "the shares"), term("model", num(freedom))),
        [Readout("Directions that the switch keeps", f"{kept} of {problem.d}", "ref")],
        f"At λ = {sig(lam)} ridge keeps {dimmer[0]:.0%} along the longest direction and {dimmer[-1]:.0%} along the "
        f"thinnest, and has {num(freedom)} degrees of freedom. The switch keeps {kept} of {problem.d} directions.",
        {
            "d": problem.d,
            "along": ruler @ people(state["rho"]).gram() @ ruler,
            "long": eigenvalues[0],
            "thin": eigenvalues[-1],
            "long_share": dimmer[0],
            "thin_share": dimmer[-1],
            "freedom": freedom,
        }
        | (one_person(problem, lam) if arms else {}),
    )


def one_person(problem: RidgeProblem, lam: float) -> dict[str, Array]:
    ols, ridge = problem.solve([0, lam]).weights
    return {"by_ridge": problem.Z[0] @ ridge, "by_ols": dimmed(problem, problem.shrink_factors(lam))[0] @ ols}


def dimmed(problem: RidgeProblem, shares: Array) -> Array:
    """Its rows, with only these shares of them along the axes."""
    return problem.Z @ problem.Vt.T * shares @ problem.Vt


def cloud(problem: RidgeProblem, ruler: Array, dimmer: Array, switch: Array) -> Panel:
    X, axes = problem.Z, problem.Vt * np.sign(problem.Vt[:, 1:])
    across, up = Axis("left reach x₁", -EDGE, EDGE), Axis("right reach x₂", -EDGE, EDGE)
    panel = Panel("Each dot is a person", across, up, equal=True, size=1.35)
    for axis, name in zip(axes, ["long", "thin"], strict=True):
        panel.mark(name).curves(np.outer([-3, 3], axis), "ink", name, width=1.5, opacity=0.55)
        panel.mark(name).label(1.45 * axis, name, "ink", "w" if axis[0] > 0 else "e")
    panel.mark("ruler", explore=False).curves(np.outer([-3, 3], ruler), "ink", "ruler", width=2)
    for mark, role, moved in [
        ("shadows", "ink", np.outer(X @ ruler, ruler)),
        ("switch", "ref", dimmed(problem, switch)),
        ("moved", "model", dimmed(problem, dimmer)),
    ]:
        drawn = panel.mark(mark, explore=mark == "moved")
        drawn.curves(np.stack([X, moved], axis=1), role, mark, width=1, opacity=0.5)
        drawn.crowd(moved, role, mark, size=8)
    panel.mark("people").crowd(X, "data", "people", size=9, opacity=0.8)
    return panel


def bars(dimmer: Array, switch: Array) -> Panel:
    panel = Panel("The share kept", Axis("direction", -0.6, 1.6, ((0, "long"), (1, "thin"))), SHARE, size=0.75)
    places = np.arange(2.0)
    for mark, role, shares, left in [("dimmer", "model", dimmer, -0.4), ("switch", "ref", switch, 0.02)]:
        panel.mark(mark).boxes(places + left, 0, places + left + 0.38, shares, role, mark, fill=0.5)
        for place, share in zip(places, shares, strict=True):
            text = num(share) if mark == "dimmer" else "on" if share else "off"
            panel.mark(mark).label((place + left + 0.19, share), text, role, "n")
    return panel


def hundred(dimmer: Array, switch: Array) -> Panel:
    numbers, kept = np.arange(1.0, len(dimmer) + 1), switch.sum()
    panel = Panel("The meat’s directions", Axis("direction, longest first", 0, len(dimmer) + 1), SHARE)
    panel.mark("dimmer").sticks(numbers, 0 * numbers, dimmer, "model", "shares", width=2.5)
    panel.mark("switch").line([0.5, kept + 0.5, kept + 0.5, numbers[-1]], [1, 1, 0, 0], "ref", "switch", dash="dash")
    panel.mark("switch").label((kept + 0.5, 1), f"a switch that keeps {kept:.0f}", "ref", "ne")
    panel.mark("dimmer").label((kept + 3, 0.4), "ridge", "model", "e")
    return panel


SCENE = Scene(
    "directions",
    [
        Slider("lam", "Price λ", 1, role="fee", when=ARMS, high=100, scale="log"),
        replace(meat.PRICE, name="price", when=MEAT),
        Choice("data", "Data", "arms", options={"arms": "Two features", "meat": "The meat"}),
        Slider("keep", "Directions to keep", 1, role="ref", when=ARMS, high=2, scale="whole"),
        Slider("rho", "Correlation", 0.8, role="data", when=ARMS, low=0.1, high=0.99),
        Slider("angle", "Ruler’s angle", 110, extra=True, high=180, scale="whole"),
    ],
    draw,
)
