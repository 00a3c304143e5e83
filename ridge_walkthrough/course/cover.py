"""A lesson on the home page: a small picture drawn from one of its steps, and the minutes that it takes."""

import math
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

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


class Shape(NamedTuple):
    role: str
    lines: list[list[list[float]]]  # of points in the square. A dot is a line of one point
    width: float
    opacity: float
    fill: float


def shapes(lesson: Lesson) -> Iterator[Shape]:
    view = lesson.views[lesson.script.cover or lesson.script.steps[-1].id]
    panel = next(iter(view.picture({}).panels.values()))
    for trace in panel.traces:
        meta, points = trace["meta"], in_square(panel, trace["x"], trace["y"])
        lines = [list(line) for gap, line in groupby(points, lambda point: math.isnan(point[0])) if not gap]
        if "marker" in trace:
            yield Shape(meta["role"], [[dot] for line in lines for dot in line], trace["marker"]["size"], 1, 0)
        else:
            yield Shape(meta["role"], lines, trace["line"]["width"], trace["opacity"], float(np.mean(meta["fill"])))


def thumbnail(lesson: Lesson) -> str:
    """An SVG whose marks take their colours from the page."""
    paths = []
    for role, lines, width, opacity, fill in shapes(lesson):
        path = "".join(f"M{' '.join(f'{x:g} {y:g}' for x, y in line)}h0" for line in lines)
        paths.append(
            f'<path class="{role}" d="{path}" stroke-width="{0.6 * width:.1f}" '
            f'stroke-opacity="{opacity}" fill-opacity="{fill:.2f}"/>'
        )
    return f'<svg viewBox="0 0 {SIZE} {SIZE}" aria-hidden="true">{"".join(paths)}</svg>'


def in_square(panel: Panel, x: list[float], y: list[float]) -> list[list[float]]:
    middle = np.array([panel.x.low + panel.x.high, panel.y.low + panel.y.high]) / 2
    spans = np.array([panel.x.high - panel.x.low, panel.y.high - panel.y.low])
    scaled = (np.column_stack([x, y]) - middle) / (spans.max() if panel.equal else spans) * [1, -1]
    return (SIZE * (scaled + 0.5)).round(1).tolist()
