"""The error on new data as the features pass the examples in number, and the smallest eigenvalue that explains it."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ridge_core import RidgeProblem, bias_variance
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Choice, Drive, Frame, Panel, Readout, Scene, Seed, Slider, State
from ridge_walkthrough.scenes.kit.ahead import ahead
from ridge_walkthrough.scenes.kit.words import num, sig
from ridge_walkthrough.scenes.shared import meat

X = np.array([0.05, 0.16, 0.18, 0.29, 0.44, 0.48, 0.52, 0.58, 0.64, 0.79, 0.8, 0.95])
N, MOST, NOISE = len(X), 40, 0.3
ALONG = np.linspace(0, 1, 161)
COUNTS = np.arange(1.0, MOST + 1)
LAM = Slider("lam", "Price λ", 0, role="fee", high=1, scale="log", knee=1e-5)
ACROSS = Axis("number of features d", 0, MOST + 1)
MEAT_ROWS, SPLITS = [20, 40, 60, 80, 93, 101, 108, 120, 135, 150], 13


def truth(x: Array) -> Array:
    return np.sin(2 * np.pi * x)


def waves(x: Array) -> Array:
    """The features: a constant, and then waves that are each quicker and lower than the last."""
    return np.cos(np.pi * np.outer(x, COUNTS - 1)) / np.maximum(COUNTS - 1, 1)


AT_DOTS, WAVES, TRUTH = waves(X), waves(ALONG), truth(ALONG)


@cache
def noiseless() -> list[RidgeProblem]:
    """With one feature, with two, and so on."""
    return [RidgeProblem(AT_DOTS[:, :d], truth(X), intercept=False) for d in range(1, MOST + 1)]


def expected_errors(lams: ArrayLike) -> Array:
    """On new data, averaged over the noise in the dots: a row for each number of features."""
    parts = [bias_variance(each, lams, WAVES[:, : each.d], TRUTH, NOISE) for each in noiseless()]
    return np.sum(parts, axis=1) + NOISE**2


@cache
def errors_at_stops() -> dict[float, Array]:
    return dict(zip(LAM.stops, expected_errors(LAM.stops).T, strict=True))


@lru_cache(64)
def errors_at(lam: float) -> Array:
    return errors_at_stops()[lam] if lam in errors_at_stops() else expected_errors(lam)


@cache
def smallest_eigenvalues() -> Array:
    """Leaving out the zeros that come past d = n, along which the shortest fit puts no weight."""
    return np.array([each.s[-1] ** 2 for each in noiseless()])


@lru_cache(64)
def targets(seed: int) -> Array:
    return truth(X) + NOISE * np.random.RandomState(seed).randn(N)


@ahead
def meat_errors() -> Array:
    """Medians over many choices of the hidden pieces: a row for OLS, and one for ridge at cross-validation's price."""
    lams = [0, meat.validated()[1]]
    splits = ((meat.split.__wrapped__(seed, rows) for rows in MEAT_ROWS) for seed in range(SPLITS))
    return np.median([[each.problem.solve(lams).error(each.X, each.y) for each in row] for row in splits], axis=0).T


def draw(state: State) -> Frame:
    d, lam, y = state["features"], state["lam"], targets(state["seed"])
    w, errors = noiseless()[d - 1].operator(lam) @ y, errors_at(lam)
    training, smallest = np.mean((y - AT_DOTS[:, :d] @ w) ** 2), smallest_eigenvalues()[d - 1]
    spike = int(meat_errors()[0].argmax())
    return Frame(
        {
            "fit": lambda: fit(y, w),
            "errors": lambda: error_curve(errors, d, lam),
            "valley": lambda: valley(errors, d),
            "smallest": lambda: eigenvalue_curve(d, lam),
            "meat": meat_curves,
        },
        ["errors", state["below"]],
        "",
        [
            Readout("Error on new data", num(errors[d - 1]), "model"),
            Readout("Training error", num(training), "data"),
            Readout("Smallest eigenvalue", sig(smallest), "data"),
        ],
        f"With {d} features, {N} dots and λ = {sig(lam)}, the expected error on new data is {num(errors[d - 1])}. "
        f"It is highest with {errors.argmax() + 1}, at {num(errors.max())}.",
        {
            "n": N,
            "error": errors[d - 1],
            "training": training,
            "above_least": errors[d - 1] / errors[:N].min() - 1,
            "least": errors.min(),
            "recovery": smallest_eigenvalues()[-1] / smallest_eigenvalues()[N - 1],
            "fewest": MEAT_ROWS[0],
            "most": MEAT_ROWS[-1],
            "at_n": errors[N - 1],
            "smallest": smallest,
            "kept": noiseless()[d - 1].shrink_factors(lam)[min(d, N) - 1],
            "meat_rows": MEAT_ROWS[spike],
            "meat_features": len(meat.WAVELENGTHS),
            "meat_ols": meat_errors()[0, spike],
            "meat_ridge": meat_errors()[1, spike],
            "splits": SPLITS,
        },
        stacked=True,
    )


def fit(y: Array, w: Array) -> Panel:
    panel = Panel(f"{N} dots, and the curve fitted to them", Axis("x", -0.01, 1.01, ()), Axis("y", -3.6, 3.6))
    panel.mark("truth").line(ALONG[::2], TRUTH[::2], "ref", "truth", width=1.5, dash="dash")
    panel.mark("truth").label((0.24, -2.4), "the truth is dashed", "ref", "on")
    pieces = (WAVES[::3, : len(w)] * w).T[:N]
    panel.mark("waves", explore=False).graphs(ALONG[::3], pieces, "model", "waves", width=1, opacity=0.35)
    panel.mark("curve").line(ALONG, WAVES[:, : len(w)] @ w, "model", "curve", width=3)
    panel.mark("dots").dots(X, y, "data", "dots", size=10)
    return panel


def against_features(title: str, up: Axis, d: int, height: float, role: str) -> Panel:
    panel = Panel(title, ACROSS, up)
    panel.mark("equal").rule(N, "ref", "d = n", dash="dot")
    panel.mark("equal").label((N, up.high), "d = n", "ref", "sw")
    panel.point((d, height), role, size=12)
    panel.handle((d, height), f"{d} features", role, x=Drive("features"))
    return panel


def error_curve(errors: Array, d: int, lam: float) -> Panel:
    free = errors_at(0)
    panel = against_features("Error on new data", Axis("error", -0.1, 1.15 * free.max()), d, errors[d - 1], "model")
    panel.mark("free").line(COUNTS, free, "ref", "no fee", width=1.5, dash="dash")
    if lam:
        panel.mark("free").label((N + 1, free[N]), "no fee", "ref", "ne")
    for mark, part in [("few", slice(N - 2)), ("spike", slice(N - 3, N)), ("many", slice(N - 1, None))]:
        panel.mark(mark).line(COUNTS[part], errors[part], "model", mark, width=3)
    return panel


def valley(errors: Array, d: int) -> Panel:
    panel = Panel("Error on new data", Axis("number of features", 0.5, N - 1.5), Axis("error", -0.03, 0.75))
    panel.mark("few").line(COUNTS[: N - 2], errors[: N - 2], "model", "few", width=3)
    panel.point((d, errors[d - 1]), "model", size=12)
    return panel


def eigenvalue_curve(d: int, lam: float) -> Panel:
    alone, lifted = np.log10(smallest_eigenvalues()), np.log10(smallest_eigenvalues() + lam)
    panel = against_features(
        "The trench’s flattest direction", Axis.powers("eigenvalue", -4, 1), d, alone[d - 1], "data"
    )
    panel.mark("lifted").line(COUNTS, lifted, "model", "lifted", width=3)
    panel.mark("smallest").line(COUNTS, alone, "data", "smallest", width=3)
    panel.mark("smallest").label((30, alone[29]), "σ²", "data", "s")
    if lam:
        panel.mark("lifted").label((30, lifted[29]), "σ² + λ", "model", "n")
    return panel


def meat_curves() -> Panel:
    panel = Panel(
        "The meat: error on hidden pieces",
        Axis("pieces to learn from", 10, 160),
        Axis.powers("mean squared error", 0, 4),
    )
    rows, heights = np.array(MEAT_ROWS, float), np.log10(meat_errors())
    for curve, role, name in zip(heights, ["ref", "model"], ["OLS", "ridge"], strict=True):
        drawn = panel.mark(name.lower())
        drawn.line(rows, curve, role, name, width=3)
        drawn.dots(rows, curve, role, name, size=8)
        drawn.label((rows[5], curve[5]), name, role, "n" if name == "OLS" else "s")
    return panel


SCENE = Scene(
    "double-descent",
    [
        Slider("features", "Features d", N, role="model", low=1, high=MOST, scale="whole"),
        LAM,
        Choice("below", "Below", "fit", options={"fit": "The curve", "smallest": "Smallest eigenvalue"}),
        Seed("seed", "New noise", 0),
    ],
    draw,
)
