"""Held-out predictions against the truth."""

from dataclasses import replace

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Panel


def against_truth(title: str, truth: Axis) -> Panel:
    panel = Panel(title, truth, replace(truth, title="predicted"))
    panel.mark("perfect").slope(1, "ref", "perfect", dash="dash", width=1.5)
    panel.mark("perfect").label((truth.high, truth.high), "perfect", "ref", "w")
    return panel


def predictions(panel: Panel, truth: Array, predicted: Array, role: str, name: str, size: float) -> None:
    """Those outside the frame are drawn on its edge, and counted."""
    shown = np.clip(predicted, panel.y.low, panel.y.high)
    panel.dots(truth, shown, role, name, size=size, opacity=0.7, crowd=True)
    if strays := np.count_nonzero(shown != predicted):
        panel.label((panel.x.high, panel.y.low), f"{name}: {strays} off the chart, drawn on its edge", role, "nw")
