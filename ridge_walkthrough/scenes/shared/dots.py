"""The dots that the one-weight lessons share, and the pictures of them."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Drive, Panel, Points, Slider
from ridge_walkthrough.scenes.kit.panel import Side
from ridge_walkthrough.scenes.kit.words import num, pair

# Both coordinates add up to zero, so the plain sum of residuals is zero for every weight.
DOTS = Points(
    "dots",
    "Dots",
    (-2.2, -1.7, -1.4, -2.0, -0.6, 0.1, 0.8, 1.5, 1.2, 0.3, 2.2, 1.8),
    shared=True,
    x=(-2.8, 2.8),
    y=(-2.8, 2.8),
    most=12,
)
EDGE = 3.55  # the line's handle runs round this square, where no dot can cover it
WEIGHT = Slider(
    "w", "Weight w", 0.2, "How far the line rises per step to the right.", "model", shared=True, low=-2, high=3
)


@dataclass(frozen=True)
class Dots:
    x: Array
    y: Array
    problem: RidgeProblem
    best: float  # the least-squares weight

    @property
    def notice(self) -> str:
        if self.problem.rank == 0:
            return "Every dot is at x = 0, so every weight fits equally well."
        if not WEIGHT.low <= self.best <= WEIGHT.high:
            return f"The best weight for these dots, {num(self.best)}, is beyond what this page shows."
        return ""


@lru_cache(64)
def read_dots(flat: tuple[float, ...]) -> Dots:
    x, y = np.array(flat[::2]), np.array(flat[1::2])
    problem = RidgeProblem(x[:, None], y, intercept=False)
    return Dots(x, y, problem, float(problem.solve(0).weights[0]))


def dot_plane(title: str, x_title: str = "arm span x", y_title: str = "height y") -> Panel:
    return Panel(title, Axis(x_title, -EDGE - 0.1, EDGE + 0.1), Axis(y_title, -EDGE - 0.1, EDGE + 0.1), equal=True)


def on_line(w: float, radius: float) -> tuple[float, float]:
    """The point of ŷ = wx at this distance from the origin; to the left if the distance is negative."""
    x = radius / math.hypot(1, w)
    return x, w * x


def named_line(panel: Panel, w: float, role: str, name: str, radius: float, side: Side, dash: str = "solid") -> None:
    panel.slope(w, role, name, dash=dash, width=3 if dash == "solid" else 2)
    beside: Side = "w" if (w > 0) == ("n" in side) else "e"  # a steep line would run through a label above it
    panel.label(on_line(w, radius), name, role, beside if abs(w) > 0.7 else side)


def squares(panel: Panel, x: Array, y: Array, gaps: Array) -> None:
    """A square on each stick, on the side that is nearer to the middle."""
    for left, top, gap in zip(x, y, gaps, strict=True):  # one by one, so that overlaps are darker
        panel.boxes(
            left, top, left - math.copysign(gap, left + 1e-9), top - gap, "data", "squares", fill=0.16, width=0.75
        )


def sticks_panel(dots: Dots, w: float, with_squares: bool) -> Panel:
    """The "dots", a "line" that turns by hand, and the "sticks" between them, perhaps with their "squares"."""
    panel, gaps = dot_plane("Inches above or below average"), dots.problem.residuals([w])
    if with_squares:
        squares(panel.mark("squares"), dots.x, dots.y, gaps)
    panel.mark("sticks").sticks(dots.x, dots.y - gaps, dots.y, "data", "sticks", width=3)
    named_line(panel.mark("line"), w, "model", "your line", -3.1, "ne" if w < 0 else "nw")
    panel.mark("dots").dots(dots.x, dots.y, "data", "dots", size=12)
    on_edge = np.array([1, w]) * EDGE / max(1, abs(w))
    panel.mark("line").handle(on_edge, f"The line, with weight {num(w)}", "model", y=Drive("w", "slope"))
    return panel


def movable(panel: Panel, dots: Dots) -> Panel:
    """The panel, with a handle on each dot, and taking new ones."""
    panel.adds = DOTS.name
    for number, dot in enumerate(zip(dots.x, dots.y, strict=True)):
        panel.point_handle(dot, f"Dot {number + 1} at {pair(dot, 1)}", "data", DOTS.name, number)
    return panel


def sticks_in_a_row(dots: Dots, w: float) -> Panel:
    gaps, count = dots.problem.residuals([w]), len(dots.x)
    across, up = Axis("dots, left to right", 0.3, count + 0.7, ()), Axis("residual r", -5, 5, ((0, "0"),))
    panel = Panel("The sticks, side by side", across, up, size=0.6)
    places, heights = np.argsort(np.argsort(dots.x)) + 1.0, gaps * 4.2 / max(4.2, *np.abs(gaps))
    panel.slope(0, "model", "line", width=1.5)
    panel.mark("sticks").sticks(places, np.zeros(count), heights, "data", "sticks", width=6)
    for place, height, gap in zip(places, heights, gaps, strict=True):
        panel.mark("values").label((place, height), num(gap, 1), "data", "n" if gap >= 0 else "s")
    return panel
