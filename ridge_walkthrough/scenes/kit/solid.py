"""Bowls in three dimensions, projected here and drawn as flat lines: a surface trace is too slow without a GPU."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit.controls import Slider, State
from ridge_walkthrough.scenes.kit.panel import Axis, Drive, Panel, Point, Side

IN_3D = {"show": ("3d",)}
CAMERA = (
    Slider("turn", "Turn", -25, "Or drag the 3D picture.", low=-180, high=180, folded=True, when=IN_3D),
    Slider("tilt", "Tilt", 25, "90 looks straight down.", low=0, high=90, folded=True, when=IN_3D),
)
RINGS = np.linspace(0.2, 1, 5) ** 2  # as shares of the depth
ACROSS = np.linspace(0, 1, 13)[:, None]
FLOOR = np.array([line for k in (-1, 0, 1) for line in ([[k, -1], [k, 1]], [[-1, k], [1, k]])])
HEIGHT = 1.25  # of `top`, where half the floor's width is 1


class Solid:
    """A rotatable view of the weight plane out to `reach`, with heights up to `top`."""

    def __init__(self, title: str, state: State, reach: float, top: float) -> None:
        self.reach, self.top = reach, top
        turn, tilt = math.radians(state["turn"]), math.radians(state["tilt"])
        right, away = (math.cos(turn), -math.sin(turn)), (math.sin(turn), math.cos(turn))
        self.ground = np.array([right, np.multiply(away, math.sin(tilt))]).T / reach
        self.up = HEIGHT * math.cos(tilt)

        self.panel = Panel(title, Axis("", -1.45, 1.45), Axis("", -1.25, 1.25), equal=True, bare=True)
        self.panel.curves(self.project(FLOOR * reach, 0), "ref", "floor", width=1, opacity=0.5)
        for name, end in zip(["w₁", "w₂"], self.project(1.1 * reach * np.eye(2), 0).tolist(), strict=True):
            self.panel.label(end, name, "ref", "on")
        drives = [Drive("turn", gain=80), Drive("tilt", gain=-50)]
        label = f"3D view, turned {state['turn']:.0f}° and tilted {state['tilt']:.0f}°"
        self.panel.handles.append({"at": (1.3, -1.1), "label": label, "role": "ref", "drives": drives, "orbit": True})

    def project(self, w: ArrayLike, height: ArrayLike) -> Array:
        w = np.asarray(w, dtype=float)
        flat = (w.reshape(-1, 2) @ self.ground).reshape(w.shape)
        flat[..., 1] += (np.asarray(height) / self.top - 0.4) * self.up
        return flat

    def bowl(self, bowl: Bowl, role: str, name: str, faint: bool = False) -> None:
        """The part of the bowl that lies under the top and over the floor: level rings, and ribs across them."""
        if bowl.steepness[0] < 1e-9:
            bowl = replace(bowl, steepness=np.full(2, 1e-9))  # a flat bowl keeps its rings
        depth = min(max(self.top - bowl.floor, 0), bowl.steepness[0] * self.reach**2)
        rises = depth * RINGS[::2] if faint else depth * RINGS
        rings = bowl.level_sets(rises, self.reach, points=17)
        heights = bowl.floor + rises[:, None, None]
        self.panel.curves(self.project(rings, heights), role, name, width=1.4, opacity=0.6 if faint else 1)
        one_side, other_side = rings[-1, :, 4:13:4, None] if faint else rings[-1, :, ::2, None]
        ribs = one_side + (other_side - one_side) * ACROSS
        self.panel.curves(self.project(ribs, np.minimum(bowl.height(ribs), self.top)), role, width=1, opacity=0.5)

    def ball(self, w: Point, height: float, role: str, label: str, side: Side = "n") -> None:
        """A point at its height, on a stalk from the floor."""
        (x, foot), (_, head) = self.project([w, w], [0, height]).tolist()
        self.panel.line([x, x], [foot, head], role, width=1.5, dash="dot")
        self.panel.point((x, head), role, label, side)
