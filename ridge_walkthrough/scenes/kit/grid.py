"""Tables of numbers, drawn cell by cell."""

from collections.abc import Sequence

import numpy as np

from ridge_walkthrough.scenes.kit.panel import Axis, Panel

Cell = tuple[int, int]  # row and column


def sheet(title: str, columns: float, rows: float, size: float = 1) -> Panel:
    """A blank panel whose unit is one cell, with y = 0 across its middle."""
    across, up = Axis("", -0.1, columns + 0.1), Axis("", -rows / 2, rows / 2)
    return Panel(title, across, up, equal=True, bare=True, size=size, lettering=0.27)


def grid(panel: Panel, left: float, cells: Sequence[Sequence[str]], role: str, lit: Sequence[Cell] = ()) -> float:
    """A table that starts at `left`, with some cells lit up. Returns the height of its top."""
    top = len(cells) / 2
    everything = [(row, column) for row in range(len(cells)) for column in range(len(cells[0]))]
    for chosen, name, width, fill in [(everything, "cells", 1, 0.04), (lit, "lit", 2.5, 0.22)]:
        rows, columns = np.reshape(chosen, (-1, 2)).T
        panel.boxes(left + columns, top - rows, left + columns + 1, top - rows - 1, role, name, width=width, fill=fill)
    size = min(1.25, 5.8 / max(len(cell) or 1 for row in cells for cell in row))
    for row, column in everything:
        panel.label((left + column + 0.5, top - row - 0.5), cells[row][column], role, "on", size=size)
    return top
