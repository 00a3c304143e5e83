"""Everything about a table that does not depend on the slider, worked out once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ridge_core import CrossValidation, RidgeProblem, cross_validate
from ridge_core.checks import Array
from ridge_walkthrough.lab.scales import WeightScale, lively_stops
from ridge_walkthrough.lab.table import Indices, Settings, Values
from ridge_walkthrough.lab.tables.matrix import Design, encode
from ridge_walkthrough.lab.tables.remarks import quote
from ridge_walkthrough.scenes.kit import Slider
from ridge_walkthrough.scenes.kit.words import num, sig

TINY = 30  # tables with fewer rows get leave-one-out
WATCHED = 200  # rows whose held-out predictions are drawn
MAPPED = 30  # features in the map of correlations
GIVEAWAY = 0.995  # a feature whose correlation with the target is this strong is suspect


@dataclass(frozen=True)
class Analysis:
    data: Design
    settings: Settings
    problem: RidgeProblem
    price: Slider
    validation: CrossValidation  # at every stop of the slider, and at more in its squeezed ends
    guessing: float  # the held-out error of always predicting the average
    watched: Array  # the true targets of the rows in validation.predictions
    spread: Array  # each feature's standard deviation
    path: Array  # weights per standard deviation, at each of the validation's prices
    scale: WeightScale
    ranking: list[int]  # features, the most prominent along the path first
    mapped: list[int]
    correlations: Array  # among the mapped features
    closest: tuple[int, int, float] | None  # the two most alike of all features, and their correlation
    giveaway: tuple[int, float] | None  # a feature that all but equals the target, and their correlation

    @property
    def method(self) -> str:
        folds = len(self.validation.fold_errors)
        return "leave-one-out" if folds == self.problem.n else f"{folds}-fold"

    def conventions(self, lam: float) -> dict[str, float]:
        """The parameter that gives this same fit elsewhere. glmnet's is known only for its own defaults."""
        same = {
            "scikit-learn’s alpha": lam,
            "λ with the mean error": lam / self.problem.n,
        }
        if self.settings.standardize and self.settings.intercept:
            same["glmnet’s lambda"] = lam * float(self.data.y.std()) / self.problem.n
        return same

    def warning(self) -> str:
        if self.giveaway is None:
            return ""
        feature, correlation = self.giveaway
        return (
            f"{quote(self.data.names[feature])} all but equals the target: their correlation is {num(correlation, 4)}. "
            "If it is worked out from the target, or is only known afterwards, leave it out, or the fit will look far "
            "better than it is."
        )

    def verdict(self) -> str:
        cv = self.validation
        best = int(cv.error.argmin())
        ols, least, featureless = cv.error[0], cv.error[best], cv.error[-1]
        gain, lam = 1 - least / ols if ols else 0, sig(cv.best_lam)
        plain = self.problem.rank == self.problem.d - self.data.spare
        rival = "OLS" if plain else "the shortest of OLS’s many best fits"
        if least > 0.98 * featureless:
            return "These features do not predict the target: no λ does clearly better than ignoring them all."
        if gain < 0.01 or ols < 1e-20 * featureless:
            return f"Ridge does not help here. On held-out rows, no λ beats {rival} by as much as 1%."
        saving = f"{gain:.0%}" if gain < 0.99 else "over 99%"
        finding = f"at λ = {lam} the held-out error is {saving} below that of {rival}"
        by_fold = (cv.fold_errors[:, 0] - cv.fold_errors[:, best]) / ols
        if gain < 0.5 and by_fold.mean() < 2 * by_fold.std(ddof=1) / math.sqrt(len(by_fold)):
            return f"Ridge may help: {finding}, but that could be luck."
        return f"Ridge helps here: {finding}."


def seconds_to_analyse(n: int, d: int) -> float:
    """A rough guess."""
    return 3e-6 * n + 1e-4 * d + n * d * (3e-7 + 2e-9 * min(n, d))


def analyse(
    table: Values,
    settings: Settings,
    lines: Indices | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Analysis:
    data = encode(table, settings.target, settings.features, settings.intercept, lines)
    X, y, n = data.X, data.y, len(data.y)
    options: dict[str, Any] = {"standardize": settings.standardize, "intercept": settings.intercept}
    problem = RidgeProblem(X, y, standardize=settings.standardize, intercept=settings.intercept)

    # At the knee every direction keeps over 98% of OLS, and at the top every one keeps under 1%.
    high = 10.0 ** math.ceil(math.log10(100 * problem.s[0] ** 2))
    knee = max(10.0 ** math.floor(math.log10(problem.s[-1] ** 2 / 50)), high * 1e-100)
    lams = Slider("", "", 0, high=high, scale="log", knee=knee).stops
    rows = np.linspace(0, n - 1, min(n, WATCHED)).round().astype(int)
    validation = cross_validate(
        X, y, lams, folds=n if n < TINY else settings.folds, keep=rows, progress=progress, **options
    )
    guessing = cross_validate(X[:, :1], y, np.inf, folds=len(validation.fold_errors)).error[0]

    spread = X.std(axis=0)
    path = problem.solve(lams).weights * spread
    scale = WeightScale.of(path, y.std())
    stops = lively_stops(validation, scale(path))
    price = Slider("lam", "Price λ", validation.best_lam, role="fee", high=high, scale="log", knee=knee, chosen=stops)
    ranking = np.argsort(-np.abs(path).mean(axis=0), kind="stable").tolist()
    unit = (X - X.mean(axis=0)) / (spread * math.sqrt(n))  # the dot products of these columns are correlations
    mapped = sorted(ranking[:MAPPED])
    among = (unit[:, mapped].T @ unit[:, mapped]).round(2)
    with_target = (y - y.mean()) / (y.std() * math.sqrt(n)) @ unit
    strongest = int(np.abs(with_target).argmax())
    giveaway = (strongest, float(with_target[strongest])) if abs(with_target[strongest]) >= GIVEAWAY else None
    return Analysis(
        data,
        settings,
        problem,
        price,
        validation,
        guessing,
        y[rows],
        spread,
        path,
        scale,
        ranking,
        mapped,
        among,
        closest_pair(unit),
        giveaway,
    )


def closest_pair(unit: Array) -> tuple[int, int, float] | None:
    """Searched a strip at a time, because all the correlations of a wide table would dwarf the table."""
    pairs = []
    for start in range(0, unit.shape[1] - 1, 64):
        strip = np.triu(unit[:, start : start + 64].T @ unit[:, start:], 1)
        i, j = divmod(int(np.abs(strip).argmax()), strip.shape[1])
        pairs.append((start + i, start + max(j, 1), float(strip[i, j])))
    return max(pairs, key=lambda pair: abs(pair[2]), default=None)
