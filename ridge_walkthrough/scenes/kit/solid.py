"""Bowls in three dimensions, projected here and drawn as shaded shapes: a surface trace is too slow without a GPU."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit.controls import Slider, State
from ridge_walkthrough.scenes.kit.panel import CIRCLE, Axis, Drive, Panel, Point, Side, looped

IN_3D = {"show": ("3d",)}
CAMERA = (
    Slider("turn", "Turn", -25, "Or drag the 3D picture.", low=-180, high=180, folded=True, when=IN_3D),
    Slider("tilt", "Tilt", 25, "90 looks straight down.", low=0, high=90, folded=True, when=IN_3D),
)
LEVELS = np.linspace(0, 1, 13) ** 2  # as shares of the depth
DRAWN = slice(3, -1, 3)  # the levels that show as contours
FLOOR = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]])
AXES = np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]])
HEIGHT = 1.25  # of `top`, where half the floor's width is 1


class Solid:
    """A rotatable view of the weight plane out to `reach` from `middle`, with heights up to `top`."""

    def __init__(self, title: str, state: State, reach: float, top: float, middle: Point = (0, 0)) -> None:
        self.reach, self.top, self.middle = reach, top, np.array(middle)
        turn, tilt = math.radians(state["turn"]), math.radians(state["tilt"])
        right, away = np.array([[math.cos(turn), -math.sin(turn)], [math.sin(turn), math.cos(turn)]])
        self.ground = np.array([right, away * math.sin(tilt)]).T / reach
        self.up = HEIGHT * math.cos(tilt)
        self.toward_eye = -away * reach * self.up / top / max(math.sin(tilt), 1e-6)  # per unit of height

        self.panel = Panel(title, Axis("", -1.45, 1.45), Axis("", -1.45, 1.45), equal=True, bare=True)
        floor = self.panel.mark("floor")
        floor.curves(self.project(self.middle + FLOOR * reach, 0), "ref", "floor", width=1, opacity=0.4, fill=0.06)
        ends = self.project(np.where(AXES, self.middle + AXES * reach, 0), 0)
        floor.curves(ends, "ref", "axes", width=1, opacity=0.4)
        for name, both in zip(["w₁", "w₂"], ends, strict=True):
            near = both[:, 1].argmin()  # the end that no bowl hides
            floor.label(both[near], f"{'high' if near else 'low'} {name}", "ref", "s")
        label = f"3D view, turned {state['turn']:.0f}° and tilted {state['tilt']:.0f}°"
        self.panel.handle((1.25, -1.25), label, "ref", Drive("turn", gain=80), Drive("tilt", gain=-50), orbit=True)

    def project(self, w: ArrayLike, height: ArrayLike) -> Array:
        w = np.asarray(w, dtype=float) - self.middle
        flat = (w.reshape(-1, 2) @ self.ground).reshape(w.shape)
        flat[..., 1] += (np.asarray(height) / self.top - 0.4) * self.up
        return flat

    def bowl(self, bowl: Bowl, role: str, mark: str, glass: bool = False) -> None:
        """The part of the bowl under the top and over the floor: its wall, its opening, and the contours in sight."""
        if bowl.steepness[0] < 1e-9:
            bowl = replace(bowl, steepness=np.full(2, 1e-9))  # a flat bowl is a plate
        rises = LEVELS[:: 3 if glass else 1] * min(max(self.top - bowl.floor, 0), bowl.steepness[0] * self.reach**2)
        loops = looped(bowl.level_sets(rises, self.reach + math.hypot(*self.middle), points=23))
        flat = self.project(loops, bowl.floor + rises[:, None])

        # A bowl is convex, so its outline joins the points that reach furthest in each direction.
        extents = CIRCLE @ flat.reshape(-1, 2).T
        outline = flat.reshape(-1, 2)[extents.argmax(axis=1)]
        panel = self.panel.mark(mark)
        if glass:
            panel.curves(outline, role, mark, width=1, opacity=0.5, fill=0.1)
            panel.curves(flat[-1], role, "rim", width=1.25, opacity=0.7)
            return
        panel.curves(outline, role, mark, width=1.5, fill=(0.25, 0.72))
        panel.curves(flat[-1], role, "rim", width=2.25, fill=(0.42, 0.05))

        extents = extents.reshape(len(CIRCLE), *flat.shape[:2])
        through_the_opening = (extents[:, DRAWN] <= extents[:, -1:].max(axis=2, keepdims=True)).all(axis=0)
        on_the_near_wall = bowl.gradient(loops[DRAWN]) @ self.toward_eye > 1
        seen = (through_the_opening | on_the_near_wall)[..., None]
        panel.curves(np.where(seen, flat[DRAWN], np.nan), role, "contours", width=1.25, opacity=0.8)

    def ball(self, w: Point, height: float, role: str, mark: str, label: str, side: Side = "n") -> None:
        """A point at its height, on a stalk from the floor."""
        (x, foot), (_, head) = self.project([w, w], [0, height]).tolist()
        panel = self.panel.mark(mark)
        panel.line([x, x], [foot, head], role, width=1.5, dash="dot")
        panel.point((x, head), role, label, side)
