"""A lesson on the home page: a small picture drawn from one of its steps, and the minutes that it takes."""

import math

import numpy as np

from ridge_walkthrough.course.lessons import Lesson
from ridge_walkthrough.scenes.kit import Panel

SIZE = 120  # of the picture's own square
WORDS_A_MINUTE, MINUTES_TO_TRY = 130, 0.6


def minutes(lesson: Lesson) -> int:
    """Slow reading, and some time for each task, each prediction and Explore."""
    steps = lesson.script.steps
    words = sum(len(step.text.split()) for step in steps)
    tries = 2 + sum(bool(step.task) + bool(step.predict) for step in steps)
    return math.ceil(words / WORDS_A_MINUTE + tries * MINUTES_TO_TRY)


def thumbnail(lesson: Lesson) -> str:
    """An SVG whose marks take their colours from the page."""
    view = lesson.views[lesson.script.cover or lesson.script.steps[-1].id]
    panel = next(iter(view.picture({}).panels.values()))
    shapes = []
    for trace in panel.traces:
        meta, dots = trace["meta"], "marker" in trace
        path, pen = "", "M"
        for x, y in in_square(panel, trace["x"], trace["y"]):
            path += "" if math.isnan(x) else f"M{x:g} {y:g}h0" if dots else f"{pen}{x:g} {y:g}"
            pen = "M" if math.isnan(x) else "L"
        width = trace["marker"]["size"] if dots else trace["line"]["width"]
        shapes.append(
            f'<path class="{meta["role"]}" d="{path}" stroke-width="{0.6 * width:.1f}" '
            f'stroke-opacity="{trace.get("opacity", 1)}" fill-opacity="{np.mean(meta.get("fill", 0)):.2f}"/>'
        )
    return f'<svg viewBox="0 0 {SIZE} {SIZE}" aria-hidden="true">{"".join(shapes)}</svg>'


def in_square(panel: Panel, x: list[float], y: list[float]) -> list[list[float]]:
    middle = np.array([panel.x.low + panel.x.high, panel.y.low + panel.y.high]) / 2
    spans = np.array([panel.x.high - panel.x.low, panel.y.high - panel.y.low])
    scaled = (np.column_stack([x, y]) - middle) / (spans.max() if panel.equal else spans) * [1, -1]
    return (SIZE * (scaled + 0.5)).round(1).tolist()
