"""Views and pictures as the browser receives them: a request in, a frame out, over any transport.

A picture travels as named parts: "panels", "formula" and so on, and "map.3" for trace 3 of the panel "map". That
lets a reply hold only the parts that have changed.
"""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ridge_walkthrough.recent import Recent
from ridge_walkthrough.scenes.kit import Control, Panel, Picture, State, View

READINGS = ("formula", "readouts", "actions", "notice", "links")  # what stands beside the figure
PANEL = ("title", "x", "y", "equal", "bare", "size", "lettering", "adds")
CONTROL = ("name", "label", "default", "help", "role", "folded", "shared", "when")


def parts(picture: Picture) -> dict[str, Any]:
    return vars(picture) | panel_parts(picture.panels)


def panel_parts(panels: Mapping[str, Panel]) -> dict[str, Any]:
    found: dict[str, Any] = {
        "panels": [
            {name: getattr(panel, name) for name in PANEL} | {"key": key, "traces": len(panel.traces)}
            for key, panel in panels.items()
        ]
    }
    for key, panel in panels.items():
        found[f"{key}.labels"], found[f"{key}.handles"] = list(map(tuple, panel.labels)), panel.handles
        across, up = (10.0 ** (4 - round(math.log10(axis.high - axis.low))) for axis in (panel.x, panel.y))
        for t, trace in enumerate(panel.traces):
            found[f"{key}.{t}"] = trace | {"x": shorten(trace["x"], across), "y": shorten(trace["y"], up)}
    return found


def shorten(values: Any, scale: float) -> Any:
    """An array without the digits that are finer than a pixel."""
    return np.rint(values * scale) / scale if isinstance(values, np.ndarray) else values


def declaration(control: Control) -> dict[str, Any]:
    return {"kind": type(control).__name__} | {name: getattr(control, name) for name in CONTROL} | control.details()


def offer(view: View) -> dict[str, Any]:
    """What the browser needs to build a view's controls and readings before it has a frame of it."""
    picture, declared = view.picture({}), view.scene.by_name
    return {
        "view": view.name,
        "set": view.set,
        "controls": [each.name if each is declared.get(each.name) else declaration(each) for each in view.inputs],
        "panels": list(picture.panels),
        "readings": {name: getattr(picture, name) for name in READINGS},
    }


def opening(view: View, changes: State) -> dict[str, Any]:
    """What a figure starts from: all its scene's controls, and the frame of these changes to a view."""
    return {
        "controls": [declaration(control) for control in view.scene.controls],
        "changes": changes,
        "frame": parts(view.picture(changes)),
    }


Encoded = dict[str, bytes]  # each part as JSON, after its name
Drawn = Recent[tuple[str, str], Encoded]  # by view and state. A class drags the same sliders through the same stops
DRAWN_BYTES = 32 * 2**20
SPARE_SECONDS, SPARE_BYTES = 0.008, 2**16  # a reply that has taken either takes on no further frames


def changed_parts(frame: Encoded, known: Encoded) -> bytes:
    return b",".join(part for name, part in frame.items() if part != known.get(name))


@dataclass
class Responder:
    """Answers one client. It remembers what it sent, only to leave that out; a new `run` gets whole frames."""

    views: Mapping[str, View]
    encode: Callable[[Any], bytes]  # as JSON, with numpy arrays and dataclasses, and null for NaN
    drawn: Drawn = field(default_factory=lambda: Drawn(DRAWN_BYTES))
    run: int | None = None
    sent: Encoded = field(default_factory=dict)

    def answer(self, request: Any, spare: float = SPARE_SECONDS) -> bytes:
        """The JSON reply to {"n": its number, "run": …, "view": …, "state": …, "also": further changes to that}.

        The reply's "also" has a frame for each of those, as far as there is time: the parts that differ from the first.
        """
        deadline, room, also = time.perf_counter() + spare, SPARE_BYTES, []
        try:
            view = self.view_of(request)
            frame = self.frame(view, request["state"])
            for change in request.get("also", ()):
                if room < 0 or time.perf_counter() > deadline:
                    break
                also.append(b"{%b}" % changed_parts(self.frame(view, request["state"] | change), frame))
                room -= len(also[-1])
        except ValueError as error:
            n = request.get("n") if isinstance(request, dict) else None
            return self.encode({"n": n if type(n) is int and abs(n) < 2**53 else None, "error": str(error)})
        known = self.sent if request["run"] == self.run else {}
        self.run, self.sent = request["run"], frame
        return b'{"n":%d,"parts":{%b},"also":[%b]}' % (request["n"], changed_parts(frame, known), b",".join(also))

    def frame(self, view: View, changes: State) -> Encoded:
        """ValueError if the view cannot take these changes."""
        if frame := self.drawn.find(key := (view.name, repr(changes))):
            return frame
        frame = self.encoded(view.picture(changes))
        if not view.scene.private:
            self.drawn.keep(key, frame, sum(map(len, frame.values())) + 150 * len(frame))  # with Python's overhead
        return frame

    def encoded(self, picture: Picture) -> Encoded:
        """A part that is as in the last frame shares its memory."""
        frame = {}
        for name, part in parts(picture).items():
            text = b'"%b":%b' % (name.encode(), self.encode(part))
            frame[name] = self.sent[name] if text == self.sent.get(name) else text
        return frame

    def view_of(self, request: Any) -> View:
        kinds = {"n": int, "run": int, "view": str, "state": dict}
        found = {name: type(value) for name, value in request.items()} if isinstance(request, dict) else {}
        if found not in (kinds, kinds | {"also": list}) or any(
            type(each) is not dict for each in request.get("also", ())
        ):
            raise ValueError("a request has the fields n, run, view and state, and perhaps also")
        if (view := self.views.get(request["view"])) is None:
            raise ValueError("the server no longer has this figure")
        return view
