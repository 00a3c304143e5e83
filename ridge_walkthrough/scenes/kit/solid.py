"""Bowls in three dimensions, projected here and drawn as flat lines: a surface trace is too slow without a GPU."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import Bowl
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit.controls import Slider, State
from ridge_walkthrough.scenes.kit.panel import CIRCLE, Axis, Drive, Panel, Point, Side

IN_3D = {"show": ("3d",)}
CAMERA = (
    Slider("turn", "Turn", -20, "Or drag the 3D picture.", low=-180, high=180, scale="whole", folded=True, when=IN_3D),
    Slider("tilt", "Tilt", 25, "90 looks straight down.", low=0, high=90, scale="whole", folded=True, when=IN_3D),
)
MESH = np.multiply.outer(np.linspace(0, 1, 7), CIRCLE[::2])  # rings × spokes × 2, on the unit disc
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

        self.panel = Panel(title, Axis("", -1.5, 1.5), Axis("", -1.4, 1.4), equal=True, bare=True)
        self.panel.curves(self.project(FLOOR * reach, 0), "ref", "floor", width=1, opacity=0.5)
        for name, end in [("w₁", (1.1 * reach, 0)), ("w₂", (0, 1.1 * reach))]:
            self.panel.label(self.project(end, 0), name, "ref", "on")
        drives = [Drive("turn", gain=80), Drive("tilt", gain=-50)]
        label = f"3D view, turned {state['turn']}° and tilted {state['tilt']}°"
        self.panel.handles.append({"at": (1.3, -1.2), "label": label, "role": "ref", "drives": drives, "orbit": True})

    def project(self, w: ArrayLike, height: ArrayLike) -> Array:
        flat = np.asarray(w) @ self.ground
        flat[..., 1] += (np.asarray(height) / self.top - 0.4) * self.up
        return flat

    def bowl(self, bowl: Bowl, role: str, name: str, opacity: float = 0.8) -> None:
        """The part of the bowl that lies under the top and over the floor, as rings and spokes."""
        room = max(self.top - bowl.floor, 0)
        radii = np.sqrt(room / np.maximum(bowl.steepness, room / self.reach**2 + 1e-12))
        along = bowl.bottom @ bowl.axes[1]
        leeway = 1.3 * self.reach - radii[1]  # a bottom far down the trench must not take the mesh with it
        middle = bowl.bottom + (min(max(along, -leeway), leeway) - along) * bowl.axes[1]
        w = middle + (MESH * radii) @ bowl.axes
        mesh = self.project(w, bowl.height(w))
        self.panel.curves(mesh[1:], role, name, width=1.25, opacity=opacity)
        self.panel.curves(mesh[:, :-1:3].swapaxes(0, 1), role, width=1, opacity=0.6 * opacity)

    def ball(self, w: Point, height: float, role: str, label: str, side: Side = "n") -> None:
        """A point at its height, on a stalk from the floor."""
        foot, head = self.project([w, w], [0, height])
        self.panel.line([foot[0], head[0]], [foot[1], head[1]], role, width=1.5, dash="dot")
        self.panel.point(head, role, label, side)
