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
    totals = biases + variances
    best = totals.argmin()

    def fits() -> Panel:
        panel = Panel("Fits to a known curve", Axis("feature x", -1.03, 1.03), Axis("target y", -2.6, 2.6))
        curves = ((X_new - problem.x_mean) @ (problem.operator(lam) @ samples) + samples.mean(axis=0)).T
        average = problem.solve(lam).predict(X_new)
        panel.mark("fits").graphs(x_new, curves, "model", "fits", width=1, opacity=0.45)
        panel.mark("fit", explore=False).line(x_new, curves[0], "model", "one fit", width=3)
        panel.mark("average").line(x_new, average, "model", "average fit", width=4)
        panel.mark("truth").line(x_new, truth(x_new), "ink", "truth", dash="dash")
        panel.mark("sample").dots(x, samples[:, 0], "data", "one sample", size=9)
        panel.mark("truth").label((0.05, -1.9), "dashed: the truth", "ink", "e")
        panel.mark("average").label((0.05, -2.35), "thick: the average", "model", "e")
        return panel

    def split() -> Panel:
        panel = Panel("Their error, split in two", Axis.along(LAM), Axis("error against the truth", -0.06, 0.6))
        here = panel.mark("here").scrubber(LAM, lam)
        panel.mark("bias").line(POSITIONS, biases, "c0", "bias²", dash="dash")
        panel.mark("variance").line(POSITIONS, variances, "c2", "variance", dash="dot")
        panel.mark("sum").line(POSITIONS, totals, "model", "sum", width=3.5)
        panel.mark("dip", explore=False).point(
            (POSITIONS[best], totals[best]), "model", "lowest", "n", symbol="diamond"
        )
        panel.mark("here").point((here, bias + variance), "model", "sum", "ne")
        panel.mark("variance").label((POSITIONS[53], variances[53]), "variance", "c2", "n")
        panel.mark("bias").label((POSITIONS[54], biases[54]), "bias²", "c0", "nw")
        return panel

    return Frame(
        {"fits": fits, "split": split},
        ["fits", "split"],
        equation(
            term("model", "error", "against the truth"),
            f"{term('c0', 'bias²', 'off on average')} + {term('c2', 'variance', 'scatter')}",
            f"{term('c0', num(bias, 3))} + {term('c2', num(variance, 3))}",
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
            "n": len(x),
            "samples": SAMPLES,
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
