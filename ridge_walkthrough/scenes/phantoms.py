"""Ridge as OLS on more data: one made-up example for each weight, whose target is 0."""

from dataclasses import replace

import numpy as np

from ridge_core import RidgeProblem, with_phantoms
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Drive, Frame, Panel, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.grid import grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, num, pair, short, sig, term
from ridge_walkthrough.scenes.shared import two_rows
from ridge_walkthrough.scenes.shared.dots import DOTS, WEIGHT, Dots, movable, named_line, read_dots, squares

WANTED = 16  # the price whose line the reader is asked to match


def haunted(X: Array, y: Array, far: float) -> RidgeProblem:
    return RidgeProblem(*with_phantoms(X, y, far**2), intercept=False)


def draw(state: State) -> Frame:
    dots, far, w = read_dots(state["dots"]), state["far"], state["w"]
    lam, longer = far**2, haunted(two_rows.X, two_rows.Y, far)
    (slope,), both = haunted(dots.x[:, None], dots.y, far).solve(0).weights, longer.solve(0).weights
    ridge, wanted = dots.problem.solve([lam, WANTED]).weights[:, 0]
    one = state["show"] == "one"
    ours, theirs = (num(slope), num(ridge)) if one else (pair(both), pair(two_rows.PROBLEM.solve(lam).weights))

    def plane() -> Panel:
        panel = two_rows.plane_with_path()
        panel.mark("contours").ellipses(longer.bowl(), two_rows.RISES[:4], "data", "cost", width=1.25, fill=0.06)
        panel.mark("fit").point(both, "model", "with phantoms" * (far > 0.2), "ne", size=14)
        return panel

    return Frame(
        {
            "line": lambda: line(dots, far, slope, wanted, w),
            "table": lambda: table(longer),
            "plane": plane,
            "gram": lambda: gram(longer),
        },
        ["line"] if one else ["table", "plane"],
        equation(term("fee", "λ", "price"), term("fee", "c²", "distance, squared"), term("fee", sig(lam))),
        [Readout("OLS with phantoms", ours, "model"), Readout(f"Ridge at λ = {sig(lam)}", theirs, "model")],
        f"With phantoms at a distance of {sig(far)}, OLS gives {ours}. Ridge at λ = {sig(lam)} gives {theirs}.",
        {
            "lam": lam,
            "ols": dots.best,
            "slope": slope,
            "ridge": ridge,
            "wanted": WANTED,
            "off": abs(slope - wanted),
            "stick": abs(far * w),
            "square": dots.problem.fee([w], lam),
            "both": both,
            "first": both[0],
        },
    )


def line(dots: Dots, far: float, slope: float, wanted: float, w: float) -> Panel:
    axes = Axis("arm span x", -3.3, 6.5), Axis("height y", -3.3, 3.3)
    panel = Panel("Inches above or below average", *axes, equal=True)
    yours, gaps = panel.mark("yours", explore=False), dots.problem.residuals([w])
    squares(panel.mark("squares", explore=False), dots.x, dots.y, gaps)
    square = panel.mark("square", explore=False)
    square.boxes(far, 0, far + abs(far * w), far * w, "fee", "squares", width=2)
    square.label((far + abs(far * w) / 2, far * w), "the phantom’s square", "fee", "n" if w > 0 else "s")
    named_line(yours, w, "model", "your line", -3, "nw")
    named_line(panel.mark("before"), dots.best, "ref", "without the phantom", 3.8, "nw", dash="dash")
    named_line(panel.mark("wanted", explore=False), wanted, "fee", f"ridge at λ = {WANTED}", 5.6, "se", dash="dot")
    named_line(panel.mark("fit"), slope, "model", "with the phantom", 4.1, "se")
    panel.mark("stick").sticks([far], [0], [slope * far], "fee", "stick", width=3)
    panel.mark("dots").dots(dots.x, dots.y, "data", "dots", size=12)
    panel.mark("phantom").point((far, 0), "fee", "phantom", "s", symbol="square", size=13)
    panel.handle((far, 0), f"The phantom, at {num(far)}", "fee", x=Drive("far"))
    return movable(panel, dots)


def table(longer: RidgeProblem) -> Panel:
    panel = sheet("Two real rows, and two phantoms", 5.4, 5.4, size=0.8)
    rows = [[short(value) for value in row] for row in np.column_stack([longer.Z, longer.target]).tolist()]
    grid(panel.mark("real"), 0.1, rows[:2], "data", top=1.6)
    grid(panel.mark("phantoms"), 0.1, rows[2:], "fee", [(0, 0), (1, 1)], top=-0.5)
    for column, name in enumerate(["x₁", "x₂", "y"]):
        panel.label((0.6 + column, 2), name, "ink", "on", size=1.15)
    panel.mark("misses").label((4.3, 2), "squared miss", "ink", "on")
    for height, text in [(1.1, "r₁²"), (0.1, "r₂²"), (-1, "c² w₁²"), (-2, "c² w₂²")]:
        panel.mark("misses").label((4.3, height), text, "data" if height > 0 else "fee", "on", size=1.25)
    return panel


def gram(longer: RidgeProblem) -> Panel:
    panel = sheet("The longer table’s dot products", 5.4, 5.4, size=0.8)
    grid(panel.mark("gram"), 0.6, [list(map(short, row)) for row in longer.gram()], "model", [(0, 0), (1, 1)])
    grid(panel.mark("moments"), 3.8, [[short(value)] for value in longer.moments()], "data")
    panel.mark("gram").label((1.6, 1.4), "XᵀX + λI", "model", "on", size=1.15)
    panel.mark("moments").label((4.3, 1.4), "Xᵀy", "data", "on", size=1.15)
    return panel


SCENE = Scene(
    "phantoms",
    [
        Slider("far", "Phantom’s distance c", 3, role="fee", high=6),
        Choice("show", "Show", "one", options={"one": "One weight", "two": "Two weights"}),
        replace(DOTS, shared=False, when={"show": ("one",)}),
        replace(WEIGHT, shared=False, extra=True),
    ],
    draw,
)
