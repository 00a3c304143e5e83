"""One plot, and the vocabulary of marks that scenes draw on it.

Marks are Plotly traces as plain dicts. They carry a role instead of a colour ("data", "fee", "model", "ref",
"ink", or "c0" to "c5" for many weights), and the browser colours them for the reader's theme. A scene should
draw the same marks in the same order throughout a drag, empty if need be: that keeps to the browser's fast path.

What is drawn through `panel.mark("name")` has that name, by which a step shows it and a word lights it up.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit.controls import Slider
from ridge_walkthrough.scenes.kit.words import sig

Point = Any  # two numbers, in any sequence or array
Side = Literal["n", "ne", "e", "se", "s", "sw", "w", "nw", "on"]
CIRCLE = np.column_stack([np.cos(np.linspace(0, 2 * np.pi, 73)), np.sin(np.linspace(0, 2 * np.pi, 73))])


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] | None = None  # None leaves them to Plotly

    @staticmethod
    def along(slider: Slider, title: str = "price λ") -> "Axis":
        """An axis that runs as a log slider does. Its coordinate is `slider.position(value)`."""
        return Axis(title, -0.02, 1.02, decades(slider.low, slider.high, slider.knee))

    @staticmethod
    def powers(title: str, low: int, high: int) -> "Axis":
        """A log axis, whose coordinate is the power of ten."""
        return Axis(title, low - 0.2, high + 0.3, tuple((power, sig(10.0**power)) for power in range(low, high + 1)))


@lru_cache(64)
def decades(low: float, high: float, knee: float) -> tuple[tuple[float, str], ...]:
    first, last = math.ceil(math.log10(low + 4 * knee)), math.floor(math.log10(high))
    values = [low, *(10.0**power for power in range(first, last + 1, math.ceil((last - first + 1) / 6)))]
    slider = Slider("", "", low, low=low, high=high, knee=knee)
    return tuple((float(slider.position(value)), sig(value)) for value in values)


@dataclass
class Drive:
    """How a handle's movement along one axis changes a control.

    "value": by `gain` per unit of the axis. "position": along the slider's track, by `gain` tracks per unit.
    "stop": the same, to the nearest stop. "slope": to the slope of the line from the origin to the pointer.
    """

    control: str
    by: Literal["value", "position", "stop", "slope"] = "value"
    gain: float = 1
    index: int | None = None  # into a Points control


def looped(halves: Array) -> Array:
    """The facing halves of `Bowl.level_sets`, joined into closed loops."""
    return np.concatenate([halves[:, 0], halves[:, 1, ::-1], halves[:, 0, :1]], axis=1)


class Label(NamedTuple):
    x: float
    y: float
    text: str
    role: str
    side: Side
    size: float
    mark: str


@dataclass
class Panel:
    title: str
    x: Axis
    y: Axis
    equal: bool = False  # one scale on both axes, so that circles are round
    bare: bool = False  # no axes
    size: float = 1  # its share of the figure
    lettering: float = 0  # the height of its labels in units of y, if they are to grow and shrink with it
    adds: str = ""  # a Points control that gains a point where the panel is clicked
    traces: list[dict[str, Any]] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    handles: list[dict[str, Any]] = field(default_factory=list)
    marks: dict[str, bool] = field(default_factory=dict)  # by name: whether Explore shows it
    pen: str = ""  # the name of what is being drawn. What has none is always on show

    def mark(self, name: str, explore: bool = True) -> "Panel":
        """This panel, for drawing the mark of this name. Without `explore`, only the steps that name it show it."""
        self.marks[name] = explore
        return self.but(pen=name)

    def but(self, **changes: Any) -> "Panel":
        """As dataclasses.replace, at a tenth of its cost. A frame makes dozens."""
        other = object.__new__(Panel)
        other.__dict__ = self.__dict__ | changes
        return other

    def copy(self) -> "Panel":
        """For drawing what moves on top of what holds still."""
        return self.but(traces=[*self.traces], labels=[*self.labels], handles=[*self.handles], marks={**self.marks})

    def only(self, marks: set[str]) -> "Panel":
        """A copy with just these marks, and what has no name."""
        names = {"", *marks}
        return self.but(
            traces=[trace for trace in self.traces if trace["meta"]["mark"] in names],
            labels=[label for label in self.labels if label.mark in names],
            handles=[handle for handle in self.handles if handle["mark"] in names],
        )

    def add(self, trace: dict[str, Any], role: str, **meta: Any) -> None:
        self.traces.append(trace | {"meta": {"role": role, "mark": self.pen, **meta}})

    # ---- Lines

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        role: str,
        name: str = "",
        *,
        width: float = 2.5,
        dash: str = "solid",
        opacity: float = 1,
        fill: float | tuple[float, float] = 0,
    ) -> None:
        """A line, broken at NaN. `fill` is the opacity of its inside, or a solid shading's strength left and right."""
        line = {"width": width, "dash": dash, "simplify": False}
        trace = {"mode": "lines", "name": name, "line": line, "opacity": opacity, "x": x, "y": y}
        if fill:
            trace["fill"] = "toself"
        self.add(trace, role, fill=fill)

    def curves(self, points: ArrayLike, role: str, name: str = "", **style: Any) -> None:
        """Many lines as one mark. `points` has shape (…, points per line, 2)."""
        points = np.asarray(points, dtype=float)
        joined = np.full((*points.shape[:-2], points.shape[-2] + 1, 2), np.nan)
        joined[..., :-1, :] = points
        x, y = joined.reshape(-1, 2)[:-1].T
        self.line(x, y, role, name, **style)

    def graphs(self, x: ArrayLike, ys: ArrayLike, role: str, name: str = "", **style: Any) -> None:
        """Each row of `ys` against x, as one mark."""
        points = np.empty((*np.broadcast(x, ys).shape, 2))
        points[..., 0], points[..., 1] = x, ys
        self.curves(points, role, name, **style)

    def sticks(self, x: ArrayLike, y0: ArrayLike, y1: ArrayLike, role: str, name: str = "", **style: Any) -> None:
        self.graphs(np.reshape(x, (-1, 1)), np.column_stack([y0, y1]), role, name, **style)

    def boxes(
        self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, role: str, name: str = "", **style: Any
    ) -> None:
        """Filled rectangles between opposite corners: squares and bars."""
        sides = np.empty((np.broadcast(x0, y0, x1, y1).size, 4))
        sides[:, 0], sides[:, 1], sides[:, 2], sides[:, 3] = x0, y0, x1, y1
        sides = np.sort(sides.reshape(-1, 2, 2), axis=1).reshape(-1, 4)  # all wound one way, so overlaps stay filled
        corners = sides[:, [[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
        style = {"width": 1.25, "fill": 0.25} | style
        self.curves(corners, role, name, **style)

    def band(self, x: Array, low: Array, high: Array, role: str, name: str = "") -> None:
        self.line(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]), role, name, width=0, fill=0.13)

    def rule(self, x: float, role: str, name: str = "", **style: Any) -> None:
        """A vertical line across the whole panel."""
        self.line([x, x], [self.y.low, self.y.high], role, name, width=1.5, **style)

    def ruler(self, tallest: float) -> float:
        """Numbered levels for a y axis with no ticks. Heights are to be multiplied by the factor that is returned.

        That is 1 until `tallest` would leave the frame. From there on, the levels slide down to make room.
        """
        factor = min(1, 0.88 * self.y.high / tallest) if tallest else 1
        top = self.y.high / factor
        unit = 10.0 ** math.floor(math.log10(top / 4))
        step = next(unit * multiple for multiple in (1, 2, 5, 10) if top <= 5 * unit * multiple)
        levels = np.arange(0, 0.95 * top, step)
        self.graphs([self.x.low, self.x.high], factor * levels[:, None], "ref", "levels", width=1, opacity=0.2)
        for level in levels:
            self.label((self.x.low, factor * level), sig(level), "ref", "on", size=0.85)
        return factor

    def slope(self, w: float, role: str, name: str = "", intercept: float = 0, **style: Any) -> None:
        """The line y = intercept + wx across the whole panel."""
        ends = [self.x.low, self.x.high]
        self.line(ends, [intercept + w * x for x in ends], role, name, **style)

    def circles(self, radii: ArrayLike, role: str, name: str = "", **style: Any) -> None:
        self.curves(np.multiply.outer(radii, CIRCLE), role, name, **style)

    def ellipses(self, bowl: Bowl, rises: ArrayLike, role: str, name: str = "", **style: Any) -> None:
        """The bowl's exact level sets, at these heights above its floor."""
        reach = math.hypot(max(-self.x.low, self.x.high), max(-self.y.low, self.y.high))
        self.curves(looped(bowl.level_sets(rises, 1.05 * reach)), role, name, **style)

    def arrow(self, tail: Point, vector: Point, role: str, label: str, *, width: float = 3) -> None:
        """An arrow on a panel with equal scales, labelled at its tip unless it is too short to see."""
        start, step = complex(*tail), complex(*vector)
        head = 0.028 * (self.x.high - self.x.low)
        back = step * min(0.5, head / abs(step)) if step else 0
        tip = start + step
        outline = [start, tip - back, tip - back * (1 + 0.36j), tip, tip - back * (1 - 0.36j), tip - back]
        self.line([z.real for z in outline], [z.imag for z in outline], role, label, width=width, fill=1)
        if abs(step) > head:
            sides: list[Side] = ["e", "ne", "n", "nw", "w", "sw", "s", "se"]
            self.label(
                (tip.real, tip.imag), label, role, sides[round(math.atan2(step.imag, step.real) * 4 / math.pi) % 8]
            )

    # ---- Dots

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        role: str,
        name: str = "",
        *,
        size: float = 10,
        symbol: str = "circle",
        opacity: float = 1,
        crowd: bool = False,
    ) -> None:
        """A `crowd` of round dots is painted as one shape, which is much faster."""
        marker = {"size": size, "symbol": symbol, "opacity": opacity}
        self.add({"mode": "markers", "name": name, "marker": marker, "x": x, "y": y}, role, crowd=crowd)

    def crowd(self, points: Array, role: str, name: str, size: float, opacity: float = 1) -> None:
        """A dot at each row of `points`."""
        self.dots(points[:, 0], points[:, 1], role, name, size=size, opacity=opacity, crowd=True)

    def point(
        self, at: Point, role: str, label: str = "", side: Side = "ne", *, symbol: str = "circle", size: float = 12
    ) -> None:
        """One labelled point. Outside the frame it stays on the edge, with a label that points the way."""
        x, y = self.inside(at)
        text = label
        if (x, y) != (at[0], at[1]):
            across = abs(at[0] - x) / (self.x.high - self.x.low) > abs(at[1] - y) / (self.y.high - self.y.low)
            way = ("→" if at[0] > x else "←") if across else ("↑" if at[1] > y else "↓")
            text = f"{label} (off the chart {way})".strip()
        self.dots([x], [y], role, label, size=size, symbol=symbol)
        self.label((x, y), text, role, side)

    def heat(self, values: Array, name: str) -> None:
        """A grid of values from −1 to 1, to the nearest twentieth. Cell (row, column) is at y = row, x = column."""
        shades = np.rint(20 * values)
        for shade in np.unique(shades[shades != 0]).tolist():
            y, x = np.nonzero(shades == shade)
            self.boxes(
                x - 0.5, y - 0.5, x + 0.5, y + 0.5, "data" if shade > 0 else "c2", name, width=0, fill=abs(shade) / 20
            )

    # ---- Words and handles, which the browser lays over the plot

    def label(self, at: Point, text: str, role: str = "ink", side: Side = "ne", size: float = 1) -> None:
        """Plain text on this side of a point. The browser moves it clear of earlier labels and of the edges."""
        if text.strip():
            self.labels.append(Label(*self.inside(at), text, role, side, size, self.pen))

    def handle(
        self, at: Point, label: str, role: str, x: Drive | None = None, y: Drive | None = None, **more: Any
    ) -> None:
        """A ring that drags controls. It shows wherever a control that it drives is on offer."""
        handle = {"at": self.inside(at), "label": label, "role": role, "drives": [x, y], "mark": self.pen}
        self.handles.append(handle | more)

    def point_handle(
        self, at: Point, label: str, role: str, control: str, number: int = 0, magnet: Point = None
    ) -> None:
        """A handle for one point of a Points control. It snaps to `magnet`, so that a hand or a key can hit that."""
        drives = Drive(control, index=2 * number), Drive(control, index=2 * number + 1)
        self.handle(at, label, role, *drives, magnet=magnet)

    def scrubber(self, slider: Slider, value: float, by: Literal["position", "stop"] = "position") -> float:
        """A line with a handle that drags `slider` along this panel's axis. Returns where it stands."""
        x = float(slider.position(value))
        self.rule(x, slider.role, "scrubber")
        self.handle((x, self.y.low), f"{slider.label} = {sig(value)}", slider.role, x=Drive(slider.name, by))
        return x

    def inside(self, at: Point) -> tuple[float, float]:
        """The point itself if it is in the frame, or else the nearest place just inside the edge."""
        x, y = float(at[0]), float(at[1])
        if self.x.low <= x <= self.x.high and self.y.low <= y <= self.y.high:
            return x, y
        dx, dy = 0.02 * (self.x.high - self.x.low), 0.02 * (self.y.high - self.y.low)
        return min(max(x, self.x.low + dx), self.x.high - dx), min(max(y, self.y.low + dy), self.y.high - dy)
