"""The lab's three pictures of an analysis. A frame costs the same however many rows the table has."""

import hashlib
import math
from dataclasses import replace

import numpy as np

from ridge_core.checks import Array
from ridge_walkthrough.lab.analysis import Analysis
from ridge_walkthrough.lab.scales import around, price_axis
from ridge_walkthrough.lab.tables.names import shortened
from ridge_walkthrough.scenes.kit import Axis, Choice, Frame, Panel, Readout, Scene, State
from ridge_walkthrough.scenes.kit.words import equation, num, sig, term
from ridge_walkthrough.scenes.shared.lam import choices
from ridge_walkthrough.scenes.shared.predictions import against_truth, predictions

SHOW = Choice("show", "Show", "paths", options={"paths": "Paths, error", "fit": "Beside OLS", "trench": "The trench"})
LESSONS = {
    "paths": [("Lesson: paths of weights", "sweep"), ("Lesson: cross-validation", "choose")],
    "fit": [("Lesson: shrinkage", "two-bowls"), ("Lesson: why standardise", "units")],
    "trench": [("Lesson: alike features", "trench"), ("Lesson: eigenvalues", "lift")],
}
SPARE = "A category’s 0/1 columns add up to 1, so one direction is dead flat, and OLS’s condition number is ∞."
NAMED, DRAWN, LISTED = 6, 30, 12  # features with a coloured path, with a path at all, and beside OLS


def scene_of(analysis: Analysis, key: str = "") -> Scene:
    """Its name is the handle by which the frame socket finds it, and is as hard to guess as the key."""
    return Scene(
        hashlib.sha256(key.encode()).hexdigest()[:32], [analysis.price, SHOW], Pictures(analysis).draw, private=True
    )


def against_guessing(error: float, guessing: float) -> str:
    """How two typical misses compare, to follow "That is"."""
    ratio = math.sqrt(error / guessing)
    if 0.98 <= ratio <= 1.02:
        return "about the same as"
    return "worse than" if ratio > 1 else f"{1 - ratio:.0%} less than" if ratio > 0.01 else "over 99% less than"


class Pictures:
    """Draws the parts that hold still once, and adds what moves to a copy of them."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.names, self.full_names = (shortened(analysis.data.names, length) for length in (16, 60))
        self.positions = analysis.price.position(analysis.validation.lams)
        self.across, self.even = price_axis(analysis.price), replace(analysis.price, chosen=())
        self.listed = analysis.ranking[:LISTED][::-1]
        self.eigenvalues = analysis.problem.eigenvalues()
        self.numbers = np.unique(np.linspace(0, analysis.problem.d - 1, 60).round().astype(int))
        self.paths, self.errors, self.weights = self.still_paths(), self.still_errors(), self.still_weights()
        self.correlations, self.spectrum = self.still_correlations(), self.still_spectrum()

    def draw(self, state: State) -> Frame:
        analysis, lam = self.analysis, state["lam"]
        cv, problem = analysis.validation, analysis.problem
        w = problem.solve(lam).weights * analysis.spread

        # Cross-validation is exact at the slider's stops. A λ typed between two takes their weighted average.
        index = float(np.interp(lam, cv.lams, np.arange(len(cv.lams))))
        below, share = min(int(index), len(cv.lams) - 2), index - min(int(index), len(cv.lams) - 2)
        blend = np.array([1 - share, share])
        error = float(cv.error[below : below + 2] @ blend)
        error_text = f"{'≈ ' * (not index.is_integer())}{sig(error)}"
        readouts = [
            Readout("Held-out error (squared)", error_text, "model"),
            Readout("The same for OLS", sig(cv.error[0]), "ref"),
            Readout("Degrees of freedom", f"{num(problem.degrees_of_freedom(lam), 1)} of {problem.d:,}"),
        ]

        if state["show"] == "paths":
            panels = [self.paths.copy(), self.errors.copy()]
            here, _ = (panel.scrubber(analysis.price, lam, "stop") for panel in panels)
            named = analysis.ranking[:NAMED]
            panels[0].dots(np.full(len(named), here), analysis.scale(w[named]), "model", "weights now", size=7)
            panels[1].point((here, math.sqrt(error)), "model", size=11)
        elif state["show"] == "fit":
            panels = [self.weights.copy(), self.predictions(cv.predictions[:, below : below + 2] @ blend)]
            rows = np.arange(len(self.listed), dtype=float)
            lengths = analysis.scale(w[self.listed])
            panels[0].boxes(0, rows - 0.25, lengths, rows + 0.25, "model", "ridge", fill=0.6)
            panels[0].label((lengths[-1] / 2, rows[-1] + 0.65), "ridge", "model", "on")
        else:
            panels = [self.correlations, self.lifted(lam)]
            readouts[1:2] = [Readout("Condition number", sig(problem.condition_number(lam)))]
            if analysis.closest:
                *pair, correlation = analysis.closest
                readouts.append(Readout(" and ".join(self.names[j] for j in pair), num(correlation, 3), "data"))

        singular = state["show"] == "trench" and analysis.data.spare
        top = int(np.abs(w).argmax())
        return Frame(
            {"left": lambda: panels[0], "right": lambda: panels[1]},
            ["left", "right"],
            "".join(equation(term("fee", sig(value, 4), name)) for name, value in analysis.conventions(lam).items()),
            readouts,
            f"At λ = {sig(lam)} the held-out error is {error_text}, against {sig(cv.error[0])} for OLS. "
            f"The largest standardised weight is {sig(w[top])}, for {self.full_names[top]}.",
            {"error": error, "miss": math.sqrt(error), "against": against_guessing(error, analysis.guessing)},
            choices(cv),
            notice=analysis.warning() or (SPARE if singular else ""),
            links=LESSONS[state["show"]],
        )

    def still_paths(self) -> Panel:
        analysis = self.analysis
        stops = np.searchsorted(self.positions, np.linspace(0, 1, 76))
        x, path, d = self.positions[stops], analysis.scale(analysis.path[stops]), analysis.problem.d
        title = "The weights" if d <= NAMED else f"All {d:,} weights, the {NAMED} largest named"
        panel = Panel(title, self.across, analysis.scale.axis(analysis.path))
        if rest := analysis.ranking[DRAWN:]:
            panel.band(x, path[:, rest].min(axis=1), path[:, rest].max(axis=1), "ref", "all the others")
        panel.graphs(x[::3], path[::3, analysis.ranking[NAMED:DRAWN]].T, "ref", "smaller weights", width=1, opacity=0.4)
        for rank, j in enumerate(analysis.ranking[:NAMED]):
            panel.line(x, path[:, j], f"c{rank}", width=2.25)
            at = 1 + 7 * (rank % 3)
            panel.label((x[at], path[at, j]), self.names[j], f"c{rank}", "ne" if path[at, j] > 0 else "se")
        return panel

    def still_errors(self) -> Panel:
        analysis, cv = self.analysis, self.analysis.validation
        low, miss, high = np.sqrt(np.maximum(cv.error + np.outer([-1, 0, 1], cv.standard_error), 0))
        guess = math.sqrt(analysis.guessing)
        ceiling = max(min(high.max(), 1.5 * high[-1]), guess)
        panel = Panel("Held-out miss ± standard error", self.across, around("typical miss", low.min(), guess, ceiling))
        panel.slope(0, "ref", "guessing", intercept=guess, dash="dash", width=1.5)
        panel.label((0.25, guess), "guessing the average", "ref", "n")
        low, error, high = np.minimum([low, miss, high], 10 * ceiling)[:, ::2]
        panel.band(self.positions[::2], low, high, "ink", "one standard error")
        panel.line(self.positions[::2], error, "ink", "cross-validation")
        for lam, name, symbol in [(cv.best_lam, "lowest", "diamond"), (cv.one_se_lam, "cautious", "square")]:
            at = cv.lams == lam
            panel.point(
                (self.positions[at][0], miss[at][0]),
                "ink",
                name,
                "s" if name == "lowest" else "nw",
                symbol=symbol,
                size=10,
            )
        panel.point((0, miss[0]), "ref", "OLS", "ne", symbol="diamond", size=10)
        return panel

    def still_weights(self) -> Panel:
        analysis, count = self.analysis, len(self.listed)
        names = Axis("", -0.6, count + 0.1, tuple((row, self.names[j]) for row, j in enumerate(self.listed)))
        title = "The weights" if count == analysis.problem.d else f"The {count} largest weights"
        panel = Panel(title, analysis.scale.axis(analysis.path[:, self.listed]), names)
        ols = analysis.scale(analysis.path[0, self.listed])
        panel.dots(ols, np.arange(count, dtype=float), "ref", "OLS", symbol="diamond")
        panel.label((ols[-1], count - 0.35), "OLS", "ref", "on")
        return panel

    def predictions(self, predicted: Array) -> Panel:
        truth, n = self.analysis.watched, self.analysis.problem.n
        title = "Held-out predictions" + f" ({len(truth)} of {n:,} rows)" * (len(truth) < n)
        span = around(f"true {shortened([self.analysis.data.target], 30)[0]}", truth, margin=0.15)
        panel = against_truth(title, span)
        predictions(panel, truth, predicted, "model", "ridge", 6)
        return panel

    def still_correlations(self) -> Panel:
        analysis, count = self.analysis, len(self.analysis.mapped)
        ticks = tuple((count - 1 - row, self.names[j]) for row, j in enumerate(analysis.mapped))
        across = Axis(
            "the same features, left to right"
            if count == analysis.problem.d
            else f"the {count} with the largest weights",
            -0.5,
            count - 0.5,
            (),
        )
        panel = Panel(
            "Correlations: teal is +1, rose is −1",
            across,
            Axis("", -0.5, count - 0.5, ticks),
            equal=True,
        )
        panel.heat(analysis.correlations[::-1], "correlations")
        return panel

    def still_spectrum(self) -> Panel:
        price, d = self.even, self.analysis.problem.d
        heights = Axis.along(price, "eigenvalue")
        panel = Panel("Steepness in each direction", Axis("direction, steepest first", 0.4, d + 0.6), heights)
        panel.dots(self.numbers + 1.0, price.position(self.eigenvalues[self.numbers]), "data", "eigenvalues", size=7)
        panel.label((self.numbers[-1] + 1, price.position(self.eigenvalues[-1])), "data alone, σ²", "data", "sw")
        return panel

    def lifted(self, lam: float) -> Panel:
        panel, price = self.spectrum.copy(), self.even
        heights = price.position(self.analysis.problem.eigenvalues(lam)[self.numbers])
        panel.slope(0, "fee", "price", intercept=float(price.position(lam)), dash="dash", width=1.5)
        panel.line(self.numbers + 1.0, heights, "model", "lifted", width=3)
        panel.label((1, heights[0]), "with the fee, σ² + λ", "model", "ne")
        panel.label((0.5, price.position(lam)), "λ", "fee", "se")
        return panel
