"""A bendy curve fitted to many samples, beside the exact split of its error into bias and variance."""

from functools import lru_cache

import numpy as np

from ridge_core import RidgeProblem, bias_variance
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Frame, Panel, Readout, Scene, Seed, Slider, State
from ridge_walkthrough.scenes.kit.words import equation, num, sig, term

LAM = Slider("lam", "Price λ", 0.03, role="fee", high=100, scale="log", knee=1e-6)
LAMS = LAM.values(61)
POSITIONS = LAM.position(LAMS)
x, x_new = np.linspace(-1, 1, 12), np.linspace(-1, 1, 49)
SAMPLES = 10


def truth(x: Array) -> Array:
    return np.sin(3 * x)


@lru_cache(16)
def polynomial(degree: int) -> tuple[RidgeProblem, Array, Array, Array]:
    """The noiseless problem, the powers of x_new, and the bias² and variance per unit of noise at each λ."""
    powers = np.arange(1, degree + 1)
    problem, X_new = RidgeProblem(x[:, None] ** powers, truth(x), standardize=True), x_new[:, None] ** powers
    return problem, X_new, *bias_variance(problem, LAMS, X_new, truth(x_new), 1)


@lru_cache(32)
def noise_draws(seed: int) -> Array:
    return np.random.RandomState(seed).randn(len(x), SAMPLES)


def draw(state: State) -> Frame:
    lam, noise = state["lam"], state["noise"]
    problem, X_new, biases, unit_variances = polynomial(state["degree"])
    samples, variances = truth(x)[:, None] + noise * noise_draws(state["seed"]), noise**2 * unit_variances
    bias, variance = map(float, bias_variance(problem, lam, X_new, truth(x_new), noise))
    unpriced, fits = (X_new - problem.x_mean) @ (problem.operator([0, lam]) @ samples) + samples.mean(axis=0)
    average = problem.solve(lam).predict(X_new)

    cloud = Panel(f"Fits to {SAMPLES} different samples", Axis("input x", -1.03, 1.03), Axis("output y", -2.4, 2.4))
    cloud.graphs(x_new, unpriced.T, "ref", "fits with no fee", width=1, opacity=0.25)
    cloud.graphs(x_new, fits.T, "model", "fits", width=1, opacity=0.45)
    cloud.line(x_new, average, "model", "average fit", width=3.5)
    cloud.line(x_new, truth(x_new), "ink", "truth", dash="dash")
    cloud.dots(x, samples[:, 0], "data", "one sample", size=8)
    cloud.label((x_new[36], 1.45), "truth (dashed)", "ink", "n")
    cloud.label((x_new[12], average[12] - 0.45), "average fit (thick)", "model", "s")
    cloud.label((x[5], samples[5, 0]), "one sample", "data", "nw")
    cloud.label((-0.9, 2), "with no fee", "ref", "e")

    totals = biases + variances
    best = totals.argmin()
    split = Panel("Their error, split in two", Axis.along(LAM), Axis("average squared miss", -0.04, 0.6))
    split.line(POSITIONS, biases, "c0", "bias²", dash="dash")
    split.line(POSITIONS, variances, "c1", "variance", dash="dot")
    split.line(POSITIONS, totals, "model", "sum", width=3.5)
    here = split.scrubber(LAM, lam)
    split.point((here, bias + variance), "model", "sum", "ne")
    split.label((POSITIONS[50], variances[50]), "variance", "c1", "ne")
    split.label((POSITIONS[54], biases[54]), "bias²", "c0", "se")

    return Frame(
        [cloud, split],
        equation(
            term("model", "error", "against the truth"),
            f"{term('c0', 'bias²', 'off on average')} + {term('c1', 'variance', 'scatter')}",
            f"{term('c0', num(bias, 3))} + {term('c1', num(variance, 3))}",
            term("model", num(bias + variance, 3)),
        ),
        [
            Readout("Error with no fee", num(totals[0], 3), "ref"),
            Readout("Error now", num(bias + variance, 3), "model"),
            Readout("Lowest error is near", f"λ = {sig(LAMS[best], 1)}", "fee"),
        ],
        f"At λ = {sig(lam)} the squared bias is {num(bias, 3)} and the variance {num(variance, 3)}. "
        f"With no fee they add up to {num(totals[0], 3)}.",
        {
            "bias": bias,
            "variance": variance,
            "error": bias + variance,
            "ols": totals[0],
            "least": totals[best],
            "best_lam": LAMS[best],
        },
    )


SCENE = Scene(
    "bias-variance",
    [
        LAM,
        Slider("noise", "Noise", 0.4, "The typical size of the random error in y.", "data", high=1),
        Seed("seed", "New samples", 0),
        Slider("degree", "Highest power of x", 10, folded=True, low=1, high=11, scale="whole"),
    ],
    draw,
)
