"""What a link to a lesson opens. It needs only the lesson's views, so it also runs in a browser's Python."""

from collections.abc import Mapping
from typing import Any

from ridge_walkthrough import protocol
from ridge_walkthrough.scenes.kit import View

HOME, EXPLORE = "home", "explore"
MOVED = "summary"  # links of version 1 had its picture on the home page
MOVED_KEYS = ("lam", "ols")


def opened(name: str, views: Mapping[str, View], query: Mapping[str, str], has_moved: bool) -> dict[str, Any]:
    """What to lay over the lesson's page: its step and opening frame, or where to go instead."""
    if (step := query.get("step", "")) not in views:
        whole = query.get("view") == "figure"
        if name == HOME and has_moved and (whole or query.keys() & MOVED_KEYS):
            kept = {key: query[key] for key in (*MOVED_KEYS, "view") if key in query}
            return {"kind": "moved", "id": "moved", "path": MOVED, "query": kept}
        step = EXPLORE if whole or views[EXPLORE].parse(query) else next(iter(views))
    return {"step": step, "opening": protocol.opening(views[step], views[step].parse(query))}


def value_keys(name: str, views: Mapping[str, View]) -> list[str]:
    """The parameters that `opened` reads, other than `step` and `view`."""
    return sorted({control.name for view in views.values() for control in view.inputs} | {*MOVED_KEYS * (name == HOME)})
