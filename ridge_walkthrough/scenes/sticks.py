"""Dots, a line, and the gap from each dot to the line."""

import numpy as np

from ridge_walkthrough.scenes.kit import Action, Axis, Frame, Panel, Readout, Scene, State, Toggle
from ridge_walkthrough.scenes.kit.words import equation, num, pair, signed, term
from ridge_walkthrough.scenes.one_weight import DOTS, SLOPE, read_dots, sticks_panel


def draw(state: State) -> Frame:
    dots, w = read_dots(state["dots"]), state["w"]
    gaps, count = dots.problem.residuals([w]), len(dots.x)
    longest = int(np.abs(gaps).argmax())
    length, area = float(dots.problem.absolute_cost([w])), float(dots.problem.cost([w]))

    plane = sticks_panel(dots, w, state["squares"])
    plane.adds = "dots"
    for number, dot in enumerate(zip(dots.x, dots.y, strict=True)):
        plane.point_handle(dot, f"Dot {number + 1} at {pair(dot, 1)}", "data", "dots", number)

    row = Panel(
        "The same sticks, side by side",
        Axis("dots, left to right", 0.3, count + 0.7, ()),
        Axis("residual r", -5, 5),
        size=0.7,
    )
    places = np.argsort(np.argsort(dots.x)) + 1.0
    row.sticks(places, np.zeros(count), gaps, "fee", "sticks", width=6)
    for place, gap in zip(places, gaps, strict=True):
        row.label((place, gap), num(gap, 1), "fee", "n" if gap >= 0 else "s")

    x, y = dots.x[longest], dots.y[longest]
    spare = (round(2.5 * np.cos(2.4 * count), 1), round(2.5 * np.sin(2.4 * count), 1))
    return Frame(
        [plane, row],
        equation(
            term("fee", "r", "longest stick"),
            f"{term('data', 'y', 'its dot')} − {term('model', 'wx', 'the line')}",
            f"{term('data', num(y))} − {term('model', signed(w))} × {term('data', signed(x))}",
            term("fee", num(gaps[longest])),
        ),
        [
            Readout("Total stick length", num(length), "fee"),
            *[Readout("Total area of the squares", num(area), "fee")] * state["squares"],
        ],
        f"{count} dots and a line of slope {num(w)}. The sticks from the dots to the line add up to a length "
        f"of {num(length)}, and the longest is {num(abs(gaps[longest]))}.",
        {"length": length, "area": area, "longest": abs(gaps[longest]), "best": dots.best},
        [
            Action("Add a dot", {"dots": state["dots"] + spare} if count < DOTS.most else None),
            Action("Remove a dot", {"dots": state["dots"][:-2]} if count > 1 else None),
        ],
        dots.notice(),
    )


SCENE = Scene("sticks", [SLOPE, Toggle("squares", "Draw a square on each stick", False), DOTS], draw)
