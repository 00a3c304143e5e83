"""The twin features that the two-weight lessons share, and the weight plane."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from ridge_core import Bowl, RidgeProblem
from ridge_core.checks import Array
from ridge_walkthrough.scenes.kit import Axis, Panel, Points, Seed, Slider, State
from ridge_walkthrough.scenes.kit.panel import Side
from ridge_walkthrough.scenes.kit.words import num, pair
from ridge_walkthrough.scenes.shared.lam import LAMS

TRUTH = np.array([1.0, 1.0])
RESAMPLES = 40

RHO = Slider(
    "rho",
    "Correlation",
    0.98,
    "How alike the two features are: 0 is unrelated, 1 is identical.",
    "data",
    shared=True,
    low=-1,
    high=1,
    scale="ends",
)
NOISE = Slider("noise", "Noise", 1.5, "The typical size of the random error in y.", "data", shared=True, high=4)
N = Slider("n", "Examples n", 20, "How many rows of data.", "data", shared=True, low=4, high=200, scale="whole")
SEED = Seed("seed", "New sample", 0, shared=True)
FOLDED_DATA = tuple(replace(control, folded=True) for control in (RHO, NOISE, N, SEED))

# Pages on which the reader places the OLS point by hand start with rounder ellipses.
OLS_POINT = Points("ols", "OLS point", (3.4, 0.7), shared=True, x=(-2.2, 4.8), y=(-2.2, 3))
MILD_RHO = replace(RHO, default=0.6)


@dataclass(frozen=True)
class Twins:
    X: Array
    problem: RidgeProblem
    bowl: Bowl  # the data's cost; its bottom is the OLS point
    resamples: Array  # other targets for the same X, one sample per column

    def cloud(self, lam: float) -> Array:
        """The answers of all the resamples, as a row of w₁ and a row of w₂."""
        return self.problem.operator(lam) @ self.resamples

    @cached_property
    def ols_cloud(self) -> Array:
        return self.cloud(0)

    @property
    def ceiling(self) -> float:
        """The height at which 3D pictures cut the bowls off."""
        return self.bowl.floor + 16 * self.problem.n


@lru_cache(64)
def pool(seed: int) -> Array:
    """Every random number of one sample. RandomState is frozen, so a link keeps showing the same dots."""
    return np.random.RandomState(seed + 15).randn(int(N.high), 3 + RESAMPLES)


@lru_cache(64)
def unrelated(seed: int, n: int) -> Array:
    """Two columns with mean 0, standard deviation 1 and no correlation at all."""
    a, b = pool(seed)[:n, :2].T - pool(seed)[:n, :2].sum(axis=0)[:, None] / n
    b = b - a * (a @ b) / (a @ a)
    return np.array([a * math.sqrt(n / (a @ a)), b * math.sqrt(n / (b @ b))]).T


@lru_cache(128)
def twins(rho: float, noise: float, n: int, seed: int) -> Twins:
    """A sample of y = x₁ + x₂ + noise whose features have exactly this correlation."""
    X = unrelated(seed, n) @ [[1, rho], [0, math.sqrt(1 - rho**2)]]
    targets = (X @ TRUTH)[:, None] + noise * pool(seed)[:n, 2:]
    problem = RidgeProblem(X, targets[:, 0], intercept=False)
    return Twins(X, problem, problem.bowl(), targets[:, 1:])


def read_twins(state: State) -> Twins:
    return twins(state["rho"], state["noise"], state["n"], state["seed"])


@lru_cache(64)
def aimed_at(ols: tuple[float, float], rho: float, n: int) -> RidgeProblem:
    """The same features, with their targets moved so that the best fit is `ols`."""
    sample = twins(rho, NOISE.default, n, SEED.default)
    y = sample.X @ ols + sample.problem.residuals(sample.bowl.bottom)
    return RidgeProblem(sample.X, y, intercept=False)


@lru_cache(64)
def aimed_path(ols: tuple[float, float], rho: float, n: int) -> Array:
    return aimed_at(ols, rho, n).solve(LAMS).weights


def weight_plane(title: str, x: tuple[float, float], y: tuple[float, float], size: float = 1) -> Panel:
    return Panel(title, Axis("weight w₁", *x), Axis("weight w₂", *y), equal=True, size=size)


def data_bowl(panel: Panel, bowl: Bowl, *, label: str = "OLS", contours: int = 4, opacity: float = 0.7) -> None:
    """The cost's "contours", at even steps up the steep side, and its bottom, "ols": one point, or a whole line."""
    step = (panel.x.high - panel.x.low) / 26
    rises = bowl.steepness[0] * (step * np.arange(1, contours + 1)) ** 2
    panel.mark("contours").ellipses(bowl, rises, "data", "cost", width=1.25, opacity=opacity, fill=0.07)
    panel = panel.mark("ols")
    flat = bowl.steepness[1] == 0
    line = bowl.bottom + np.outer([-99, 99], bowl.axes[1]) if flat else np.empty((0, 2))
    panel.line(line[:, 0], line[:, 1], "ref", "line of best fits", dash="dash")
    panel.point(bowl.bottom, "ref", "shortest best fit" if flat else label, "se", symbol="diamond", size=13)
    if flat:
        away = bowl.axes[1] * math.copysign(6 * step, bowl.axes[1, 1])
        panel.label(bowl.bottom + away, "a whole line of best fits", "ref")


def exact_twins(bowl: Bowl) -> str:
    """A notice, if it is needed."""
    return (
        "" if bowl.steepness[1] else "With exact twins OLS has no single answer. Grey marks are the shortest of many."
    )


def scatter_text(bowl: Bowl, spread: float) -> str:
    return num(spread) if bowl.steepness[1] else "any amount"


def ols_text(bowl: Bowl) -> str:
    return pair(bowl.bottom) + ("" if bowl.steepness[1] else ", not unique")


def cloud(panel: Panel, answers: Array, role: str, name: str, side: Side = "ne") -> None:
    """Many answers as small dots. Those outside the frame are counted on its edge."""
    x, y = answers
    panel.dots(x, y, role, name, size=7, opacity=0.7, crowd=True)
    outside = (x < panel.x.low) | (x > panel.x.high) | (y < panel.y.low) | (y > panel.y.high)
    if not outside.all():
        panel.label(answers[:, np.where(outside, np.inf, x).argmin()], name, role, side)
    if count := np.count_nonzero(outside):
        panel.label(answers[:, np.where(outside, x, np.inf).argmin()], f"{count} more off the chart", role, "s")


def scatter(answers: Array) -> float:
    """How far the answers typically land from their own average."""
    offsets = (answers - answers.sum(axis=1, keepdims=True) / RESAMPLES).ravel()
    return math.sqrt(offsets @ offsets / RESAMPLES)
