"""Tables of numbers, drawn cell by cell."""

import math
from collections.abc import Sequence
from functools import lru_cache

from ridge_walkthrough.scenes.kit.panel import Axis, Panel

Cell = tuple[int, int]  # row and column
CORNERS = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (math.nan, math.nan)]


def sheet(title: str, columns: float, rows: float, size: float = 1) -> Panel:
    """A blank panel whose unit is one cell, with y = 0 across its middle."""
    across, up = Axis("", -0.1, columns + 0.1), Axis("", -rows / 2, rows / 2)
    return Panel(title, across, up, equal=True, bare=True, size=size, lettering=0.27)


def grid(
    panel: Panel,
    left: float,
    cells: Sequence[Sequence[str]],
    role: str,
    lit: Sequence[Cell] = (),
    top: float | None = None,
) -> float:
    """A table that starts at `left`, with some cells lit up. Returns its `top`, which by default centres it."""
    top = len(cells) / 2 if top is None else top
    everything = [(row, column) for row in range(len(cells)) for column in range(len(cells[0]))]
    for chosen, name, width, fill in [(everything, "cells", 1, 0.04), (lit, "lit", 2.5, 0.22)]:
        panel.line(*outlines(left, top, tuple(chosen)), role, name, width=width, fill=fill)
    size = min(1.25, 5.8 / max(len(cell) or 1 for row in cells for cell in row))
    for row, column in everything:
        panel.label((left + column + 0.5, top - row - 0.5), cells[row][column], role, "on", size=size)
    return top


@lru_cache(256)
def outlines(left: float, top: float, cells: tuple[Cell, ...]) -> tuple[list[float], list[float]]:
    """The cells' edges as one broken line. They hold still while their numbers change."""
    points = [(left + column + across, top - row - down) for row, column in cells for across, down in CORNERS][:-1]
    return [x for x, _ in points], [y for _, y in points]
