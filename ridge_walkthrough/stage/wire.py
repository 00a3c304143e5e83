"""Scenes and frames as the browser receives them.

A frame travels as named parts: "layout", "formula" and so on, and "0.3" for trace 3 of panel 0. That lets
the socket send only the parts that have changed.
"""

import math
from typing import Any

import numpy as np
import orjson

from ridge_walkthrough.scenes.kit import Control, Frame, Scene, State


def dumps(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def parts(frame: Frame) -> dict[str, bytes]:
    found: dict[str, Any] = {
        "formula": frame.formula,
        "readouts": frame.readouts,
        "description": frame.description,
        "actions": frame.actions,
        "notice": frame.notice,
        "links": frame.links,
        "stacked": frame.stacked,
        "layout": [
            {
                "title": panel.title,
                "x": panel.x,
                "y": panel.y,
                "equal": panel.equal,
                "bare": panel.bare,
                "size": panel.size,
                "adds": panel.adds,
                "traces": len(panel.traces),
            }
            for panel in frame.panels
        ],
    }
    for p, panel in enumerate(frame.panels):
        found[f"{p}.labels"], found[f"{p}.handles"] = panel.labels, panel.handles
        scales = [10.0 ** (4 - round(math.log10(axis.high - axis.low))) for axis in (panel.x, panel.y)]
        for t, trace in enumerate(panel.traces):
            if "x" in trace:
                trace = trace | {"x": shorten(trace["x"], scales[0]), "y": shorten(trace["y"], scales[1])}
            found[f"{p}.{t}"] = trace
    return {name: dumps(value) for name, value in found.items()}


def shorten(values: Any, scale: float) -> Any:
    """An array without the digits that are finer than a pixel."""
    return np.rint(values * scale) / scale if isinstance(values, np.ndarray) else values


def joined(found: dict[str, bytes]) -> orjson.Fragment:
    return orjson.Fragment(b"{%b}" % b",".join(b'"%b":%b' % (name.encode(), part) for name, part in found.items()))


def opening(scene: Scene, changes: State) -> dict[str, Any]:
    """All that the browser needs to show a scene: its controls, the changes to their defaults, and the frame."""
    return {
        "scene": scene.name,
        "controls": [declaration(control) for control in scene.controls],
        "changes": changes,
        "frame": joined(parts(scene.frame(changes))),
    }


def declaration(control: Control) -> dict[str, Any]:
    common = ("name", "label", "default", "help", "role", "folded", "when")
    return {"kind": type(control).__name__} | {name: getattr(control, name) for name in common} | control.details()
