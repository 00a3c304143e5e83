"""Dots, a line, and the gap from each dot to the line."""

import numpy as np

from ridge_walkthrough.scenes.kit import Action, Frame, Panel, Readout, Scene, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, signed, term
from ridge_walkthrough.scenes.shared.dots import DOTS, WEIGHT, Dots, movable, read_dots, sticks_in_a_row, sticks_panel


def draw(state: State) -> Frame:
    dots, w = read_dots(state["dots"]), state["w"]
    gaps, count = dots.problem.residuals([w]), len(dots.x)
    longest, chosen = int(np.abs(gaps).argmax()), int(dots.y.argsort()[-2:][0])
    length, area = float(dots.problem.absolute_cost([w])), float(dots.problem.cost([w]))
    spare = (round(2.5 * np.cos(2.4 * count), 1), round(2.5 * np.sin(2.4 * count), 1))

    x, y = dots.x[longest], dots.y[longest]
    return Frame(
        {"plane": lambda: plane(dots, w, state["squares"], chosen), "row": lambda: sticks_in_a_row(dots, w)},
        ["plane", "row"],
        equation(
            term("data", "r", "longest stick"),
            f"{term('data', 'y', 'its dot')} − {term('model', 'wx', 'the line')}",
            f"{term('data', num(y))} − {term('model', signed(w))} × {term('data', signed(x))}",
            term("data", num(gaps[longest])),
        ),
        [
            Readout("Total stick length", num(length), "data"),
            *[Readout("Total area of the squares", num(area), "data")] * state["squares"],
        ],
        f"{count} dots and a line of weight {num(w)}. The sticks from the dots to the line add up to a length "
        f"of {num(length)}, and the longest is {num(abs(gaps[longest]))}.",
        {
            "count": count,
            "x": dots.x[chosen],
            "y": dots.y[chosen],
            "guess": w * dots.x[chosen],
            "residual": gaps[chosen],
            "length": length,
            "area": area,
            "longest": abs(gaps[longest]),
            "best": dots.best,
            "off_best": w - dots.best,
        },
        {
            "add": Action("Add a dot", {"dots": state["dots"] + spare} if count < DOTS.most else None),
            "remove": Action("Remove a dot", {"dots": state["dots"][:-2]} if count > 1 else None),
        },
        dots.notice,
    )


def plane(dots: Dots, w: float, squares: bool, chosen: int) -> Panel:
    """With extra marks that follow one person through the first steps."""
    panel, x, y = movable(sticks_panel(dots, w, squares), dots), dots.x[chosen], dots.y[chosen]
    reading = panel.mark("reading", explore=False)
    reading.line([x, x, 0], [0, y, y], "data", "reading", width=1.5, dash="dot")
    reading.label((x, 0), f"x = {num(x, 1)}", "data", "s")
    reading.label((0, y), f"y = {num(y, 1)}", "data", "w")
    panel.mark("person", explore=False).point((x, y), "data", "one person", "ne")
    panel.mark("stick", explore=False).sticks(x, w * x, y, "data", "stick", width=4)
    panel.mark("guess", explore=False).point((x, w * x), "model", f"ŷ = {num(w * x)}", "se", symbol="square", size=10)
    return panel


SCENE = Scene("sticks", [WEIGHT, Toggle("squares", "Draw a square on each stick", False), DOTS], draw)
