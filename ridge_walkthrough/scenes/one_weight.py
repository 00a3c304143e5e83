"""The dots that the one-weight lessons share, and the pictures of them."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Drive, Notice, Panel, Points, Slider
from ridge_walkthrough.scenes.kit.panel import Side
from ridge_walkthrough.scenes.kit.words import num

# Both coordinates add up to zero, so the plain sum of residuals is zero for every slope.
DOTS = Points(
    "dots",
    "Dots",
    (-2.2, -1.7, -1.4, -2.0, -0.6, 0.1, 0.8, 1.5, 1.2, 0.3, 2.2, 1.8),
    shared=True,
    x=(-2.8, 2.8),
    y=(-2.8, 2.8),
    most=12,
)
SLOPE = Slider(
    "w", "Slope w", 0.2, "How far the line rises per step to the right.", "model", shared=True, low=-2, high=3
)


@dataclass(frozen=True)
class Dots:
    x: Array
    y: Array
    problem: RidgeProblem
    best: float  # the least-squares slope

    def notice(self) -> Notice | None:
        if self.problem.rank == 0:
            return Notice("Every dot is at x = 0, so every slope fits equally well.", ["dots"])
        if not SLOPE.low <= self.best <= SLOPE.high:
            return Notice(
                f"The best slope for these dots, {num(self.best)}, is steeper than this page shows.", ["dots"]
            )
        return None


@lru_cache(64)
def read_dots(flat: tuple[float, ...]) -> Dots:
    x, y = np.array(flat[::2]), np.array(flat[1::2])
    problem = RidgeProblem(x[:, None], y, intercept=False)
    return Dots(x, y, problem, float(problem.solve(0).weights[0]))


def dot_plane(title: str, x_title: str = "input x") -> Panel:
    return Panel(title, Axis(x_title, -3.2, 3.2), Axis("output y", -3.2, 3.2), equal=True)


def on_line(w: float, radius: float) -> tuple[float, float]:
    """The point of ŷ = wx at this distance from the origin; to the left if the distance is negative."""
    x = radius / math.hypot(1, w)
    return x, w * x


def named_line(panel: Panel, w: float, role: str, name: str, radius: float, side: Side, dash: str = "solid") -> None:
    panel.slope(w, role, name, dash=dash, width=3 if dash == "solid" else 2)
    panel.label(on_line(w, radius), name, role, side)


def sticks_panel(dots: Dots, w: float, squares: bool) -> Panel:
    """The dots, a line that turns by hand, and a stick from each dot to the line."""
    panel = dot_plane("The dots and your line")
    gaps = dots.problem.residuals([w])
    if squares:
        panel.boxes(
            dots.x,
            dots.y,
            dots.x - np.sign(dots.x + 1e-9) * np.abs(gaps),
            dots.y - gaps,
            "fee",
            "squares",
            fill=0.13,
            width=0.75,
        )
    panel.sticks(dots.x, dots.y - gaps, dots.y, "fee", "sticks", width=3)
    named_line(panel, w, "model", "line ŷ = wx", -2.75, "n")
    panel.dots(dots.x, dots.y, "data", "dots", size=12)
    longest = np.abs(gaps).argmax()
    panel.label((dots.x[longest], dots.y[longest] - gaps[longest] / 2), "stick", "fee", "e")
    panel.handle(on_line(w, 3), f"The line, with slope {num(w)}", "model", y=Drive("w", "slope"))
    return panel
