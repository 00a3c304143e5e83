"""Ridge as belief: a round prior times the data's ellipse, beside the lines that such a belief holds plausible."""

import math
from functools import cache

import numpy as np

from ridge_core import Posterior
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Points, Readout, Scene, Slider, State
from ridge_walkthrough.scenes.kit.grid import grid, sheet
from ridge_walkthrough.scenes.kit.words import equation, fraction, num, pair, sig, term
from ridge_walkthrough.scenes.shared.lam import LAMS

# The line is ŷ = w₁x + w₂, so a dot's row is (x, 1). The first two make the table of shared/two_rows.py.
DOT_X = np.array([1, 0, -1.5, 2, -0.6, 1.5, -2.1, 0.5, -1.1, 1.8, -0.3, -1.8])
DOT_Y = np.array([1, 3, 2.9, -0.6, 3.3, 1.1, 4.6, 0.7, 2.4, 0.3, 1.5, 4.3])
ENDS = np.array([-2.5, 2.5])
ROWS, END_ROWS = (np.column_stack([x, np.ones(len(x))]) for x in (DOT_X, ENDS))
NORMAL = np.random.RandomState(17).randn(14, 2)  # the same throughout, so that each drawn line moves smoothly
SHARES = 0.5, 0.9  # of the belief, inside each ring
EDGE = 4.7


def belief_after(count: int, noise: float, spread: float) -> Posterior:
    X, y = (ROWS[:count], DOT_Y[:count]) if count else (np.zeros((1, 2)), np.zeros(1))  # such a row says nothing
    return Posterior(X, y, noise, spread)


@cache
def path(count: int) -> Array:
    return belief_after(count, 1, 1).problem.solve(LAMS).weights


def draw(state: State) -> Frame:
    count, noise, spread, w = state["count"], state["noise"], state["spread"], state["w"]
    prior, belief = belief_after(0, noise, spread), belief_after(count, noise, spread)
    doubt, rises = np.sqrt(np.diag(belief.covariance)), [belief.rise(share) for share in SHARES]

    def plane() -> Panel:
        across, up = Axis("slope w₁", -EDGE, EDGE), Axis("offset w₂", -EDGE, EDGE)
        panel, cost = Panel("Each point is one line", across, up, equal=True), belief.problem.bowl()
        panel.mark("prior").ellipses(prior.bowl, rises, "fee", "prior", width=1.5, fill=0.07)
        panel.mark("prior").label((0, -math.sqrt(rises[1] / belief.lam)), "prior", "fee", "s")
        likelihood, gentle = panel.mark("likelihood"), cost.axes[1] * math.copysign(1, cost.axes[1, 1])
        if count:
            reach = min(math.sqrt(rises[1] / cost.steepness[1]), 4) if count > 1 else 4
            likelihood.ellipses(cost, rises, "data", "likelihood", width=1.25, fill=0.08)
            likelihood.label(cost.bottom + reach * gentle, "likelihood", "data", "w")
        panel.mark("guesses", explore=False).crowd(prior.draws(NORMAL), "fee", "guesses", size=7)
        panel.mark("posterior").ellipses(belief.bowl, rises, "model", "posterior", width=2, fill=0.16)
        panel.mark("draws", explore=False).crowd(belief.draws(NORMAL), "model", "draws", size=6)
        panel.mark("path", explore=False).curves(path(count), "ink", "path", width=2, dash="dot")
        panel.mark("path", explore=False).point(path(count)[0], "ref", "OLS", "n", symbol="diamond")
        panel.mark("peak").point(belief.mean, "model", size=13)
        panel.mark("posterior").label(belief.mean + np.array([2.2 * doubt[0], 0]), "posterior", "model", "e")
        panel.mark("yours", explore=False).point(w, "model", "your line", "ne")
        panel.point_handle(w, f"Your line {pair(w, 1)}", "model", "w")
        return panel

    def lines() -> Panel:
        panel = Panel("The lines themselves", Axis("x", *ENDS.tolist()), Axis("y", -6, 7), size=0.85)
        for mark, source, role, shown in [("guesses", prior, "fee", False), ("draws", belief, "model", True)]:
            heights = source.draws(NORMAL) @ END_ROWS.T
            panel.mark(mark, explore=shown).graphs(ENDS, heights, role, mark, width=1.25, opacity=0.45)
        panel.mark("peak").slope(belief.mean[0], "model", "peak", belief.mean[1], width=4)
        panel.mark("yours", explore=False).slope(w[0], "model", "your line", w[1], width=3)
        x, y = DOT_X[:count], DOT_Y[:count]
        panel.mark("noise", explore=False).sticks(x, y - noise, y + noise, "data", "noise", width=7, opacity=0.35)
        panel.mark("dots").dots(x, y, "data", "dots", size=12)
        return panel

    squared = term("data", f"{sig(noise)}²"), term("fee", f"{sig(spread)}²")
    return Frame(
        {"plane": plane, "lines": lines, "covariance": lambda: table(belief.covariance)},
        ["plane", "lines"],
        equation(
            term("fee", "λ"),
            fraction(term("data", "noise²"), term("fee", "spread²")),
            fraction(*squared),
            term("fee", sig(belief.lam)),
        ),
        [
            Readout("Slope", f"{num(belief.mean[0])} ± {num(doubt[0])}", "model"),
            Readout("Offset", f"{num(belief.mean[1])} ± {num(doubt[1])}", "model"),
        ],
        f"After {count} of the dots, the best line has the slope and offset {pair(belief.mean)}, give or take "
        f"{pair(doubt)}. That is ridge at λ = {sig(belief.lam)}.",
        {
            "lam": belief.lam,
            "ratio": noise / spread,
            "upside_down": 1 / belief.lam,
            "peak": belief.mean,
            "ridge": belief.problem.solve(belief.lam).weights,
            "slope": belief.mean[0],
            "doubt": doubt[0],
            "miss": abs(belief.problem.residuals(w)[0]),
            "inner": SHARES[0],
            "outer": SHARES[1],
            "covariance": belief.covariance.ravel(),
        },
    )


def table(covariance: Array) -> Panel:
    panel = sheet("The covariance", 2.6, 3, size=0.6)
    grid(
        panel.mark("covariance"),
        0.5,
        [[num(value, 3) for value in row] for row in covariance],
        "model",
        [(0, 0), (1, 1)],
    )
    for place, name in enumerate(["w₁", "w₂"]):
        panel.label((1 + place, 1.25), name, "ink", "on")
        panel.label((0.2, 0.5 - place), name, "ink", "on")
    return panel


SCENE = Scene(
    "bayes",
    [
        Slider("spread", "Prior’s spread", 2, "How big we expect the weights to be.", "fee", low=0.2, high=4),
        Slider("noise", "Noise", 1, "How far we expect a dot to stray from the true line.", "data", low=0.2, high=3),
        Slider("count", "Dots seen", 2, role="data", high=len(DOT_X), scale="whole"),
        Points("w", "Your line", (-1, -2), extra=True, x=(-4.2, 4.2), y=(-4.2, 4.2)),
    ],
    draw,
)
